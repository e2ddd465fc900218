"""The file tools. They work on the workspace as a value, and only read the commit that it may lie on."""

import asyncio
from collections import Counter
from io import BytesIO
from itertools import islice
from pathlib import PurePosixPath
from posixpath import basename, commonpath, dirname, split

from config.runtime.decoding import plain_text
from config.runtime.prompting import notes_on
from config.runtime.secrets import scrub
from config.runtime.values import nearest
from protocol.tools import Mode, Picture, ToolResult, under
from workers import documents
from workers.tools.context import Context, ToolError
from workers.tools.editing import replaced
from workers.tools.parts import PART, lines_of, part_of, shortened
from workers.tools.paths import LARGEST_FILE, MOST_FILES, objection, tidy
from workers.tools.patterns import Expression, expression, glob
from workers.tools.tree import View

MOST_MATCHES = 50
_NAMESAKES = 5  # named where a path has the wrong folder
_AROUND = 80  # characters shown on each side of a match


async def list_files(context: Context, /, folder: str = "", pattern: str = "") -> ToolResult:
    paths = await asyncio.to_thread(_paths, context, folder, pattern)
    lines = {path: f"{path} ({context.view.files[path].size} bytes)" for path in paths}
    if sum(len(line) + 1 for line in lines.values()) > PART:
        lines = _folded(lines)
    listing = shortened("\n".join(lines.values()), PART, "Ask for fewer, with a pattern.")
    return ToolResult(
        text=listing or ("No file fits that pattern." if pattern else "The workspace is empty.")
    )


async def read_file(
    context: Context, /, path: str, offset: int = 0, start_line: int = 0, end_line: int = 0, page: int = 0
) -> ToolResult:
    if offset and (start_line or end_line):
        raise ToolError("Give either an offset or lines.")
    path = _existing(context, path)
    content = await asyncio.to_thread(_content, context.view, path)
    if content.strip() and (await _contents(path, content, page)).image_type:
        # One that only the commit has is stored now, since the model's next turn may be another machine's.
        blob = context.workspace.get(path) or await asyncio.to_thread(context.blobs.put, BytesIO(content))
        picture = Picture(name=path, blob=blob, page=page)
        return ToolResult(text=f"{picture.label} follows as a picture.", picture=picture)
    text, note = await _scrubbed(context, path, content)
    part = (
        lines_of(text, start_line, end_line) if text and (start_line or end_line) else part_of(text, offset)
    )
    return ToolResult(text=(part or "[The file has no text.]") + (note and f"\n[{note}]"))


async def search_files(
    context: Context, /, text: str, path: str = "", pattern: str = "", regex: bool = False
) -> ToolResult:
    if not text:
        raise ToolError("Give the text to find.")
    wanted = expression(text, regex=regex)
    matches: list[str] = []
    skipped: list[str] = []
    paths = await asyncio.to_thread(_paths, context, path, pattern)
    unread = (name for name in paths if _may_hold(context.view, name, wanted))
    while name := await asyncio.to_thread(next, unread, ""):
        try:
            content, _ = await _text(context, name)
        except ToolError:
            skipped.append(name)
            continue
        matches += await asyncio.to_thread(_matches, name, content, wanted)
        if len(matches) > MOST_MATCHES:
            matches[MOST_MATCHES:] = ["[There are more. Search for a longer text, or in one path.]"]
            break
    notes = [f"[Not searched, since they cannot be read as text: {', '.join(skipped)}]"] if skipped else []
    return ToolResult(text="\n".join((matches or ["No line holds that text."]) + notes))


async def write_file(context: Context, /, path: str, content: str) -> ToolResult:
    return await save(context, path, content.encode())


async def edit_file(
    context: Context, /, path: str, old: str, new: str, everywhere: bool = False
) -> ToolResult:
    path = _existing(context, path)
    content = await asyncio.to_thread(_content, context.view, path)
    text, encoding = await asyncio.to_thread(_editable, path, content, is_code=context.view.tree is not None)
    edited = await asyncio.to_thread(replaced, path, text, old, new, everywhere=everywhere)
    try:
        return await save(context, path, edited.encode(encoding))
    except UnicodeEncodeError as error:
        raise ToolError(f"{path} is in {encoding}, which has no {edited[error.start]!a}.") from None


async def readable(name: str, content: bytes) -> tuple[str, str]:
    """A document's text, and a note on what of it could not be read."""
    contents = await _contents(name, content)
    if contents.image_type:
        raise ToolError(f"{name} is a picture ({contents.image_type}), and has no text to read.")
    gaps = dict(contents.gaps)
    if scans := gaps.pop("pages_shown_as_pictures", None):  # only an attachment's are
        gaps["pages_with_no_text"] = ", ".join(filter(None, (scans, gaps.get("pages_with_no_text"))))
    return contents.text, " ".join(notes_on(gaps))


async def _contents(name: str, content: bytes, page: int = 0) -> documents.Contents:
    try:
        return await documents.read(name, content, page)
    except documents.Unreadable as error:
        if error.reason == "no_such_page":
            raise ToolError(f"{name} has the pages 1 to {error.detail}.") from None
        if error.reason == "no_pages":
            raise ToolError(f"{name} is no PDF. Leave page out, or convert it to a PDF to see it.") from None
        raise ToolError(f"{name} cannot be read as text: {error.reason.replace('_', ' ')}.") from None


def _paths(context: Context, written: str, pattern: str) -> list[str]:
    folder = tidy(written)
    paths = under(context.view.files, folder) or ([_existing(context, written)] if folder else [])
    return list(filter(glob(pattern), paths)) if pattern else paths


def _folded(lines: dict[str, str]) -> dict[str, str]:
    """One line for each entry of the deepest folder that has them all."""
    depth = len(PurePosixPath(commonpath(list(lines))).parts) + 1
    tops = Counter("/".join(path.split("/")[:depth]) for path in lines)
    return {top: lines.get(top, f"{top}/ ({count} files)") for top, count in tops.items()}


def _existing(context: Context, written: str) -> str:
    files, tree = context.view.files, context.view.tree
    if (path := tidy(written)) in files:
        return path
    if tree and any(f"{path}/".startswith(f"{submodule}/") for submodule in tree.submodules):
        raise ToolError(f"{path[:200]} is in a submodule, whose files are not here.")
    folder, name = split(path)
    namesakes = [each for each in files if name == basename(each)]
    # Among many, only those of the same folder: the comparison is slow.
    near = (each for each in files if len(files) <= MOST_FILES or folder == dirname(each))
    match = " or ".join(sorted(namesakes)[:_NAMESAKES]) or nearest(path[:200], islice(near, MOST_FILES))
    fix = f"Did you mean {match}?" if match else "list_files shows what there is."
    raise ToolError(f"There is no file {written[:200]}. {fix}")


def _content(view: View, path: str) -> bytes:
    if view.tree and view.files[path].size > LARGEST_FILE:
        raise ToolError(f"{path} has more than {LARGEST_FILE // 10**6} MB. Only the shell can read it.")
    if view.files[path].mode is Mode.LINK:
        raise ToolError(f"{path} is a link to {view.read(path).decode(errors='replace')}. Use that file.")
    return view.read(path)


def _may_hold(view: View, path: str, wanted: Expression) -> bool:
    """A first look at a commit's many files, as they are on disk. Like git, it passes over binary ones."""
    if path in view.workspace or view.files[path].size > LARGEST_FILE:
        return True
    content = view.read(path)
    return b"\0" not in content[:8000] and bool(wanted.search(content))


async def _text(context: Context, path: str) -> tuple[str, str]:
    content = await asyncio.to_thread(_content, context.view, path)
    return await _scrubbed(context, path, content)


async def _scrubbed(context: Context, path: str, content: bytes) -> tuple[str, str]:
    text, note = await readable(path, content) if content.strip() else (content.decode(), "")
    # Before it is cut into parts, where half a secret would not be known for one.
    return await asyncio.to_thread(scrub, context.config, text), note


def _editable(path: str, content: bytes, *, is_code: bool) -> tuple[str, str]:
    """The text, and the encoding to save it in. UTF-8 has every character, and its BOM tells Excel so.

    Code keeps its encoding, so that only the edited lines differ.
    """
    plain = None if content.startswith((b"PK\x03\x04", b"%PDF-")) else plain_text(content)
    if plain is None:
        raise ToolError(f"{path} is not plain text. Read it, and write a new file instead.")
    if is_code and plain.encoding:
        return content.decode(plain.encoding), plain.encoding
    return plain.text, "utf-8" if plain.text.encode() == content else "utf-8-sig"


def _matches(path: str, content: str, wanted: Expression) -> list[str]:
    matches: list[str] = []
    line, counted, shown = 1, 0, 0
    for found in wanted.finditer(content):
        if (at := found.start()) < shown:
            continue
        line, counted = line + content.count("\n", counted, at), at
        before = content[max(at - _AROUND, 0) : at].rpartition("\n")[2]
        after = content[at : at + _AROUND].partition("\n")[0]
        shown = at + len(after) + 1
        matches.append(f"{path}:{line} (offset {at - len(before)}): {before}{after}".rstrip())
        if len(matches) > MOST_MATCHES:
            break
    return matches


def savable(context: Context, written: str, size: int = 0) -> str:
    """The tidy path. A tool asks first where the content takes time or money to get."""
    if context.only_reads:
        raise ToolError("You only read the repository. Put what is to change into your plan.")
    if reason := objection(context.workspace, path := tidy(written), size, context.view.tree):
        raise ToolError(f"The file cannot be saved: {reason}.")
    return path


async def save(context: Context, written: str, content: bytes) -> ToolResult:
    path = savable(context, written, len(content))
    blob = await asyncio.to_thread(context.blobs.put, BytesIO(content))
    workspace = await asyncio.to_thread(context.view.having, path, blob)
    return ToolResult(text=f"Saved {path} ({blob.size} bytes).", workspace=workspace)
