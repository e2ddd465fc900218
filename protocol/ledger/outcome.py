"""/outcome: the result is entered, and a member is asked the three questions."""

from protocol.core.chores import Chore, Unsay
from protocol.core.kinds import Kind
from protocol.core.questions import PATIENCE, Question
from protocol.core.steps import Done, Errand, Listen, Procedure
from protocol.ledger.decisions import Review
from protocol.mail import Wish
from protocol.record import Fixed, Free, Record
from protocol.wording import Phrase


class LookBack(Chore):
    decision: Fixed
    review: Review
    questions: Phrase
    lapse: float | None = None  # until when an answer is taken, once the outcome is entered
    is_over: bool = False


class Conclude(Record):
    """Enters the outcome, and gives Concluded."""

    decision: Fixed
    review: Review


class Explain(Record):
    """Adds a member's answer to the outcome, and gives Concluded."""

    decision: Fixed
    text: Free


class Concluded(Record):
    said: tuple[Phrase, ...]
    taken: bool = True


def look_back(chore: LookBack) -> Procedure[LookBack | None]:
    """The outcome is entered first, so nothing is lost where nobody answers.

    A member's words end the round, and the next one blanks it: they may hold what must not be kept.
    """
    over = chore.but(review=chore.review.but(lesson=""), is_over=True)
    if chore.is_over or chore.lapse is not None:
        yield from Errand("unsay", Unsay(), Done)
        if chore.is_over:
            return None
    else:
        conclude = Conclude(decision=chore.decision, review=chore.review)
        entered = yield from Errand("enter", conclude, Concluded)
        if chore.review.lesson:
            yield from chore.tell("entered", *entered.said)
            return over
        yield from chore.tell("questions", *entered.said, chore.questions)

    mail = yield from Listen("mail")
    lapse = chore.lapse or mail.at + PATIENCE
    if not (mail := (yield from Question(lambda n: f"{n}/wait", lapse).wait(mail))).letters:
        return None
    for n, letter in enumerate(mail.letters):
        explain = Explain(decision=chore.decision, text=letter.text if letter.wish is Wish.REPLY else "")
        explained = yield from Errand(f"{n}/explain", explain, Concluded)
        yield from chore.tell(f"{n}/answer", *explained.said)
        if explained.taken:
            return over
    return chore.but(lapse=lapse)


OUTCOME = Kind("outcome", 1, LookBack, look_back)
