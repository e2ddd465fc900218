"""Opens a council. It reads a few decisions and one record for each seat, however long the ledger is."""

from collections.abc import Iterable
from hashlib import sha256
from itertools import islice

from config.runtime import policy
from config.runtime.industries import GENERAL, industries, industry_for
from config.runtime.prompting import templates
from config.runtime.wording import words_in
from protocol.chat import Chat
from protocol.meetings.council.procedure import COUNCIL
from protocol.meetings.council.state import COMPLIANCE, Council, NameExperts, Precedent
from protocol.meetings.kinds import MeetingKind
from protocol.meetings.seats import Seat, Seating
from protocol.task import Task
from router.context import Context, Summons
from router.features.convening import convene, meeting, seating, subject_of
from router.features.seats import seats_of

_DUE, _PRECEDENTS, _LOOKED_AT = 3, 8, 40


def _open(kind: MeetingKind[Council], summons: Summons) -> Council:
    cx, chat, call = summons.cx, summons.chat, summons.letter
    subject, ledger = subject_of(kind, call), cx.store.ledger
    industry = industry_for(subject, policy.group(cx.config, chat).industry)
    due, overdue = ledger.due(chat, cx.now, _DUE)
    return convene(
        cx,
        chat,
        kind,
        subject,
        call,
        _seats(cx, chat, industry),
        industry=industry,
        asks_for_roles=industry not in industries() and not ledger.was_asked(chat, industry),
        records=ledger.records(chat),
        due=tuple(map(Precedent.of, due)),
        overdue=overdue,
        precedents=_precedents(cx, chat),
    )


def _name_experts(request: NameExperts, cx: Context, task: Task) -> Seating:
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
    seats = _seats(cx, task.chat, request.industry, experts)
    return Seating(seats=seating(cx, task.chat, cx.terms(task.chat, task.language), seats))


def _precedents(cx: Context, chat: Chat) -> tuple[Precedent, ...]:
    pages = (cx.store.ledger.latest(chat, _PRECEDENTS, skip) for skip in range(0, _LOOKED_AT, _PRECEDENTS))
    real = (decision for page in pages for decision in page if not decision.is_practice)
    return tuple(map(Precedent.of, islice(real, _PRECEDENTS)))


def _experts_in(industry: str) -> str:
    """How their names start. /forget spares a seat's name, so no word that a member typed is in it."""
    return f"expert-{sha256(industry.encode()).hexdigest()[:8]}-"


def _seats(cx: Context, chat: Chat, industry: str, named: Iterable[Seat] = ()) -> list[Seat]:
    seats = seats_of(cx, chat) | {seat.name: seat for seat in named}
    template = industries().get(industry, industries()[GENERAL])
    experts = _experts_in(industry)
    guests = (name for name in seats if "council" in seats[name].joins or name.startswith(experts))
    return [seats[name] for name in dict.fromkeys((*COUNCIL.seats, *template.seats, *guests, COMPLIANCE))]


FEATURE = meeting(COUNCIL, _open, errands={NameExperts: _name_experts})
