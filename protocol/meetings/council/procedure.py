"""The five acts: framing, blind statements, the clash, the verdict and the ledger."""

import re
from collections.abc import Iterator

from protocol.core.steps import Procedure, since, vocabulary
from protocol.foreign import one_line
from protocol.grammar import Vocabulary
from protocol.grammar.text import fold
from protocol.meetings.council.forms import Framing
from protocol.meetings.council.session import Session
from protocol.meetings.council.state import CHAIR, MOST_ROLES, SEATED, Council, NameExperts, Size, size_for
from protocol.meetings.deciding import inquire
from protocol.meetings.kinds import MeetingKind, held
from protocol.meetings.minutes import phrase
from protocol.meetings.room import Room, Turn, Undecided
from protocol.meetings.seats import Seating
from protocol.wording import UNCUT, Phrase

_LONGEST_ROLE = 24


def council(room: Room[Council]) -> Procedure[Council | None]:
    if room.meeting.asks_for_roles:
        return (yield from _ask_for_roles(room))
    if (framing := room.meeting.framing) is None:
        return (yield from _frame(room))

    session = Session(room, framing, (yield from since(2)))
    yield from session.take_statements()
    yield from session.clash()
    order = yield from session.keep_order()
    if order.too_small and room.meeting.size < Size.GUESTS:
        room.update(size=Size(room.meeting.size + 1))
        yield from room.announce(phrase("council.reopened", size=_size(room.meeting.size)))
        return room.meeting
    yield from session.decide()
    return None


def _ask_for_roles(room: Room[Council]) -> Procedure[Council]:
    industry, question = room.meeting.industry, "council.ask_roles"
    while True:
        answer = yield from inquire(room, phrase(question, industry=industry, most=MOST_ROLES))
        if (roles := roles_in(answer.text, (yield from vocabulary()))) is not None:
            seating = yield from room.errand(
                "NameExperts", NameExperts(industry=industry, roles=roles), Seating
            )
            return room.update(seats=seating.seats, asks_for_roles=False)
        question = "council.ask_roles_again"


def roles_in(text: str, known: Vocabulary) -> tuple[str, ...] | None:
    """None for an answer that is neither a few roles nor a no."""
    if (agrees := known.yes_or_no(text)) is False or fold(text).strip(" .。!") in known["skip"]:
        return ()
    parts = (part.strip(" .。[]-•") for part in re.split(r"[,，、;；\n]|\band\b", text))
    roles = tuple(dict.fromkeys(one_line(part, UNCUT) for part in parts if part))
    fit = all(re.fullmatch(rf"\w[\w &/'’.-]{{0,{_LONGEST_ROLE - 1}}}", role) for role in roles)
    return roles if fit and not agrees and 0 < len(roles) <= MOST_ROLES else None


def _frame(room: Room[Council]) -> Procedure[Council]:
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


COUNCIL = MeetingKind("council", 2, Council, held(council), SEATED)
