"""The settings that reach shop_server.py, over either transport."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

COMMAND = [sys.executable, str(Path(__file__).with_name("shop_server.py"))]
KEY = "k3y-of-the-shop"


def over_stdio(orders, **env):
    return {"command": COMMAND, "env": {"SHOP_ORDERS": str(orders), "SHOP_KEY": KEY, **env}}


@contextmanager
def over_http(orders):
    env = over_stdio(orders)["env"]
    with subprocess.Popen([*COMMAND, "http"], env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield {"url": server.stdout.readline().strip(), "headers": {"X-Key": KEY}}
        finally:
            server.kill()
