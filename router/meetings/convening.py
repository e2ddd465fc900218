"""The state that a meeting opens with. It holds the seats and rules, so no reload can change its path."""

from collections.abc import Iterable, Sequence
from typing import Any

from config.runtime import policy
from protocol.chat import Chat
from protocol.mail import Letter, Wish
from protocol.meetings import dispute as disputes
from protocol.meetings.board import state as boards
from protocol.meetings.debate import state as debates
from protocol.meetings.meeting import Rules
from protocol.meetings.seats import Seat, seated
from protocol.relay.case import Case
from protocol.task import Task
from protocol.team import Agent, Voice
from router.context import Context

_FIRST_STAGES = {"explore": boards.Stage.EXPLORE, "hearing": boards.Stage.HEARING}


def board(cx: Context, chat: Chat, name: str, subject: str, call: Letter) -> boards.Board:
    seats = cx.config.library.seats
    guests = [
        seat
        for seat in seats.values()
        if "explore" in seat.joins and seat.name not in (boards.CHAIR, *boards.SEATS)
    ]
    others = [*(seats[seat] for seat in boards.SEATS), *guests]
    stage = _FIRST_STAGES.get(name, boards.Stage.SORT)
    return boards.Board(**common(cx, chat, name, subject, call, seats[boards.CHAIR], others), stage=stage)


def debate(cx: Context, chat: Chat, aim: str, call: Letter, document: str) -> debates.Debate:
    """With no `document`, it is among the attachments."""
    chair, *others = (
        cx.config.library.seats[seat] for seat in (debates.CHAIR, *debates.SIDES, debates.SURGEON)
    )
    versions = (document,) if document else ()
    return debates.Debate(**common(cx, chat, "debate", aim, call, chair, others), versions=versions)


def dispute(
    cx: Context, chat: Chat, subject: str, call: Letter, agents: Sequence[Agent], case: Case | None = None
) -> disputes.Dispute:
    """Two agents plead under their own names. A team with one worker has it take both seats."""
    chair, *sides = (cx.config.library.seats[seat] for seat in (disputes.CHAIR, *disputes.SIDES))
    if len(agents) == len(sides):
        sides = [
            seat.but(bot=agent.name, label=agent.label, translations={})
            for seat, agent in zip(sides, agents, strict=True)
        ]
    chair = chair.but(label=cx.team.router.label, translations={})
    matter = disputes.Dispute(**common(cx, chat, "dispute", subject, call, chair, sides))
    return disputes.over(case, matter) if case else matter


def call_after(cx: Context, task: Task, *, meeting: bool = False) -> Letter:
    """Opens what a task leads to: in its requester's name, and on today's terms."""
    terms = cx.terms(task.chat, task.language, meeting=meeting)
    return Letter(wish=Wish.REPLY, sender=task.requester, at=cx.now, terms=terms)


def common(
    cx: Context, chat: Chat, name: str, subject: str, call: Letter, chair: Seat, others: Iterable[Seat]
) -> dict[str, Any]:
    config, terms = cx.config, call.terms
    posting = terms.voice is Voice.EACH
    admitted = [agent for agent in config.agents if not policy.refusal(config, agent, chat, posting=posting)]
    return {
        "task": "",  # until it starts
        "name": name,
        "subject": subject,
        "call": call.but(text="", quoted=None, talk=()),
        "seats": seated(chair, others, terms.team, admitted, terms.language),
        "rules": Rules.model_validate(config.meetings.model_dump()),
        "span": call.deadline or terms.deadline,
        "budget": terms.budget.scaled_to(call.budget) if call.budget else terms.budget,
        "unread": (call,) if call.attachments else (),
    }
