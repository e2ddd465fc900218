import asyncio
import re
import socket
import uuid
from contextlib import suppress
from pathlib import Path

import pytest

from protocol.tools import Ran
from tests.command.watch import until
from tests.needs import need_sandbox
from tests.servers import ROOT
from workers.tools import paths, probe, programs
from workers.tools.parts import LONGEST

pytestmark = pytest.mark.timeout(900)  # any of them may be the first, and wait for the sandbox's Python


@pytest.fixture
def sh(builder):
    need_sandbox(builder.config)
    programs.prepare(builder.config.sandbox)
    return lambda command: builder.use("shell", command=command)


def sleepers(mark):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (process / "cmdline").read_bytes().startswith(mark.encode()):
                found.append(process)
    return found


def test_a_table_becomes_a_chart_with_chinese_labels(builder, sh):
    builder.attach("销售.csv", "产品,销量\n绿茶,3\n红茶,5\n".encode())
    builder.attach("old.xls", (ROOT / "tests/documents/sales.xls").read_bytes())
    script = """
import warnings, pandas, matplotlib.pyplot as plt
warnings.filterwarnings("error", "Glyph")
plt.rcParams["font.sans-serif"] = ["SimHei"]
pandas.read_csv("销售.csv").to_excel("/tmp/a.xlsx")
table = pandas.read_excel("/tmp/a.xlsx")
table.plot.bar(x="产品", y="销量", title="最弱的产品 2026").figure.savefig("chart.png")
print(table["销量"].sum(), pandas.read_excel("old.xls", header=2)["Price"].sum())
"""
    builder.attach("chart.py", script.encode())
    result = sh("python chart.py")
    assert result.text == "8 1237.5\n[Exit code 0.]\n[Saved: chart.png]"
    assert builder.file("chart.png").startswith(b"\x89PNG")


def test_the_description_names_what_is_there(builder, sh):
    assert "pandoc=3, typst=0.15. " in builder.offered()["shell"].description
    assert not sh("python -c 'import docx, pptx, PIL'; pandoc -v").failed
    bold = '#set text(font: "Noto Sans CJK SC")\n*骨*'
    assert "NotoSansCJKsc-Bold" in sh(f"echo '{bold}' | typst compile - - | grep -ao 'Noto[A-Za-z-]*'").text
    usual = programs.environment(builder.config.sandbox)
    builder.configure(sandbox={"packages": ["ffmpeg"], "timeout": "5m"})
    assert re.search("300 s.*typst=0.15, ffmpeg", builder.offered()["shell"].description)
    assert "ffmpeg" in programs.environment(builder.config.sandbox).specs
    assert programs.environment(builder.config.sandbox).home != usual.home


def test_changes_come_back_without_junk_or_links(builder, sh, tmp_path):
    (tmp_path / "private").write_text("private")
    builder.attach("src/test_a.py", b"def test_a(): assert 1 == 2\n")
    builder.attach("old.txt", b"old")
    command = f"rm old.txt; echo a > src/b; chmod 0 src/b; ln -s '{tmp_path}' out; mkfifo pipe; pytest -q"
    result = sh(command)
    assert (result.failed, result.ran) == (True, Ran(command=command, exit=1))
    assert sorted(builder.workspace) == ["src/b", "src/test_a.py"]
    assert "[Removed: old.txt]\n[Not saved: out (only regular files are kept), pipe (" in result.text
    assert sh("cat src/b > /dev/stdout; yes | head -1").text == "a\ny\n[Exit code 0.]"


def test_a_command_sees_nothing_of_ours(sh, tmp_path, monkeypatch):
    monkeypatch.setenv("OUR_SECRET", "sesame")
    (tmp_path / "private").write_text("sesame")
    assert "sesame" not in sh(f"env; cat '{tmp_path}/private' /proc/*/environ").text
    assert sh("id -u; grep CapEff /proc/self/status").text.split()[2] == "0" * 16
    assert sh('touch "$(dirname "$(command -v python)")/new" || touch /new || touch /dev/new').failed
    assert sh("unshare --user true").failed
    with socket.create_server(("127.0.0.1", 0)) as ours:
        assert "refused" in sh(f"echo > /dev/tcp/127.0.0.1/{ours.getsockname()[1]}").text


FORK = "import os, time\nfor n in range(40):\n  if not os.fork(): time.sleep(60); os._exit(0)"
HOARD = "python -c 'import time; a = b\"x\" * 40_000_000; time.sleep(60)'"


@pytest.mark.parametrize(
    ("caps", "command", "words", "stopped"),
    [
        ({"timeout": "1s"}, "sleep 60", "more than 1 seconds", True),
        ({}, "yes", "printed more than 4 MB", True),
        ({"memory": "100MB"}, "python -c 'bytearray(200_000_000)'", "MemoryError", False),
        ({"memory": "100MB"}, f"for n in 1 2 3; do {HOARD} & done; wait", "100 MB of memory", True),
        ({"processes": 10}, f"python -c '{FORK}'", "BlockingIOError", False),
        ({"disk": "1MB"}, "for n in a b; do head -c 700000 /dev/zero > $n; done", "No space left", False),
        (
            {"disk": "1MB"},
            "for n in a b; do head -c 700000 /dev/zero > /tmp/$n; done",
            "No space left",
            False,
        ),
    ],
)
def test_caps_hold(builder, sh, caps, command, words, stopped):
    builder.configure(sandbox=caps)
    result = sh(command)
    assert words in result.text
    assert (result.failed, result.ran.exit is None) == (True, stopped)
    assert len(result.text) <= LONGEST


def test_what_cannot_be_kept_is_named_and_the_old_content_stays(builder, sh, monkeypatch):
    monkeypatch.setattr(paths, "LARGEST_FILE", 1_000_000)
    builder.attach("a", b"old")
    assert "a (a file may have 1 MB)" in sh("truncate -s 2M a").text
    assert "None of its changes were kept" in sh("rm a; touch {1..5001}").text
    builder.full = True
    assert "a (The team's storage is full" in sh("echo new > a").text
    assert builder.file("a") == b"old"


def test_a_cancel_ends_the_command_and_its_children(builder, sh):
    mark = uuid.uuid4().hex

    async def cancel():
        command = f"setsid bash -c 'exec -a {mark} sleep 600' & exec -a {mark} sleep 600"
        running = asyncio.create_task(builder.using("shell", command=command))
        await asyncio.to_thread(until, lambda: len(sleepers(mark)) == 2)
        running.cancel()
        await running

    with pytest.raises(asyncio.CancelledError):
        builder.run(cancel())
    assert not sleepers(mark)
    assert not sh(f"(exec -a {mark} sleep 600) &").failed
    assert not sleepers(mark)


def test_without_a_sandbox_nothing_runs(builder, tmp_path, monkeypatch):
    bwrap = tmp_path / "bwrap"
    bwrap.write_text('#!/bin/sh\necho bubblewrap 0.9.0; echo "uid map: Permission denied" >&2; exit 1\n')
    bwrap.chmod(0o755)
    (tmp_path / "apparmor").write_text("1\n")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(probe, "_problem", probe._problem.__wrapped__)
    monkeypatch.setattr(probe, "_APPARMOR", tmp_path / "apparmor")
    monkeypatch.setattr(probe, "is_machine_root", lambda: False)
    assert "shell" not in builder.offered()
    assert "Permission denied). AppArmor" in builder.refusal("shell", command=f"> '{tmp_path}/ran'")
    assert not (tmp_path / "ran").exists()
