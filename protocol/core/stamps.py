"""A card that asked something gets a stamp once that is over: who chose what, or why nobody did."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, InstanceOf

from protocol.chat import Person
from protocol.core.questions import APPROVE, REJECT, Choice
from protocol.core.steps import Done, Errand, Post, Procedure, Sent, since
from protocol.mail import Letter, Wish
from protocol.record import Record
from protocol.wording import Phrase


@dataclass(frozen=True)
class Posted:
    post: Post
    sent: Sent


class Stamp(Record):
    """The engine draws the cards again, so no second copy of their words is stored."""

    said: Phrase
    cards: Annotated[tuple[InstanceOf[Posted], ...], Field(exclude=True)]


def stamp(name: str, said: Phrase, *cards: Posted) -> Procedure[None]:
    if cards and (yield from since(2)):
        yield from Errand(name, Stamp(said=said, cards=cards), Done)


def chosen(choice: Choice) -> Phrase:
    key = choice.name if choice.name in (APPROVE, REJECT) else "chosen"
    return Phrase.of(f"stamp.{key}", name=choice.by.name, choice=Phrase.of(f"button.{choice.name}"))


def answered(by: Person) -> Phrase:
    return Phrase.of("stamp.answered", name=by.name)


def unanswered(letters: Iterable[Letter]) -> Phrase:
    """A wait with no answer was cancelled, or else it lapsed."""
    cancel = next((letter for letter in letters if letter.wish is Wish.CANCEL), None)
    return Phrase.of("stamp.cancelled", name=cancel.sender.name) if cancel else Phrase.of("stamp.lapsed")
