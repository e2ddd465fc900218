"""What learning and forgetting share: the Router's notices, and a card that only an operator answers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count

from protocol.card import CAPTION_LENGTH, MESSAGE_LENGTH, Card, File, head
from protocol.chat import Person
from protocol.failure import Failure
from protocol.grammar import choice_in
from protocol.mail import Letter, Wish
from protocol.record import Record
from protocol.steps import Audience, Listen, Post, Procedure, Status, Wait
from protocol.wording import Words

Saying = Callable[[Words], str]


@dataclass(frozen=True)
class Ruling:
    choice: str
    by: Person


def saying(key: str, /, **values: object) -> Saying:
    return lambda words: words(f"memory.{key}", **values)


class Matter(Record):
    task: str
    call: Letter  # without its words

    def tell(self, name: str, said: Saying, file: File | None = None) -> Post:
        return Post(name, self._router, partial(self._card, said, file), reply_to=self.call.place)

    def put(
        self, name: str, said: Saying, choices: tuple[str, ...], patience: float | None = None
    ) -> Procedure[Ruling | None]:
        """None on a cancel, after `patience`, or where the card cannot be posted."""
        mail = yield from Listen(f"{name}/before")  # what came before the card is no answer to it
        if _cancels(mail.letters):
            return None
        until = mail.at + patience if patience else None
        posted = yield from Post(
            name,
            self._router,
            partial(self._card, said, None, rings=True),
            reply_to=self.call.place,
            choices=choices,
            audience=Audience.OPERATORS,
            choices_until=until,
        )
        for n in count():
            if isinstance(posted, Failure):
                break
            mail = yield from Wait(f"{name}/{n}", Status.WAITING, until=until)
            if not mail.letters or _cancels(mail.letters):
                break
            for letter in mail.letters:
                if letter.from_operator and (choice := _chosen(letter, choices)):
                    return Ruling(choice, letter.sender)
            yield from self.tell(f"{name}/{n}/hint", saying("press"))
        return None

    def _card(self, said: Saying, file: File | None, words: Words, *, rings: bool = False) -> Card:
        text = head(self.call.terms.team.router.label, self.task) + said(words)
        return Card(text=text.clipped(CAPTION_LENGTH if file else MESSAGE_LENGTH), file=file, rings=rings)

    @property
    def _router(self) -> str:
        return self.call.terms.team.router.name


def _cancels(letters: tuple[Letter, ...]) -> bool:
    return any(letter.wish is Wish.CANCEL for letter in letters)


def _chosen(letter: Letter, choices: tuple[str, ...]) -> str | None:
    """A typed answer counts only as a reply to the card, so that the operator has seen it."""
    if letter.wish is Wish.CHOICE:
        return letter.text
    return choice_in(letter.text, choices) if letter.on_offer else None
