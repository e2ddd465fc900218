"""/dispute, and the dispute that an agent raises."""

from collections.abc import Sequence

from protocol.chat import Chat
from protocol.core.steps import Started
from protocol.grammar.meaning import Takes
from protocol.mail import Letter
from protocol.meetings.dispute import DISPUTE, SIDES, Dispute
from protocol.meetings.kinds import MeetingKind
from protocol.relay.case import Case
from protocol.relay.procedure import RaiseDispute
from protocol.task import Task
from protocol.team import Agent
from protocol.text import clip
from router.cases import case_of
from router.context import Context, Summons
from router.desk.message import Refusal
from router.features.convening import convene, filed_seats, meeting, subject_of
from router.starting import Origin

_WORK = 12_000  # characters of each deliverable


def _open(kind: MeetingKind[Dispute], summons: Summons) -> Dispute:
    cx, call, task = summons.cx, summons.letter, summons.about
    if task is None:
        if not (call.text or call.quoted):
            raise Refusal("meeting.refusal.no_dispute")
        return _between(cx, summons.chat, subject_of(kind, call), call, cx.team.workers[:2])
    if not task.is_relay:
        raise Refusal("meeting.refusal.not_a_task", task=task.id)
    case = case_of(cx, task)
    return _over(case, _between(cx, summons.chat, call.text or case.request, call, _sides_in(case)))


def _raise(request: RaiseDispute, cx: Context, task: Task) -> Started:
    case, origin = request.case, Origin.after(cx, task)
    call = origin.call(cx, meeting=True).but(rules=case.rules)
    agents = [agent for name in (request.against, request.by) if (agent := case.terms.team.find(name))]
    dispute = _over(case, _between(cx, task.chat, case.request, call, agents))
    return Started(task=origin.start(cx, DISPUTE, task.title, dispute).id)


def _between(cx: Context, chat: Chat, subject: str, call: Letter, agents: Sequence[Agent]) -> Dispute:
    """Two agents plead under their own names. A team with one worker has it take both seats."""
    chair, *sides = filed_seats(cx, DISPUTE)
    if len(agents) == len(sides):
        sides = [
            seat.but(bot=agent.name, label=agent.label, translations={})
            for seat, agent in zip(sides, agents, strict=True)
        ]
    chair = chair.but(label=cx.team.router.label, translations={})
    return convene(cx, chat, DISPUTE, subject, call, (chair, *sides))


def _sides_in(case: Case) -> list[Agent]:
    """The last two agents to report on a task, the earlier one first. Those who have not come after."""
    spoke = {note.by: n for n, note in enumerate(case.history)}
    workers = case.terms.team.workers
    reported = sorted((agent for agent in workers if agent.label in spoke), key=lambda a: spoke[a.label])
    return [*reported[-2:], *(agent for agent in workers if agent not in reported)][:2]


def _over(case: Case, dispute: Dispute) -> Dispute:
    """The same dispute, with a task's record as its ground."""
    said = {note.by: note.text for note in case.history}
    return dispute.but(
        background="\n\n".join((case.request, *(clip(work, _WORK) for work in case.work.values()))),
        stances={side: said.get(dispute.seats[side].label, "") for side in SIDES},
    )


FEATURE = meeting(DISPUTE, _open, Takes.TASK_AND_TEXT, {RaiseDispute: _raise})
