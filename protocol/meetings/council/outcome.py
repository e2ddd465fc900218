"""/outcome: the result is entered, and a member is asked the three questions."""

from collections.abc import Iterable
from itertools import count

from protocol.ledger import Review
from protocol.mail import Wish
from protocol.meetings.deciding import PATIENCE
from protocol.meetings.minutes import Phrase
from protocol.memory.errands import Unsay
from protocol.memory.operators import Matter, Saying
from protocol.record import Record
from protocol.steps import Done, Errand, Listen, Procedure, Status, Wait

WIDTH = 1000  # characters of each value in a notice


class LookBack(Matter):
    decision: str
    review: Review
    questions: Phrase
    lapse: float | None = None  # until when an answer is taken, once the outcome is entered
    is_over: bool = False


class Conclude(Record):
    """Enters the outcome, and gives Concluded."""

    decision: str
    review: Review


class Explain(Record):
    """Adds a member's answer to the outcome, and gives Concluded."""

    decision: str
    text: str


class Concluded(Record):
    said: tuple[Phrase, ...]
    taken: bool = True


def look_back(matter: LookBack) -> Procedure[LookBack | None]:
    """The outcome is entered first, so nothing is lost where nobody answers.

    A member's words end the round, and the next one blanks it: they may hold what must not be kept.
    """
    over = matter.but(review=matter.review.but(lesson=""), is_over=True)
    if matter.is_over or matter.lapse is not None:
        yield from Errand("unsay", Unsay(), Done)
        if matter.is_over:
            return None
    else:
        conclude = Conclude(decision=matter.decision, review=matter.review)
        entered = yield from Errand("enter", conclude, Concluded)
        if matter.review.lesson:
            yield from matter.tell("entered", saying_all(entered.said))
            return over
        yield from matter.tell("questions", saying_all((*entered.said, matter.questions)))

    mail = yield from Listen("mail")
    lapse, waits = matter.lapse or mail.at + PATIENCE, count()
    while not mail.letters:
        if mail.at >= lapse:
            return None
        mail = yield from Wait(f"{next(waits)}/wait", Status.WAITING, until=lapse)
    for n, letter in enumerate(mail.letters):
        explain = Explain(decision=matter.decision, text=letter.text if letter.wish is Wish.REPLY else "")
        explained = yield from Errand(f"{n}/explain", explain, Concluded)
        yield from matter.tell(f"{n}/answer", saying_all(explained.said))
        if explained.taken:
            return over
    return matter.but(lapse=lapse)


def saying_all(said: Iterable[Phrase]) -> Saying:
    return lambda words: "\n".join(each.said(words, WIDTH) for each in said)
