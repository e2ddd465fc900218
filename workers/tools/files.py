"""The file tools. They work on the workspace as a value, and never touch the disk."""

import asyncio
import re
from io import BytesIO

from config.runtime.decoding import plain_text
from config.runtime.secrets import scrub
from config.runtime.values import nearest
from protocol.tools import ToolResult
from workers import documents
from workers.tools.context import Context, ToolError, whole
from workers.tools.parts import PART, part_of, shortened
from workers.tools.paths import objection, tidy, under

MOST_MATCHES = 50
_AROUND = 80  # characters shown on each side of a match


async def list_files(context: Context, /, folder: str = "") -> ToolResult:
    lines = [f"{path} ({context.workspace[path].size} bytes)" for path in _paths(context, folder)]
    listing = shortened("\n".join(lines), PART, "List one folder at a time.")
    return ToolResult(text=listing or "The workspace is empty.")


async def read_file(context: Context, /, path: str, offset: int = 0) -> ToolResult:
    text, note = await _text(context, _existing(context, path))
    return ToolResult(text=(part_of(text, offset) or "[The file has no text.]") + (note and f"\n[{note}]"))


async def search_files(context: Context, /, text: str, path: str = "") -> ToolResult:
    if not text:
        raise ToolError("Give the text to find.")
    matches: list[str] = []
    skipped: list[str] = []
    for name in _paths(context, path):
        try:
            content, _ = await _text(context, name)
        except ToolError:
            skipped.append(name)
            continue
        matches += await asyncio.to_thread(_matches, name, content, text)
        if len(matches) > MOST_MATCHES:
            matches[MOST_MATCHES:] = ["[There are more. Search for a longer text, or in one path.]"]
            break
    notes = [f"[Not searched, since they cannot be read as text: {', '.join(skipped)}]"] if skipped else []
    return ToolResult(text="\n".join((matches or ["No line holds that text."]) + notes))


async def write_file(context: Context, /, path: str, content: str) -> ToolResult:
    return await save(context, path, content.encode())


async def edit_file(context: Context, /, path: str, old: str, new: str) -> ToolResult:
    path = _existing(context, path)
    content = await asyncio.to_thread(whole, context.blobs, context.workspace[path])
    text, encoding = await asyncio.to_thread(_editable, path, content)
    if "\r\n" in text and text.count("\r\n") == text.count("\n"):
        old, new = (re.sub("\r?\n", "\r\n", part) for part in (old, new))
    if not old or old not in text:
        raise ToolError(f"{path} does not hold old. Read the file, and copy the text exactly.")
    if (count := text.count(old)) > 1:
        raise ToolError(f"{path} holds old {count} times. Add the text around the one that you mean.")
    return await save(context, path, text.replace(old, new).encode(encoding))


async def readable(name: str, content: bytes) -> tuple[str, str]:
    """A document's text, and a note on what of it could not be read."""
    try:
        contents = await documents.read(name, content)
    except documents.Unreadable as error:
        raise ToolError(f"{name} cannot be read as text: {error.reason.replace('_', ' ')}.") from None
    if contents.image_type:
        raise ToolError(f"{name} is a picture ({contents.image_type}), and has no text to read.")
    notes = (f"{gap.replace('_', ' ')}: {which}" for gap, which in contents.gaps.items())
    return contents.text, "; ".join(notes)


def _paths(context: Context, written: str) -> list[str]:
    folder = tidy(written)
    return under(context.workspace, folder) or ([_existing(context, written)] if folder else [])


def _existing(context: Context, written: str) -> str:
    if (path := tidy(written)) in context.workspace:
        return path
    match = nearest(path[:200], context.workspace)
    fix = f"Did you mean {match}?" if match else "list_files shows what there is."
    raise ToolError(f"There is no file {written[:200]}. {fix}")


async def _text(context: Context, path: str) -> tuple[str, str]:
    content = await asyncio.to_thread(whole, context.blobs, context.workspace[path])
    text, note = await readable(path, content) if content.strip() else (content.decode(), "")
    # Before it is cut into parts, where half a secret would not be known for one.
    return await asyncio.to_thread(scrub, context.config, text), note


def _editable(path: str, content: bytes) -> tuple[str, str]:
    """The text, and the encoding to save it in. UTF-8 has every character, and its BOM tells Excel so."""
    plain = None if content.startswith((b"PK\x03\x04", b"%PDF-")) else plain_text(content)
    if plain is None:
        raise ToolError(f"{path} is not plain text. Read it, and write a new file instead.")
    return plain.text, "utf-8" if plain.text.encode() == content else "utf-8-sig"


def _matches(path: str, content: str, text: str) -> list[str]:
    matches: list[str] = []
    pattern = re.compile(re.escape(text), re.IGNORECASE)
    line, counted, shown = 1, 0, 0
    while len(matches) <= MOST_MATCHES and (found := pattern.search(content, shown)):
        at = found.start()
        line, counted = line + content.count("\n", counted, at), at
        before = content[max(at - _AROUND, 0) : at].rpartition("\n")[2]
        after = content[at : at + _AROUND].partition("\n")[0]
        shown = max(at + len(after), found.end())
        matches.append(f"{path}:{line} (offset {at - len(before)}): {before}{after}".rstrip())
    return matches


def savable(context: Context, written: str, size: int = 0) -> str:
    """The tidy path. A tool asks first where the content takes time or money to get."""
    if reason := objection(context.workspace, path := tidy(written), size):
        raise ToolError(f"The file cannot be saved: {reason}.")
    return path


async def save(context: Context, written: str, content: bytes) -> ToolResult:
    path = savable(context, written, len(content))
    blob = await asyncio.to_thread(context.blobs.put, BytesIO(content))
    return ToolResult(text=f"Saved {path} ({blob.size} bytes).", workspace=context.workspace | {path: blob})
