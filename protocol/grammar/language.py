"""Which of our two languages a message is in."""

import re

from protocol.grammar.passage import Passage
from protocol.grammar.text import HAN, KANA, LETTER, UNSPACED
from protocol.team import Language

_NOT_PROSE = re.compile(rf"(?:@|--|^/){LETTER}+|@{UNSPACED}{{1,6}}(?=\s)|pass_to|task_id")
_WORD = re.compile(rf"(?P<han>[{HAN}])|(?!\d){LETTER}+|[{KANA}]")


def language_of(text: str) -> Language:
    prose = _NOT_PROSE.sub(" ", Passage(text).plain)
    is_han = [bool(word["han"]) for word in _WORD.finditer(prose) if not re.search(r"\d", word[0])]
    if not any(is_han) or re.search(f"[{KANA}]", prose):
        return Language.EN
    # A Chinese word has about two characters. But a sentence that opens in Chinese may borrow many terms.
    characters_per_word = 1 if is_han[0] else 2
    return Language.ZH if is_han.count(True) >= characters_per_word * is_han.count(False) else Language.EN
