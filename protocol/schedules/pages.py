"""How a schedule reads, in the chat and in the console."""

from datetime import datetime
from itertools import islice
from zoneinfo import ZoneInfo

from protocol.foreign import one_line
from protocol.schedules.schedule import Schedule
from protocol.wording import Phrase, Words

_TIMES = 3  # that a card shows
_ONCE = Phrase.of("schedule.once")


def moment(at: float, zone: str) -> Phrase:
    local = datetime.fromtimestamp(at, ZoneInfo(zone))
    weekday = Phrase.of(f"schedule.weekday.{local.isoweekday()}")
    return Phrase.of("schedule.moment", weekday=weekday, time=f"{local:%Y-%m-%d %H:%M}")


def kind(schedule: Schedule) -> Phrase:
    return Phrase.of(
        "schedule.task" if schedule.procedure == "relay" else f"meeting.name.{schedule.procedure}"
    )


def rhythm(schedule: Schedule, zone: str) -> Phrase:
    cron, own = schedule.timing.cron, schedule.timing.zone
    return Phrase.of("schedule.cron", cron=cron if own == zone else f"{cron} {own}") if cron else _ONCE


def next_times(schedule: Schedule, zone: str) -> Phrase:
    if schedule.due is None:
        return Phrase.of("schedule.how_to_resume", id=schedule.id)
    times = (schedule.due, *islice(schedule.timing.after(schedule.due), _TIMES - 1))
    return Phrase.of("schedule.next", times=tuple(moment(at, zone) for at in times), zone=zone)


def heading(schedule: Schedule, zone: str) -> Phrase:
    return Phrase.of("schedule.what", kind=kind(schedule), rhythm=rhythm(schedule, zone), text=schedule.title)


def card(schedule: Schedule, zone: str) -> tuple[Phrase, Phrase]:
    return Phrase.of("schedule.named", id=schedule.id, what=heading(schedule, zone)), next_times(
        schedule, zone
    )


def row(schedule: Schedule, zone: str, words: Words) -> str:
    when = moment(schedule.due, zone).said(words) if schedule.due else words("schedule.is_paused")
    author = one_line(schedule.author.name, 20) if schedule.author else ""
    return " · ".join(filter(None, (schedule.id, when, author, heading(schedule, zone).said(words, 60))))


def soonest_first(schedules: list[Schedule]) -> list[Schedule]:
    return sorted(schedules, key=lambda each: (each.due is None, each.due, int(each.id[1:])))
