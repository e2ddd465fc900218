"""The child process, on files that no other test reads, so that none is in the cache."""

import asyncio
import os
import signal
import subprocess
import sys
from uuid import uuid4

import pytest
from openpyxl import Workbook
from PIL import Image

from tests.documents.samples import pdf, read, refusal, saved, unzipped, zipped
from workers import documents
from workers.documents import limits, parent, reader


def unseen():
    return pdf(b"BT /F 5 Tf 9 9 Td (%s) Tj ET" % uuid4().hex.encode())


class Children(list):
    """The real processes. Each is sent `greeting`, a signal, as it starts."""

    greeting = None
    most_at_once = 0


@pytest.fixture
def children(monkeypatch):
    children, start = Children(), asyncio.create_subprocess_exec

    async def watched(*command, **options):
        children.append(child := await start(*command, **options))
        children.environment = options["env"]
        children.most_at_once = max(children.most_at_once, sum(c.returncode is None for c in children))
        if children.greeting:
            os.kill(child.pid, children.greeting)
        return child

    monkeypatch.setattr(asyncio, "create_subprocess_exec", watched)
    return children


def test_few_children_run_at_once_and_none_inherits_the_environment(children):
    async def album():
        return await asyncio.gather(*(documents.read("a.pdf", unseen()) for _ in range(4)))

    assert len({contents.text for contents in asyncio.run(album())}) == 4
    assert children.most_at_once <= limits.AT_ONCE
    assert list(children.environment) == ["PYTHONPATH"]


def test_a_file_is_parsed_once_and_plain_text_needs_no_child(children):
    content = unseen()
    assert read(content, "a.pdf") == read(content, "b.pdf")
    read(uuid4().hex.encode())
    assert len(children) == 1


def test_a_parser_that_hangs_is_killed(children, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 0.05)
    children.greeting = signal.SIGSTOP
    assert refusal(unseen()) == "too_slow"
    assert children[0].returncode == -signal.SIGKILL


def test_a_cancel_kills_the_parser(children):
    async def cancelled():
        reading = asyncio.create_task(documents.read("a.pdf", unseen()))
        while not children:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        reading.cancel()
        await reading

    children.greeting = signal.SIGSTOP
    with pytest.raises(asyncio.CancelledError):
        asyncio.run(cancelled())
    assert children[0].returncode == -signal.SIGKILL


def test_a_parser_that_is_killed_for_its_memory_gives_a_refusal(children):
    children.greeting = signal.SIGKILL
    assert refusal(unseen()) == "unpacks_too_large"


def long_sheet():
    parts, sheet = unzipped(saved(Workbook())), "xl/worksheets/sheet1.xml"
    rows = b"<sheetData>" + b"<row><c><v>1</v></c></row>" * 10**6
    return "office", zipped(parts | {sheet: parts[sheet].replace(b"<sheetData>", rows)})


def wide_picture():
    return "picture", saved(Image.new("1", (9000, 9000)), "PNG")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps memory")
@pytest.mark.parametrize(
    ("limit", "sample", "reason"),
    [
        ("CPU_SECONDS = 1", long_sheet, "too_slow"),
        ("MEMORY = 150_000_000", wide_picture, "unpacks_too_large"),
    ],
)
def test_a_parser_that_passes_a_limit_is_stopped(limit, sample, reason):
    kind, content = sample()
    script = f"from workers.documents import child, limits; limits.{limit}; child.main('parse', '{kind}')"
    child = subprocess.run([sys.executable, "-c", script], input=content, capture_output=True)
    assert parent._failure(child.returncode, child.stderr).reason == reason


def test_the_worker_loads_no_parser():
    script = "import sys, workers.documents; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"PIL", "anydoc", "chardet", "lxml", "pypdfium2", "python_calamine", "xlrd"} & set(loaded)


@pytest.mark.parametrize(("bound", "most"), [("_KEPT_FILES", 2), ("_KEPT_SIZE", 70)])
def test_the_file_that_was_read_longest_ago_is_forgotten_first(monkeypatch, bound, most):
    monkeypatch.setattr(reader, bound, most)
    first, second, third = (uuid4().hex.encode() for _ in range(3))
    kept, dropped = read(first), read(second)
    assert read(first) is kept
    read(third)
    assert read(first) is kept
    assert read(second) is not dropped
