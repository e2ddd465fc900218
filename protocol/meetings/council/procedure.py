"""The five acts: framing, blind statements, the clash, the verdict and the ledger."""

import re
from collections.abc import Iterator

from protocol.foreign import one_line
from protocol.grammar import yes_or_no
from protocol.grammar.text import fold
from protocol.grammar.words import SKIP
from protocol.meetings.council.forms import Framing
from protocol.meetings.council.session import Session
from protocol.meetings.council.state import (
    CHAIR,
    MOST_ROLES,
    Council,
    NameExperts,
    Seating,
    Size,
    size_for,
)
from protocol.meetings.deciding import inquire
from protocol.meetings.minutes import UNCUT, Phrase, phrase
from protocol.meetings.sitting import Sitting, Turn, Undecided
from protocol.steps import Procedure

_LONGEST_ROLE = 24


def council(room: Sitting[Council]) -> Procedure[Council | None]:
    if room.meeting.asks_for_roles:
        return (yield from _ask_for_roles(room))
    if (framing := room.meeting.framing) is None:
        return (yield from _frame(room))

    session = Session(room, framing)
    yield from session.hear_blind()
    yield from session.clash()
    order = yield from session.keep_order()
    if order.too_small and room.meeting.size < Size.GUESTS:
        room.update(size=Size(room.meeting.size + 1))
        yield from room.announce(phrase("council.reopened", size=_size(room.meeting.size)))
        return room.meeting
    yield from session.decide()
    return None


def _ask_for_roles(room: Sitting[Council]) -> Procedure[Council]:
    industry, question = room.meeting.industry, "council.ask_roles"
    while True:
        answer = yield from inquire(room, phrase(question, industry=industry, most=MOST_ROLES))
        if (roles := roles_in(answer.text)) is not None:
            seating = yield from room.errand(NameExperts(industry=industry, roles=roles), Seating)
            return room.update(seats=seating.seats, asks_for_roles=False)
        question = "council.ask_roles_again"


def roles_in(text: str) -> tuple[str, ...] | None:
    """None for an answer that is neither a few roles nor a no."""
    if (agrees := yes_or_no(text)) is False or fold(text).strip(" .。!") in SKIP:
        return ()
    parts = (part.strip(" .。[]-•") for part in re.split(r"[,，、;；\n]|\band\b", text))
    roles = tuple(dict.fromkeys(one_line(part, UNCUT) for part in parts if part))
    fit = all(re.fullmatch(rf"\w[\w &/'’.-]{{0,{_LONGEST_ROLE - 1}}}", role) for role in roles)
    return roles if fit and not agrees and 0 < len(roles) <= MOST_ROLES else None


def _frame(room: Sitting[Council]) -> Procedure[Council]:
    meeting = room.meeting
    yield from room.take_floor()
    if meeting.due:
        listed = "; ".join(f"{each.id} {one_line(each.question, 60)}" for each in meeting.due)
        yield from room.announce(phrase("council.due", count=meeting.overdue, decisions=listed))

    def findings(framing: Framing) -> Iterator[Phrase]:
        if framing.worth_deciding:
            for number, option in enumerate(framing.options, 1):
                yield phrase("council.option", number=number, option=option)
            yield phrase("council.sits", size=_size(size_for(framing, meeting.rules.hearing_above)))

    facts = {"ledger": meeting.precedents, "industry": meeting.industry}
    framing = yield from room.needs(
        Turn(CHAIR, "council/frame", Framing, phrase("title.framing"), facts=facts, findings=findings)
    )
    if not framing.worth_deciding:
        raise Undecided(phrase("council.not_worth_it"), for_good=True)
    return room.update(framing=framing, size=size_for(framing, meeting.rules.hearing_above))


def _size(size: Size) -> Phrase:
    return phrase(f"council.size.{size.name.lower()}")
