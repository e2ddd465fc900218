"""Short replies, and the cards that they point at."""

import re

from protocol.grammar.text import EDGE, any_of, fold
from protocol.grammar.words import ACKNOWLEDGEMENTS, COURTESIES, NO, YES

_ACKNOWLEDGEMENT = re.compile(rf"{EDGE}{any_of(ACKNOWLEDGEMENTS)}{EDGE}")
_ANSWER = re.compile(rf"{EDGE}{any_of(YES | NO | COURTESIES)}{EDGE}")
_MORE = re.compile(r"[\w`]")
_DOUBT = re.compile("[?❓🤔🤷]")
_CARD = re.compile(r"\s*\[([^\]\n]+)\] (?:(?:ACK|DONE) · )?(T[0-9]+)\b")


def acknowledges(text: str) -> bool:
    """Whether it holds nothing but thanks, agreement, emoji and punctuation."""
    return not _MORE.search(_ACKNOWLEDGEMENT.sub(" ", _spaced(text)))


def yes_or_no(text: str) -> bool | None:
    """None for an answer that says more than that, or both, or asks back."""
    plain = _spaced(text)
    if _DOUBT.search(plain) or _MORE.search(_ANSWER.sub(" ", plain)):
        return None
    answers = {word in YES for word in _ANSWER.findall(plain) if word not in COURTESIES}
    return answers.pop() if len(answers) == 1 else None


def task_on_card(text: str) -> tuple[str, str] | None:
    """The label and task id on a card's first line."""
    card = _CARD.match(text)
    return (card[1], card[2]) if card else None


def _spaced(text: str) -> str:
    return " ".join(fold(text).split())
