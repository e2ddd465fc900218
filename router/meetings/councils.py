"""Opens a council. It reads a few decisions and one record for each seat, however long the ledger is."""

from collections.abc import Iterable
from hashlib import sha256
from itertools import islice
from typing import Any

from config.runtime import policy
from config.runtime.industries import GENERAL, industries, industry_for
from config.runtime.prompting import templates
from config.runtime.wording import words_in
from protocol.chat import Chat
from protocol.grammar import Command
from protocol.mail import Letter, Wish
from protocol.meetings.council.state import (
    CHAIR,
    COMPLIANCE,
    STANDING,
    Council,
    NameExperts,
    Precedent,
    Seating,
)
from protocol.meetings.seats import Seat
from protocol.task import Task
from router.context import Context
from router.desk import requests
from router.desk.visit import Visit
from router.meetings import commands as meetings
from router.meetings import convening

_DUE, _PRECEDENTS, _LOOKED_AT = 3, 8, 40


def call(visit: Visit, command: Command) -> None:
    requests.check_length(visit, text := command.text.strip())
    letter = visit.letter(Wish.REPLY, command.parameters, visit.language, text, meeting=True)
    opening = council(visit.cx, visit.chat, meetings.subject_of(command, letter), letter)
    requests.start(visit, command.verb, opening.subject, lambda task: opening.but(task=task))


def council(cx: Context, chat: Chat, subject: str, call: Letter) -> Council:
    ledger = cx.store.ledger
    industry = industry_for(subject, policy.group(cx.config, chat).industry)
    due, overdue = ledger.due(chat, cx.now, _DUE)
    return Council(
        **_convened(cx, chat, subject, call, industry),
        industry=industry,
        asks_for_roles=industry not in industries() and not ledger.was_asked(chat, industry),
        records=ledger.records(chat),
        due=tuple(map(Precedent.of, due)),
        overdue=overdue,
        precedents=_precedents(cx, chat),
    )


def seats_of(cx: Context, chat: Chat) -> dict[str, Seat]:
    """A seat that the group had rewritten still takes its model and its bot from its file."""
    seats = dict(cx.config.library.seats)
    for name, own in cx.store.ledger.seats(chat).items():
        filed = seats.get(name)
        seats[name] = own.but(model=filed and filed.model, bot=filed.bot if filed else "")
    return seats


def name_experts(request: NameExperts, cx: Context, task: Task) -> Seating:
    remit, words = templates().get_template("prompts/meetings/council/expert.j2"), words_in(task.language)
    experts = [
        Seat(
            name=f"{_experts_in(request.industry)}{task.id}-{number}",
            label=words("meeting.council.expert", role=role),
            remit=remit.render(role=role, industry=request.industry).strip(),
        )
        for number, role in enumerate(request.roles, 1)
    ]
    for expert in experts:
        cx.store.ledger.save_seat(cx.tx, task.chat, expert)
    cx.store.ledger.asked(cx.tx, task.chat, request.industry)
    call = convening.call_after(cx, task, meeting=True)
    return Seating(seats=_convened(cx, task.chat, "", call, request.industry, experts)["seats"])


def _precedents(cx: Context, chat: Chat) -> tuple[Precedent, ...]:
    pages = (cx.store.ledger.latest(chat, _PRECEDENTS, skip) for skip in range(0, _LOOKED_AT, _PRECEDENTS))
    real = (decision for page in pages for decision in page if not decision.is_practice)
    return tuple(map(Precedent.of, islice(real, _PRECEDENTS)))


def _experts_in(industry: str) -> str:
    """How their names start. /forget spares a seat's name, so no word that a member typed is in it."""
    return f"expert-{sha256(industry.encode()).hexdigest()[:8]}-"


def _convened(
    cx: Context, chat: Chat, subject: str, call: Letter, industry: str, named: Iterable[Seat] = ()
) -> dict[str, Any]:
    seats = seats_of(cx, chat) | {seat.name: seat for seat in named}
    template = industries().get(industry, industries()[GENERAL])
    experts = _experts_in(industry)
    guests = (name for name in seats if "council" in seats[name].joins or name.startswith(experts))
    others = dict.fromkeys((*STANDING, *template.seats, *guests, COMPLIANCE))
    return convening.common(
        cx, chat, "council", subject, call, seats[CHAIR], [seats[name] for name in others if name != CHAIR]
    )
