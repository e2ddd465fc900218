"""A group's seats, and the one that a member means."""

import re
from collections.abc import Mapping

from protocol.chat import Chat
from protocol.foreign import one_line
from protocol.grammar.text import fold
from protocol.meetings.seats import Seat
from router.context import Context
from router.desk.message import Refusal


def seats_of(cx: Context, chat: Chat) -> dict[str, Seat]:
    """A seat that the group had rewritten still takes its model and its bot from its file."""
    seats = dict(cx.config.library.seats)
    for name, own in cx.store.ledger.seats(chat).items():
        filed = seats.get(name)
        seats[name] = own.but(model=filed and filed.model, bot=filed.bot if filed else "")
    return seats


def seat_named(cx: Context, typed: str, labels: Mapping[str, str]) -> str:
    """By its name, or its label in any language, with or without `Guest:` or `Expert:`."""
    wanted, filed = _bare(typed), cx.config.library.seats
    for seat, label in labels.items():
        known = (seat, label, *(filed[seat].translations.values() if seat in filed else ()))
        if any(wanted in (_bare(name), _bare(fold(name).rpartition(":")[2])) for name in known):
            return seat
    raise Refusal("meeting.ledger.no_seat", seat=one_line(typed, 40), seats=", ".join(labels.values()) or "—")


def _bare(name: str) -> str:
    return re.sub(r"^\s*the |[\W_]", "", fold(name))
