"""Finds the statutes and precedents in a speech, and looks them up in the case files."""

import re
from collections.abc import Iterable

from protocol.grammar.text import EDGE, fold

_NUMERALS = r"[\d零〇一二三四五六七八九十百千]{1,10}"
_PROVISION = rf"(?:(?i:\b(?:article|art\.|section|sec\.))|§) ?\d+(?:[.-]\d+)*|第{_NUMERALS}[条條]"
_FILLER = r"(?:The|Under|In|See|Per|As|By|And|But|Both|Like|Unlike|Following|This|That|An?)\b"
_WORD = rf"\b(?!{_FILLER})[A-Z][\w&'’-]{{0,30}}"
_NAME = rf"{_WORD}(?: (?:of )?{_WORD}){{0,5}}"
_STATUTE = (
    rf"{_NAME} (?:Act|Code|Law|Ordinance|Regulations?)\b(?: (?:of )?\d{{4}})?"
    r"|《[^《》\n]{0,40}(?:法|法典|条例|规定|解释)》|民法典|刑法"
)
_CITATION = re.compile(
    rf"(?:{_STATUTE})(?:,? ?(?:{_PROVISION}))?"
    rf"|(?:{_PROVISION})(?: of (?:the )?(?:{_STATUTE}))?"
    rf"|{_NAME} vs?\.? {_NAME}"
    r"|[(（]\d{4}[)）]\w{1,16}?\d+号|指导性?案例第?\d+号"
)
_LOOKED_UP = 50  # of one speech. Any more count as unchecked
_PARTS = re.compile(f"({_PROVISION})")
_NOISE = re.compile(r"\b(?:of|the)\b|(?<!\d)\.|\.(?!\d)|[^\w.]|_|中华人民共和国")


def unchecked(listed: Iterable[str], speech: str, files: Iterable[str]) -> list[str]:
    """Also those that the speaker left off its list. A name and its provision must be in the same file."""
    cited = {_plain(each): each for each in listed}
    for found in dict.fromkeys(match[0] for match in _CITATION.finditer(speech)):
        if len(cited) >= _LOOKED_UP or not _is_in(cited, found):
            cited[_plain(found)] = found
    texts = [_plain(text) for text in files] if cited else []
    return [each for n, each in enumerate(cited.values()) if n >= _LOOKED_UP or not _is_in(texts, each)]


def _is_in(texts: Iterable[str], citation: str) -> bool:
    parts = [plain for part in _PARTS.split(citation) if (plain := _plain(part))]
    return any(all(part in text and _stands_in(text, part) for part in parts) for text in texts)


def _stands_in(text: str, part: str) -> bool:
    return bool(re.search(rf"{EDGE}{re.escape(part)}{EDGE}(?!\.\d)", text))


def _plain(text: str) -> str:
    """Any word for a provision becomes the same, so that a bare number in a file is not taken for one."""
    marked = re.sub(r"(?:\b(?:article|art\.|section|sec\.)|§) ?(?=\d)", " no", fold(text))
    return " ".join(_NOISE.sub(" ", marked.replace(" vs", " v")).split())
