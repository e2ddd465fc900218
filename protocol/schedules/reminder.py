"""One run of a reminder. It is a task, so that a post that fails is parked and not lost."""

from functools import partial
from itertools import count

from protocol.card import MESSAGE_LENGTH, Card, mention
from protocol.core.kinds import Kind, State
from protocol.core.questions import cancels
from protocol.core.steps import Post, Procedure, Sent, Status, Wait
from protocol.foreign import one_line
from protocol.mail import Letter
from protocol.record import Fixed
from protocol.text import bold, lines
from protocol.wording import UNCUT, Phrase, Words


class Reminder(State):
    schedule: Fixed
    call: Letter
    late: Phrase | None = None


def remind(reminder: Reminder) -> Procedure[None]:
    call, may_be_out = reminder.call, False
    for n in count():
        posted = yield from Post(
            f"post/{n}",
            call.terms.team.router.name,
            partial(_card, reminder),
            reply_to=call.place,
            resent=may_be_out,
        )
        if isinstance(posted, Sent):
            return
        may_be_out |= posted.may_be_out
        if cancels((yield from Wait(f"parked/{n}", Status.PARKED, trouble=posted)).letters):
            return


def _card(reminder: Reminder, words: Words) -> Card:
    call = reminder.call
    head = bold(f"[{call.terms.team.router.label}]") + f" {reminder.schedule} · {words('schedule.reminds')}"
    text = lines(
        head + mention(call.sender),
        "\n".join(one_line(line, UNCUT) for line in call.text.splitlines()),
        reminder.late.said(words) if reminder.late else "",
    )
    return Card(text=text.clipped(MESSAGE_LENGTH), rings=True)


REMINDER = Kind("reminder", 2, Reminder, remind, takes_replies=False)
