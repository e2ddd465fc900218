"""Short replies, and the cards that they point at."""

import re

from protocol.grammar.text import EDGE, any_of, fold
from protocol.grammar.words import ACKNOWLEDGEMENTS, CHOICES, COURTESIES, NO, YES

_ACKNOWLEDGEMENT = re.compile(rf"{EDGE}{any_of(ACKNOWLEDGEMENTS)}{EDGE}")
_ANSWER = re.compile(rf"{EDGE}{any_of(YES | NO | COURTESIES)}{EDGE}")
_MORE = re.compile(r"[\w`]")
_DOUBT = re.compile("[?❓🤔🤷]")
_STOP = re.compile(r"[:,，。!]|\.(?!\d)")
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


def choice_in(text: str, choices: tuple[str, ...]) -> str | None:
    """The button that a reply stands for: by its word, its number, or a plain yes or no.

    Only `more` and `reject` may go on, as in `more: what about returns?`. `approve, but…` approves nothing.
    """
    word, _, rest = _STOP.sub("\n", _spaced(text), count=1).partition("\n")
    word, stands_alone = word.strip(), acknowledges(rest) and not _DOUBT.search(rest)
    for number, choice in enumerate(choices, 1):
        if stands_alone and word == str(number):
            return choice
        if word in CHOICES[choice] and (stands_alone or choice in ("more", "reject")):
            return choice
    meant = {True: "approve", False: "reject", None: None}[yes_or_no(text)]
    return meant if meant in choices else None


def task_on_card(text: str) -> tuple[str, str] | None:
    """The label and task id on a card's first line."""
    card = _CARD.match(text)
    return (card[1], card[2]) if card else None


def _spaced(text: str) -> str:
    return " ".join(fold(text).split())
