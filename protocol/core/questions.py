"""Asks a person, and waits."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from math import inf

from protocol.chat import Person
from protocol.core.steps import Post, Procedure, Status, Wait
from protocol.mail import Letter, Mail, Wish
from protocol.record import Record
from protocol.units import DAY

PATIENCE = 7 * DAY
APPROVE, REJECT = "approve", "reject"


@dataclass(frozen=True)
class Choice:
    name: str
    by: Person


@dataclass(frozen=True)
class Question:
    """The wait after a card. It ends with an answer, with a cancel, or when it lapses."""

    step: Callable[[int], str]  # names the nth wait
    lapses: float | None
    _: KW_ONLY
    is_answered: Callable[[Mail], object] = lambda mail: mail.letters
    hint: Callable[[int, Mail], Post | None] = lambda _n, _mail: None  # for letters that are no answer
    reminder: tuple[float, Callable[[], Post]] | None = None  # and when it is due
    state: Record | None = None  # for whoever looks into the task meanwhile

    def wait(self, mail: Mail | None = None) -> Procedure[Mail]:
        """Gives all the letters that came, at the time of the last look. `mail` is a first look."""
        letters: tuple[Letter, ...] = ()
        lapses, reminder, n = inf if self.lapses is None else self.lapses, self.reminder, -1
        while True:
            if mail is None:
                n += 1
                until = min(reminder[0], lapses) if reminder else self.lapses
                mail = yield from Wait(self.step(n), Status.WAITING, until=until, state=self.state)
            letters += mail.letters
            if cancels(mail.letters) or self.is_answered(mail) or (not mail.letters and mail.at >= lapses):
                return mail.but(letters=letters)
            if mail.letters and (hint := self.hint(n, mail)):
                yield from hint
            elif reminder and not mail.letters and mail.at >= reminder[0]:
                yield from reminder[1]()
                reminder = None
            mail = None


def cancels(letters: Iterable[Letter]) -> bool:
    return any(letter.wish is Wish.CANCEL for letter in letters)
