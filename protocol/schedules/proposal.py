"""A schedule that an agent has proposed. Only a person's yes sets it."""

from protocol.core.chores import Chore
from protocol.core.kinds import Kind
from protocol.core.steps import Audience, Errand, Procedure
from protocol.record import Record
from protocol.schedules import pages
from protocol.schedules.schedule import Schedule
from protocol.wording import Phrase


class Proposal(Chore):
    schedule: Schedule


class SetSchedule(Record):
    schedule: Schedule


class Notice(Record):
    said: tuple[Phrase, ...]


def propose(proposal: Proposal) -> Procedure[None]:
    schedule, terms = proposal.schedule, proposal.call.terms
    card = (
        Phrase.of("schedule.propose", name=proposal.call.sender.name),
        pages.heading(schedule, terms.timezone),
        pages.next_times(schedule, terms.timezone),
    )
    choice = yield from proposal.put(
        "ask", card, ("confirm", "decline"), terms.approval, audience=Audience.DECIDERS
    )
    if choice and choice.name == "confirm":
        notice = yield from Errand("set", SetSchedule(schedule=schedule), Notice)
        yield from proposal.tell("told", *notice.said)
    else:
        yield from proposal.tell("told", Phrase.of("schedule.not_set"))


PROPOSAL = Kind("schedule", 2, Proposal, propose)
