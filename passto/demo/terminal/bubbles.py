"""One message, drawn for a terminal. Its words only ever become rich Text, so they cannot be markup."""

import re
from collections.abc import Iterator

from rich import filesize
from rich.console import Console
from rich.text import Text

from passto.rehearsal.telegram import File, Message
from passto.rehearsal.telegram.entities import positions
from protocol.wording import Words

_PEEK = 2  # lines of a folded quote that show
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_QUOTES = ("blockquote", "expandable_blockquote")
_STYLES = {
    "bold": "bold",
    "italic": "italic",
    "underline": "underline",
    "strikethrough": "strike",
    "code": "cyan",
    "pre": "cyan",
    "mention": "bright_blue",
    "bot_command": "bright_blue",
    "text_link": "underline bright_blue",
}


def printable(text: str) -> str:
    """Without anything that a terminal would obey. It keeps the length, so that spans stay in place."""
    return _UNPRINTABLE.sub("\ufffd", text)


def contents(
    message: Message, number: int, console: Console, width: int, words: Words, *, unfolded: bool
) -> Iterator[Text]:
    """Lines no wider than `width`."""
    for part, quote in _parts(message):
        if not quote:
            yield from part.wrap(console, width)
            continue
        lines = list(part.wrap(console, width - 2))
        if quote == "expandable_blockquote" and not unfolded and len(lines) > _PEEK + 1:
            lines[_PEEK:] = [Text(words("folded", count=len(lines) - _PEEK, number=number), "dim italic")]
        yield from (Text.assemble(("▎ ", "dim"), line) for line in lines)
    for extra in _extras(message, number, words, unfolded=unfolded):
        yield from extra.wrap(console, width)


def _parts(message: Message) -> Iterator[tuple[Text, str | None]]:
    """The styled text, cut where a quote starts or ends."""
    text, index = Text(printable(message.text)), positions(message.text)
    spans = sorted(
        (index[entity["offset"]], index[entity["offset"] + entity["length"]], entity["type"])
        for entity in message.entities
    )
    for start, end, kind in spans:
        text.stylize(_STYLES.get(kind, ""), start, end)
    rest = 0
    for start, end, kind in spans:
        if kind in _QUOTES and start >= rest:
            if start > rest:
                yield text[rest : start - (text.plain[start - 1] == "\n")], None
            yield text[start:end], kind
            rest = end + text.plain.startswith("\n", end)
    if rest < len(text):
        yield text[rest:], None


def _extras(message: Message, number: int, words: Words, *, unfolded: bool) -> Iterator[Text]:
    for entity in message.entities:
        if entity.get("url", "").startswith("http"):
            yield Text(f"↗ {printable(entity['url'])}", "dim")
    if file := message.file:
        yield Text(f"\n📎 {printable(file.name)} · {filesize.decimal(len(file.content))}", "bold")
        if text := _text_of(file):
            yield Text(printable(text)) if unfolded else Text(words("file", number=number), "dim italic")
    if message.buttons:
        keys = (
            Text.assemble((f" {printable(button.label)} ", "bold reverse"), (f" #{number}:{place}", "dim"))
            for place, button in enumerate(message.buttons, 1)
        )
        yield Text("\n") + Text("   ").join(keys)


def _text_of(file: File) -> str | None:
    try:
        return file.content.decode().replace("\r\n", "\n").strip()
    except UnicodeDecodeError:
        return None
