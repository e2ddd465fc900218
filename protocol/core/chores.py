"""What the tasks that look after PassTo's own records share: notices, and a card that a person confirms."""

from collections.abc import Sequence
from functools import partial

from protocol.card import CAPTION_LENGTH, MESSAGE_LENGTH, Card, File, head
from protocol.core import stamps
from protocol.core.kinds import State
from protocol.core.questions import Choice, Question, cancels
from protocol.core.steps import Audience, Listen, Post, Procedure, vocabulary
from protocol.failure import Failure
from protocol.mail import Letter, Mail, Wish
from protocol.record import Record
from protocol.wording import Phrase, Words

WIDTH = 1000  # characters of each value in a notice


class Unsay(Record):
    """Empties this task's journal up to its last opening, and drops its files."""


class Chore(State):
    call: Letter  # without its words

    def tell(self, name: str, *said: Phrase, file: File | None = None) -> Post:
        return Post(name, self._router, partial(self._card, said, file), reply_to=self.call.place)

    def put(
        self,
        name: str,
        said: Sequence[Phrase],
        choices: tuple[str, ...],
        patience: float | None = None,
        *,
        audience: Audience = Audience.OPERATORS,
    ) -> Procedure[Choice | None]:
        """None on a cancel, after `patience`, or where the card cannot be posted."""
        mail = yield from Listen(f"{name}/before")  # what came before the card is no answer to it
        if cancels(mail.letters):
            return None
        until = mail.at + patience if patience else None
        card = Post(
            name,
            self._router,
            partial(self._card, said, None, rings=True),
            reply_to=self.call.place,
            choices=choices,
            audience=audience,
            choices_until=until,
        )
        if isinstance(sent := (yield from card), Failure):
            return None
        known = yield from vocabulary()
        hint = "memory.press" if audience is Audience.OPERATORS else "approval.press_yours"

        def chosen(mail: Mail) -> Choice | None:
            """A typed answer counts only as a reply to the card, so that its sender has seen it."""
            for letter in mail.letters:
                typed = (
                    known.choice_in(letter.text, choices) if letter.on_offer and not letter.spoken else None
                )
                choice = letter.text if letter.wish is Wish.CHOICE else typed
                if choice and audience.includes(letter, self.call.sender):
                    return Choice(choice, letter.sender)
            return None

        mail = yield from Question(
            lambda n: f"{name}/{n}",
            until,
            is_answered=chosen,
            hint=lambda n, _: self.tell(f"{name}/{n}/hint", Phrase.of(hint)),
        ).wait()
        choice = None if cancels(mail.letters) else chosen(mail)
        ending = stamps.chosen(choice) if choice else stamps.unanswered(mail.letters)
        yield from stamps.stamp(f"{name}/stamp", ending, stamps.Posted(card, sent))
        return choice

    def _card(self, said: Sequence[Phrase], file: File | None, words: Words, *, rings: bool = False) -> Card:
        lines = "\n".join(each.said(words, WIDTH).rstrip(" ") for each in said)
        text = head(self.call.terms.team.router.label, self.task) + lines
        return Card(text=text.clipped(CAPTION_LENGTH if file else MESSAGE_LENGTH), file=file, rings=rings)

    @property
    def _router(self) -> str:
        return self.call.terms.team.router.name
