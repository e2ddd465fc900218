"""When a schedule runs: once, or by a cron line, on the wall clock of one zone."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, time, timedelta
from itertools import islice, pairwise, takewhile
from typing import Self
from zoneinfo import ZoneInfo

from protocol.grammar.text import fold
from protocol.record import Fixed, Record
from protocol.units import DAY, MINUTE, seconds_in
from protocol.wording import Phrase

YEARS_AHEAD = 5
_YEAR = 366 * DAY
_LONGEST_CRON = 120
_SAMPLE = 300  # runs among which the shortest gap is looked for
_AT = re.compile(r"(?:(\d{4})[-/.](\d\d?)[-/.](\d\d?)[ t]+)?(\d\d?):(\d\d)(?::(\d\d))?")


class Mistimed(Exception):
    """`key` is under `schedule.mistimed` in the locale files."""

    def __init__(self, key: str, **values: object) -> None:
        self.key, self.phrase = key, Phrase.of(f"schedule.mistimed.{key}", **values)


class Timing(Record):
    zone: Fixed
    at: float | None = None
    cron: Fixed | None = None

    @classmethod
    def read(cls, way: str, typed: str, now: float, zone: str) -> Self:
        """`way` is in, at or cron."""
        value = " ".join(fold(typed).strip("` ").split())
        if way == "cron":
            timing = cls(zone=zone, cron=_checked_cron(value))
        elif way == "at":
            timing = cls(zone=zone, at=_moment(value, now, ZoneInfo(zone)))
        elif seconds := seconds_in(value):
            timing = cls(zone=zone, at=now + seconds)
        else:
            raise Mistimed("in", word=value[:40])
        if (first := timing.next_after(now)) is None:
            raise Mistimed("never" if timing.cron else "past", word=value, zone=zone)
        if first > now + YEARS_AHEAD * _YEAR:
            raise Mistimed("far", most=YEARS_AHEAD)
        return timing

    def after(self, moment: float) -> Iterator[float]:
        """A time of day that the clocks skip comes at the change, and one that they repeat comes once."""
        times = _matches(self.cron, moment, self.zone) if self.cron else [self.at or 0]
        return (each for each in times if each > moment)

    def next_after(self, moment: float) -> float | None:
        return next(self.after(moment), None)

    def latest(self, due: float, now: float) -> float:
        """Of the times from `due` until now."""
        earlier = _matches(self.cron, now + 1, self.zone, reverse=True) if self.cron else ()
        return max(due, next((each for each in earlier if each <= now), due))

    def check_interval(self, least: float, now: float) -> None:
        """In UTC, since a clock change may bring two runs closer for once."""
        times = islice(self.but(zone="UTC").after(now), _SAMPLE)
        gaps = takewhile(lambda gap: gap[0] < now + YEARS_AHEAD * _YEAR, pairwise(times))
        if any(later - earlier < least for earlier, later in gaps):
            raise Mistimed("often", most=f"{least / MINUTE:g}")


def _matches(cron: str, moment: float, zone: str, *, reverse: bool = False) -> Iterator[float]:
    from cronsim import CronSim

    return map(datetime.timestamp, CronSim(cron, datetime.fromtimestamp(moment, ZoneInfo(zone)), reverse))


def _checked_cron(line: str) -> str:
    """Programs disagree on what a sixth field means."""
    from cronsim import CronSimError

    if len(line) <= _LONGEST_CRON and len(line.split()) == 5:
        with suppress(CronSimError):
            _matches(line, 0, "UTC")
            return line
    raise Mistimed("cron", word=line[:40])


def _moment(value: str, now: float, zone: ZoneInfo) -> float:
    """A time of day alone is the next one. Of one that the clocks repeat, the first is meant."""
    try:
        if not (found := _AT.fullmatch(value)):
            raise ValueError(value)
        year, month, day, hour, minute, second = (int(part or 0) for part in found.groups())
        if found[1]:
            local = datetime(year, month, day, hour, minute, second, tzinfo=zone)
        else:
            local = datetime.combine(datetime.fromtimestamp(now, zone), time(hour, minute, second), zone)
            local += timedelta(days=local.timestamp() <= now)
        exists = datetime.fromtimestamp(local.timestamp(), zone) == local
    except (ValueError, OverflowError):
        raise Mistimed("at", word=value[:40]) from None
    if not exists:
        raise Mistimed("skipped", word=value, zone=zone.key)
    return local.timestamp()
