"""Words from members and models, made fit for a card."""

import re
import unicodedata
from functools import cache

import telegramify_markdown

from protocol.growth import is_drawable
from protocol.links import is_linkable, with_addresses
from protocol.tables import narrowed
from protocol.text import Mark, Text, clip

_CONTROL_WORD = re.compile(r"READY_FOR_(?:BUILD|RENDER)|PASS_TO|TASK_ID")
_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff]")

# Markdown would swallow these, where a writer means them: List<int>, 2*3*4, a || b, __init__.py.
_LITERAL = re.compile(r"<|(?<=[A-Za-z0-9)])\*+(?=[A-Za-z0-9(])|\|\||__")
_SHIELD = str.maketrans("<*|_", "\ue000\ue001\ue002\ue003")
_UNSHIELD = {shield: chr(literal) for literal, shield in _SHIELD.items()}
_MARKDOWN = re.compile(r"[*_`~\[#>|\\&\n]")
_STYLES = {"bold", "italic", "underline", "strikethrough", "code", "pre", "blockquote"}


def has_control_words(text: str) -> bool:
    return bool(_CONTROL_WORD.search(_INVISIBLE.sub("", text)))


def one_line(text: str, width: int) -> str:
    """Plain words that cannot start a line of their own."""
    return clip(_disarmed(" ".join(_INVISIBLE.sub("", text).split())), width)


def in_plain_sight(text: str) -> str:
    """One line in which nothing can hide, so that whoever confirms it sees all that a model will."""
    printable = filter(str.isprintable, " ".join(text.split()))
    seen = "".join(char for char in printable if "VARIATION SELECTOR" not in unicodedata.name(char, ""))
    return _disarmed(" ".join(seen.split()))


def can_draw(source: str) -> bool:
    return _prepared(_INVISIBLE.sub("", source)) is not None


def markdown(source: str) -> Text:
    """What would cost too much to draw stays as it was typed."""
    source = _INVISIBLE.sub("", source).strip()
    if not _MARKDOWN.search(source):
        return Text(source)
    if (prepared := _prepared(source)) is None:
        return Text(_disarmed(source))
    plain, entities = telegramify_markdown.convert(prepared, latex_escape=False, config=_style())
    if not plain.strip():
        return Text(_disarmed(source))
    marks = (
        Mark(entity.type, entity.offset, entity.length, _unshielded(entity.url), entity.language)
        for entity in entities
        if entity.length and (entity.type in _STYLES or is_linkable(entity.url or ""))
    )
    return Text(_disarmed(plain.translate(_UNSHIELD)), tuple(marks)).stripped()


def _prepared(source: str) -> str | None:
    """None where it would cost too much to draw. An address that is written out can widen a whole table."""
    if not is_drawable(source):
        return None
    shielded = _LITERAL.sub(lambda literal: literal[0].translate(_SHIELD), source)
    prepared = with_addresses(narrowed(shielded))
    return prepared if prepared == shielded or is_drawable(prepared) else None


def _unshielded(url: str | None) -> str | None:
    return url and url.translate(_UNSHIELD)


def _disarmed(text: str) -> str:
    """Keeps the length, so that marks stay in place."""
    return _CONTROL_WORD.sub(lambda word: word[0].replace("_", " ").lower(), text)


@cache
def _style() -> telegramify_markdown.RenderConfig:
    style = telegramify_markdown.RenderConfig.isolated()
    style.cite_expandable = False
    symbols = style.markdown_symbol
    symbols.heading_level_1 = symbols.heading_level_2 = symbols.heading_level_3 = symbols.heading_level_4 = ""
    symbols.unordered_list_item = "•"
    return style
