"""How any meeting is called. Its state holds its seats and rules, so no reload can change its path."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from config.runtime import policy
from protocol.chat import Chat
from protocol.grammar import Command, Verb
from protocol.grammar.meaning import Takes
from protocol.mail import Letter
from protocol.meetings.clerk import M
from protocol.meetings.errands import Reseat
from protocol.meetings.kinds import MeetingKind
from protocol.meetings.meeting import Rules
from protocol.meetings.seats import Seat, Seating, seated
from protocol.record import Record
from protocol.task import Task
from protocol.team import Terms, Voice
from router.context import Context, Runner, Summons
from router.desk.message import Message, Refusal
from router.feature import Feature
from router.succession import renamed_to

Opener = Callable[[MeetingKind[M], Summons], M]  # gives the state that a meeting opens with


def plainly(kind: MeetingKind[M], summons: Summons) -> M:
    return convene(summons.cx, summons.chat, kind, subject_of(kind, summons.letter), summons.letter)


def meeting(
    kind: MeetingKind[M],
    opener: Opener[M] = plainly,
    takes: Takes = Takes.TEXT,
    errands: Mapping[type[Record], Runner] | None = None,
) -> Feature:
    """The procedure, and a command of the same name."""

    def call(message: Message, command: Command) -> None:
        letter = message.letter(command.parameters, command.text.strip(), meeting=True)
        about = message.task_meant(command.parameters) if takes is Takes.TASK_AND_TEXT else None
        state = opener(kind, Summons(message.cx, message.chat, letter, command.text, about))
        if takes is Takes.DOCUMENT:
            message.check_length(state.subject)
        message.start(kind, state.title, state)

    return Feature(
        kinds=[kind],
        commands={Verb(kind.name, "meetings", takes): call},
        errands=errands or {},
        openers={kind.name: partial(opener, kind)},
    )


def subject_of(kind: MeetingKind[M], call: Letter) -> str:
    """The member's words, and the message that they reply to."""
    if subject := f"{call.text}\n\n{call.quoted.text if call.quoted else ''}".strip():
        return subject
    raise Refusal("meeting.refusal.no_subject", command=f"/{kind.name}")


def convene(
    cx: Context,
    chat: Chat,
    kind: MeetingKind[M],
    subject: str,
    call: Letter,
    seats: Iterable[Seat] | None = None,
    **more: Any,
) -> M:
    """`seats` take the place of the kind's own, the chair first. `more` are further fields of its state."""
    return kind.state(
        name=kind.name,
        subject=subject,
        call=call.but(text="", quoted=None, talk=()),
        seats=seating(cx, chat, call.terms, seats or filed_seats(cx, kind)),
        rules=Rules.model_validate(cx.config.meetings.model_dump()),
        span=call.deadline or call.terms.deadline,
        budget=call.terms.budget.scaled_to(call.budget) if call.budget else call.terms.budget,
        unread=(call,) if call.attachments else (),
        **more,
    )


def filed_seats(cx: Context, kind: MeetingKind[M]) -> list[Seat]:
    return [cx.config.library.seats[name] for name in kind.seats]


def seating(cx: Context, chat: Chat, terms: Terms, seats: Iterable[Seat]) -> dict[str, Seat]:
    chair, *others = seats
    return seated(chair, others, terms.team, _admitted(cx, chat, terms), terms.language)


def reseat(request: Reseat, cx: Context, task: Task) -> Seating:
    """Each keeps its label, by which the record knows it, and its bot, where that can still speak for it."""
    terms = cx.terms(task.chat, task.language)
    admitted, rewritten = _admitted(cx, task.chat, terms), cx.store.ledger.seats(task.chat)

    def mended(seat: Seat) -> Seat:
        filed = cx.config.library.seats.get(seat.copy_of or seat.name)
        bot = seat.bot if seat.bot in cx.config.agents else renamed_to(cx, seat.bot) or seat.bot
        if seat.label.lower() != seat.bot:  # no other bot may plead under an agent's own name
            bot = (filed and filed.bot) or (bot if bot in admitted else "")
        if filed and seat.name not in rewritten:
            seat = seat.but(remit=filed.remit, questions=filed.questions, never_says=filed.never_says)
        return seat.but(bot=bot, model=filed and filed.model, translations={})

    return Seating(seats=seating(cx, task.chat, terms, map(mended, request.seats)))


def _admitted(cx: Context, chat: Chat, terms: Terms) -> list[str]:
    config, posting = cx.config, terms.voice is Voice.EACH
    return [agent for agent in config.agents if not policy.refusal(config, agent, chat, posting=posting)]
