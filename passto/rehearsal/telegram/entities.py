"""Formatted text as Telegram keeps it: plain characters, and spans that are counted in UTF-16 units."""

import re
from typing import Any

from passto.rehearsal.telegram.faults import bad_request

Entity = dict[str, Any]

_MOST_ENTITIES = 100
_CODE = re.compile(r"```(?:(?P<language>\w+)\n|\n)?(?P<pre>.+?)\n?```|`(?P<code>[^`\n]+)`", re.DOTALL)
_ADDRESS = re.compile(
    r"(?<!\w)(?P<mention>@[A-Za-z0-9_]{4,32})(?!\w)"
    r"|(?<![\w/])(?P<bot_command>/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?)(?![\w/])"
)
_WEB_URL = re.compile(
    r"(?i)(?:https?://)?(?:[^/?#]*@)?(?P<host>[^/?#]*?)(?::(?P<port>[^:/?#\]]*))?(?:[/?#]|$)"
)
_HOST = re.compile(r"\[[0-9a-fA-F:.]+\]|(?:[\w.!$,~*'();&+=-]|%[0-9a-fA-F]{2}|[^\x00-\x7f])+")


def units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def positions(text: str) -> dict[int, int]:
    """For each UTF-16 offset that lies between two characters, its index in the string."""
    found, offset = {0: 0}, 0
    for index, character in enumerate(text, 1):
        offset += 2 if character > "\uffff" else 1
        found[offset] = index
    return found


def as_typed(typed: str) -> tuple[str, list[Entity]]:
    """What a phone sends: backticks become code, and mentions and commands outside them are marked."""
    text, rest = "", 0
    entities: list[Entity] = []
    for code in (*_CODE.finditer(typed), None):
        prose = typed[rest : code.start() if code else None]
        for address in _ADDRESS.finditer(prose):
            entities.append(_span(str(address.lastgroup), text + prose[: address.start()], address[0]))
        text += prose
        if code:
            kind = "pre" if code["pre"] else "code"
            language = {"language": code["language"]} if code["language"] else {}
            entities.append(_span(kind, text, code[kind]) | language)
            text, rest = text + code[kind], code.end()
    return text, entities


def as_accepted(text: str, entities: list[Entity]) -> tuple[str, list[Entity]]:
    """What Telegram keeps of a bot's text: no space around it, and only the first hundred spans."""
    boundaries = positions(text)
    start, end = units(text) - units(text.lstrip()), units(text.rstrip())
    kept = []
    for entity in entities:
        left, right = entity["offset"], entity["offset"] + entity["length"]
        if left > right or left not in boundaries or right not in boundaries:
            raise bad_request(f"can't parse entities: {left}-{right} is not a span of the text in UTF-16")
        if entity["type"] == "text_link" and (flaw := _flaw_of(entity["url"])):
            raise bad_request(f"entity URL '{entity['url']}' is invalid: {flaw}")
        left, right = max(left, start), min(right, end)
        if left < right:
            kept.append(entity | {"offset": left - start, "length": right - left})
    return text.strip(), kept[:_MOST_ENTITIES]


def _flaw_of(url: str) -> str | None:
    if url.startswith("tg:") or not (parts := _WEB_URL.match(url)):
        return None
    host, port = parts["host"], parts["port"]
    if port is not None and not (port.isdecimal() and 0 < int(port) < 2**16):
        return "Wrong port number specified in the URL"
    if not _HOST.fullmatch(host):
        return "Disallowed character in URL host"
    return None if "." in host or host.startswith("[") else "Wrong HTTP URL"


def _span(kind: str, before: str, text: str) -> Entity:
    return {"type": kind, "offset": units(before), "length": units(text)}
