"""A text or a caption as it was typed. Apps turn backticks, links and mentions into entities."""

import re
from collections.abc import Iterable

from router.intake.loose import Loose
from router.intake.people import Ours, handle_of

_RESTORED = ("code", "pre", "text_link", "text_mention")
_IN_A_USERNAME = re.compile(r"\w", re.ASCII)


class Handle(str):
    """An @username that stands for a display name, and so must not run into the words beside it."""


def as_typed(text: Loose, entities: Loose, ours: Ours) -> str:
    units = text.text.encode("utf-16-le")

    def span(start: int, end: int) -> str:
        return units[2 * start : 2 * end].decode("utf-16-le", "replace")

    parts: list[str] = []
    position = 0
    restored = (entity for entity in entities if entity["type"].text in _RESTORED)
    for entity in sorted(restored, key=lambda entity: entity["offset"].number):
        start = entity["offset"].number
        end = start + entity["length"].number
        if position <= start < end and (words := span(start, end)):
            parts += [span(position, start), _restored(entity, words, ours)]
            position = end
    return joined([*parts, span(position, len(units))])


def joined(parts: Iterable[str]) -> str:
    kept: list[str] = []
    for part in filter(None, parts):
        if kept and (
            (isinstance(part, Handle) and _IN_A_USERNAME.match(kept[-1][-1]))
            or (isinstance(kept[-1], Handle) and _IN_A_USERNAME.match(part))
        ):
            kept.append(" ")
        kept.append(part)
    return "".join(kept)


def code(words: str) -> str:
    return code_block(words) if "`" in words or "\n" in words else f"`{words}`"


def code_block(words: str, language: str = "") -> str:
    return f"```{language}\n{words}\n```"


def link(words: str, url: str) -> str:
    return f"[{words}]({url})" if url and url != words else words


def mention(words: str, user: Loose, ours: Ours) -> str:
    return Handle(handle_of(user, ours)) or words


def _restored(entity: Loose, words: str, ours: Ours) -> str:
    match entity["type"].text:
        case "code":
            return code(words)
        case "pre":
            return code_block(words, entity["language"].text)
        case "text_link":
            return link(words, entity["url"].text)
    return mention(words, entity["user"], ours)
