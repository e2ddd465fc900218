import re
import subprocess
import sys

import pytest

from protocol.tools import Effect
from tests.servers import ROOT
from workers.tools import paths, probe
from workers.tools.parts import LONGEST

FILES = ["list_files", "read_file", "search_files", "write_file", "edit_file"]


def test_tools_follow_the_role_and_the_effect(builder, monkeypatch):
    monkeypatch.setattr(probe, "_problem", lambda: None)
    assert list(builder.offered("brain")) == [*FILES, "fetch"]
    assert list(builder.offered()) == [*FILES, "fetch", "shell", "read_skill"]
    assert list(builder.offered(most=Effect.READ)) == [*FILES[:3], "fetch"]
    assert sum(len(tool.model_dump_json()) for tool in builder.offered().values()) < 3000
    builder.configure(["search"])
    assert not builder.offered()
    assert "no tool named list_files" in builder.refusal("list_files")


def test_an_offer_loads_no_tool_and_installs_nothing(tmp_path):
    code = """
import asyncio, sys
from config.runtime.settings import Config
from protocol.tools import Effect
from workers.tools import Toolbox
config = Config.model_validate({"models": {}, "agents": {"builder": {}}})
assert asyncio.run(Toolbox().offer(config, "builder", Effect.ACT))
assert not {"mcp", "aiohttp", "workers.tools.files", "workers.tools.shell"} & set(sys.modules)
"""
    env = {"XDG_CACHE_HOME": str(tmp_path), "PATH": "/usr/bin:/bin"}
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=env, check=True)
    assert not list(tmp_path.iterdir())


def test_a_file_is_written_found_edited_and_read(builder):
    builder.text("write_file", path="./notes/计划.md", content="one\nLaunch in March\n")
    assert builder.text("list_files", folder=None) == "notes/计划.md (20 bytes)"
    assert builder.text("search_files", text="march") == "notes/计划.md:2 (offset 4): Launch in March"
    builder.text("edit_file", path="/work/notes/计划.md", old="March", new="May")
    assert builder.text("read_file", path="notes/计划.md") == "one\nLaunch in May\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_edit_works_on_a_file_as_people_save_it(builder, encoding, newline):
    text = "产品名称,销售数量\n绿茶,三百五十盒\n红茶,二百一十盒\n"
    builder.attach("a.csv", text.replace("\n", newline).encode(encoding))
    builder.text("edit_file", path="a.csv", old="盒\n红茶", new="盒\n🍵")
    assert builder.file("a.csv").decode("utf-8-sig") == text.replace("红茶", "🍵").replace("\n", newline)


def test_the_parts_of_a_long_file_add_up_to_it(builder):
    text = "".join(f"line {number}\n" for number in range(4000))
    builder.attach("long.txt", text.encode())
    parts, offset = [], ["0"]
    while offset:
        answer = builder.text("read_file", path="long.txt", offset=offset[0])
        assert len(answer) <= LONGEST
        parts.append(answer.rpartition("\n[")[0])
        offset = re.findall(r"offset=(\d+)", answer)
    assert "".join(parts) == text
    assert "There are more" in builder.text("search_files", text="line")


CART = "def total(items):\n\tprices = [item.price for item in items]\n\treturn sum(prices)\n"


def test_code_is_read_by_its_lines(builder):
    builder.attach("cart.py", CART.replace("\n", "\r\n").encode())
    assert builder.text("read_file", path="cart.py", start_line=3, end_line=9) == (
        "3\t\treturn sum(prices)\n[Lines 3 to 3 of 3.]"
    )
    builder.attach("long.py", b"pass\n" * 3000 + b"x" * 20_000)
    *lines, foot = builder.text("read_file", path="long.py", start_line=1).split("\n")
    assert foot == f"[Lines 1 to {len(lines)} of 3001. Go on with start_line={len(lines) + 1}.]"
    assert "offset=15000" in builder.refusal("read_file", path="long.py", start_line=3001)


def test_files_and_lines_are_found_by_patterns(builder):
    for name in ("src/cart.py", "src/deep/test_cart.py", "cart.md"):
        builder.attach(name, CART.encode())
    assert builder.text("list_files", pattern="src/**/test_*") == "src/deep/test_cart.py (79 bytes)"
    found = builder.text("search_files", text=r"^def \w+|^\tRETURN", regex=True, pattern="*.py")
    assert [line.partition(" ")[0] for line in found.split("\n")] == [
        "src/cart.py:1",
        "src/deep/test_cart.py:1",
    ]
    assert "cart.md:1" in builder.text("search_files", text="TOTAL(")
    builder.attach("a.txt", b"a" * 5000 + b"!")
    assert builder.text("search_files", text="^(a+)+$", regex=True) == "No line holds that text."


def test_a_long_listing_is_folded_to_its_folders(builder):
    for number in range(450):
        builder.attach(f"src/{'ab'[number % 2]}/a_module_with_a_long_name_{number}.py", b"")
    builder.attach("src/main.py", b"")
    assert builder.text("list_files") == "src/a/ (225 files)\nsrc/b/ (225 files)\nsrc/main.py (0 bytes)"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("    return sum(prices)", "x", "line ends differ. From line 3, it has:\n\treturn sum(prices)"),
        ("3\t\treturn sum(prices)", "x", "Leave out the line numbers"),
        ("return max(costs)", "return sum(prices)", "holds new at line 3"),
        (
            "def total(things):\n\tprices = [item.cost for item in items]",
            "x",
            "nearest. From line 1, it has:\ndef",
        ),
        ("prices", "costs", "2 times, at line 2, 3."),
        ("sum", "sum", "nothing would change"),
        ("", "x", "old is empty"),
    ],
)
def test_an_edit_says_why_it_did_not_match(builder, old, new, words):
    builder.attach("cart.py", CART.encode())
    assert words in builder.refusal("edit_file", path="cart.py", old=old, new=new)
    builder.text("edit_file", path="cart.py", old="prices", new="costs", everywhere=True)
    assert builder.file("cart.py").decode() == CART.replace("prices", "costs")


@pytest.mark.parametrize(
    ("name", "arguments", "words"),
    [
        ("read_file", {"path": "../secret"}, "outside the workspace"),
        ("read_file", {"path": "/workshop/a"}, "outside the workspace"),
        ("write_file", {"path": "a/../../b", "content": ""}, "outside the workspace"),
        ("write_file", {"path": "..\\b", "content": ""}, "backslash"),
        ("write_file", {"path": "plan.md/b", "content": ""}, "both a file and a folder"),
        ("write_file", {"path": ".", "content": ""}, "needs a name"),
        ("write_file", {"path": "a", "content": "\ud83d"}, "surrogate"),
        ("write_file", {"path": "a"}, "content: Missing"),
        ("read_file", {"path": "plan.md", "lines": 3}, "lines: Unexpected"),
        ("read_file", {"path": "plan.txt"}, "Did you mean plan.md?"),
        ("read_file", {"path": "plan.md", "offset": 99}, "has 5 characters"),
        ("read_file", {"path": "plan.md", "start_line": 2}, "has 1 lines"),
        ("search_files", {"text": "(?=a)", "regex": True}, "no look-around"),
        ("list_files", {"pattern": "[z-a]"}, "is no pattern"),
        ("read_file", {"path": "noise.bin"}, "unknown kind"),
        ("edit_file", {"path": "plan.md", "old": "a", "new": "c"}, "2 times"),
        ("edit_file", {"path": "plan.md", "old": "z", "new": "c"}, "copy the text exactly"),
        ("edit_file", {"path": "noise.bin", "old": "z", "new": "c"}, "not plain text"),
    ],
)
def test_a_bad_call_is_told_how_to_mend_it(builder, name, arguments, words):
    builder.attach("plan.md", b"a b a")
    builder.attach("noise.bin", bytes(range(256)))
    assert words in builder.refusal(name, **arguments)
    assert len(builder.workspace) == 2


def test_a_full_workspace_or_storage_is_named(builder, monkeypatch):
    monkeypatch.setattr(paths, "MOST_FILES", 1)
    builder.text("write_file", path="a", content="")
    assert "may hold 1 files" in builder.refusal("write_file", path="b", content="")
    builder.full = True
    assert "storage is full" in builder.refusal("write_file", path="a", content="x")


def test_a_secret_is_hidden_even_across_two_parts(builder):
    builder.attach("a.txt", f"{'.' * 10_985}{builder.key}{'.' * 100}".encode())
    assert builder.key[:10] not in builder.text("read_file", path="a.txt")


def test_a_path_with_the_wrong_folder_is_led_to_the_files_of_its_name(builder):
    for path in ("tests/test_cart.py", "shop/checkout/pricing/cart.py", "shop/legacy/storefront/cart.py"):
        builder.attach(path, b"pass")
    assert builder.refusal("read_file", path="cart.py").endswith(
        "Did you mean shop/checkout/pricing/cart.py or shop/legacy/storefront/cart.py?"
    )
