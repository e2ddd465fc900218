"""Seats, and the bots that they speak through."""

from collections.abc import Collection, Iterable
from itertools import cycle

from protocol.record import Fixed, Free, Record
from protocol.team import Language, Team


class Seat(Record):
    name: Fixed  # of its file
    label: Free
    remit: Free
    questions: tuple[Free, ...] = ()
    never_says: tuple[Free, ...] = ()
    model: Fixed | None = None
    bot: Fixed = ""  # an agent's name
    joins: tuple[Fixed, ...] = ()  # meetings that it sits in, beside their own seats
    translations: dict[Language, Free] = {}  # of the label
    admitted: bool = True  # whether its bot may work in the group
    copy_of: Fixed | None = None  # the seat whose file it shares


class Seating(Record):
    seats: dict[Fixed, Seat]  # the chair first


def seated(
    chair: Seat, others: Iterable[Seat], team: Team, admitted: Collection[str], language: Language
) -> dict[str, Seat]:
    """The chair speaks through the Router. Seats that name no bot take the admitted workers in turn."""
    workers = [agent.name for agent in team.workers]
    bots = cycle([name for name in workers if name in admitted] or workers)
    seats = [chair.but(bot=team.router.name), *(seat.but(bot=seat.bot or next(bots)) for seat in others)]
    return {
        seat.name: seat.but(label=seat.translations.get(language, seat.label), admitted=seat.bot in admitted)
        for seat in seats
    }
