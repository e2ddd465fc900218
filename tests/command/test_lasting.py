import subprocess
import sys

PRELOAD = """
import sys
from types import SimpleNamespace
from config.runtime.settings import Model
from passto.daemon import preload
preload(SimpleNamespace(models={"main": Model(provider="anthropic", model="m")}, http=None))
print("anthropic" in sys.modules, "aiohttp" in sys.modules)
from aiohttp import ClientSession
"""


def test_the_sdk_loads_without_its_second_transport_and_a_tool_can_still_have_it(pytestconfig):
    printed = subprocess.check_output([sys.executable, "-c", PRELOAD], text=True, cwd=pytestconfig.rootpath)
    assert printed.split() == ["True", "False"]
