from datetime import datetime
from itertools import islice
from zoneinfo import ZoneInfo

import pytest

from protocol.schedules.flags import take_time
from protocol.schedules.timing import Mistimed, Timing
from protocol.units import HOUR, MINUTE

BERLIN = "Europe/Berlin"  # in 2027 its clocks go forward on 28 March, and back on 31 October


def at(text):
    return datetime.fromisoformat(text).timestamp()


def shown(times, count):
    return [f"{datetime.fromtimestamp(each, ZoneInfo(BERLIN)):%d %H:%M%z}" for each in islice(times, count)]


NOW = at("2027-01-01 12:00+01:00")


def read(typed):
    way, when, rest = take_time(typed)
    timing = Timing.read(way, when, NOW, BERLIN)
    timing.check_interval(15 * MINUTE, NOW)
    return timing.next_after(NOW), rest


@pytest.mark.parametrize(
    ("typed", "first", "rest"),
    [
        ("--in 2h call Ann", "01-01 14:00", "call Ann"),
        ("call Ann —at home —in 1h 30m", "01-01 13:30", "call Ann —at home"),
        ("——in 2小时给供应商打电话", "01-01 14:00", "给供应商打电话"),
        ('--at "2027-01-04 15:00" call', "01-04 15:00", "call"),
        ("--at “2027/1/4 15：00” call", "01-04 15:00", "call"),
        ("--at 2027-01-04T15:00 call", "01-04 15:00", "call"),
        ("--at 2027-01-04 15:00, 3 calls", "01-04 15:00", "3 calls"),
        ("--at=9:00 amend it", "01-02 09:00", "amend it"),
        ('--cron "0 9 * * 1" sum up', "01-04 09:00", "sum up"),
        ("--cron `0 9 * * MON` sum up", "01-04 09:00", "sum up"),
        ("--cron */15 9-17 * * mon-fri 5 checks", "01-01 12:15", "5 checks"),
        ("--cron 0 18 L * * run `x --in 2h`", "01-31 18:00", "run `x --in 2h`"),
    ],
)
def test_times_as_people_type_them(typed, first, rest):
    assert read(typed) == (at(f"2027-{first}+01:00"), rest)


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("call Ann", "missing"),
        ("--in 2h --at 15:00 x", "twice"),
        ("--in 2 x", "in"),
        ("--in 0s x", "in"),
        ("--in 999999999d x", "far"),
        ("--at 3:00 pm x", "at"),
        ("--at 2027-01-04 x", "at"),
        ("--at 2027-01-04T15:00+08:00 x", "at"),
        ("--at 25:00 x", "at"),
        ('--at "2027-02-30 09:00" x', "at"),
        ('--at "0001-01-01 00:00" x', "at"),
        ('--at "2026-12-31 09:00" x', "past"),
        ('--at "2027-03-28 02:30" x', "skipped"),
        ("--cron @daily x", "cron"),
        ("--cron 0 0 9 * * * x", "cron"),
        ('--cron "0 9 30 2 *" x', "cron"),
        ('--cron "0 9 */20 * 1#2" x', "never"),
        ('--cron "* * * * *" x', "often"),
        ('--cron "0,50 0,23 * * *" x', "often"),
    ],
)
def test_a_time_that_is_not_certain_is_refused(typed, fault):
    with pytest.raises(Mistimed) as raised:
        read(typed)
    assert raised.value.phrase.key == f"schedule.mistimed.{fault}"


def test_a_time_that_the_clocks_skip_comes_at_the_change():
    daily = Timing(zone=BERLIN, cron="30 2 * * *")
    times = daily.after(at("2027-03-27 00:00+01:00"))
    assert shown(times, 3) == ["27 02:30+0100", "28 03:00+0200", "29 02:30+0200"]
    due, change = at("2027-03-27 02:30+01:00"), at("2027-03-28 03:00+02:00")
    assert [daily.latest(due, change + late) for late in (-1, 0, 0.5, HOUR)] == [due, change, change, change]


def test_a_time_that_the_clocks_repeat_comes_once_even_when_asked_in_between():
    daily = Timing(zone=BERLIN, cron="30 2 * * *")
    assert shown(daily.after(at("2027-10-31 00:00+02:00")), 2) == ["31 02:30+0200", "01 02:30+0100"]
    assert shown(daily.after(at("2027-10-31 02:10+01:00")), 1) == ["01 02:30+0100"]
    hourly = Timing(zone=BERLIN, cron="30 * * * *").after(at("2027-10-31 02:00+02:00"))
    assert shown(hourly, 3) == ["31 02:30+0200", "31 02:30+0100", "31 03:30+0100"]
