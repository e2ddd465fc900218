"""OpenClaw's cron jobs: those that fit become paused schedules, and the rest are listed."""

import json
import re
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import json5
from pydantic import TypeAdapter, ValidationError

from config.loading import imports
from config.loading.mistakes import masked
from config.loading.sources import MAX_KB, Sources, Unreadable
from config.runtime.settings import Limits
from config.runtime.values import TimeZone
from config.runtime.wording import scripts, words_in
from passto.openclaw.draft import Draft
from passto.openclaw.shape import Part
from protocol.chat import GENERAL
from protocol.grammar import language_of
from protocol.schedules.schedule import LONGEST_REMINDER, Import, Schedule
from protocol.schedules.timing import Mistimed, Timing
from protocol.team import ENGLISH
from protocol.text import units
from protocol.units import DAY, HOUR, MINUTE

_TARGET = re.compile(r"(?:(?:telegram|tg):)?(?:group:)?(-?\d{1,19})(?::(?:topic:)?(\d{1,9}))?")
_SESSION = re.compile(r"telegram:(?:[\w-]+:)?(?:group|direct):(.+)")
_LIMITS = Limits()


class When(Part):
    kind: str
    expr: str = ""
    tz: str | None = None
    at: datetime | None = None
    at_ms: int = 0
    every_ms: int = 0
    anchor_ms: int = 0


class Payload(Part):
    kind: str
    text: str = ""
    message: str = ""


class Delivery(Part):
    mode: str = "announce"
    channel: str | None = None
    to: str | None = None
    thread_id: int | None = None


class Job(Part):
    id: str
    agent_id: str | None = None
    session_key: str | None = None
    schedule: When
    payload: Payload
    delivery: Delivery = Delivery()
    trigger: Any = None


class Unfit(Exception):
    """Its text says why."""


def carry_jobs(
    folder: Path, draft: Draft, zone: str, workers: Mapping[str, str], is_admitted: Callable[[int], bool]
) -> None:
    """`workers` has PassTo's name for each of OpenClaw's agents."""
    carried, counts, room = dict[str, object](), Counter[int](), MAX_KB * 1000
    for raw in _stored(folder, draft):
        name = masked(str(raw.get("name") or raw.get("id")))
        try:
            job = Job.model_validate(raw)
            fitted = _fitted(job, zone, workers)
            entry = fitted.model_dump(mode="json", exclude_defaults=True)
            if not is_admitted(fitted.chat):
                raise Unfit(f"chat {fitted.chat} is not admitted.")
            if counts[fitted.chat] >= _LIMITS.schedules:
                raise Unfit(f"a chat may have {_LIMITS.schedules} schedules.")
            if (size := len(_written({job.id: entry}).encode())) > room:
                raise Unfit(f"the jobs may have {MAX_KB} KB in all.")
        except ValidationError as error:
            fault = ".".join(map(str, error.errors()[0]["loc"]))
            draft.left_behind.append(f"The cron job {name}: its {fault} is missing or not understood.")
        except Unfit as why:
            draft.left_behind.append(f"The cron job {name}: {why}")
        else:
            carried[job.id], room = entry, room - size
            counts[fitted.chat] += 1
            timing = fitted.schedule.timing
            draft.schedules.append(f"{name}: in chat {fitted.chat}, {timing.cron or 'once'} ({timing.zone})")
    if carried:
        draft.files[imports.FILE] = _written(carried)


def _written(entries: Mapping[str, object]) -> str:
    return json.dumps(entries, ensure_ascii=False, indent=2) + "\n"


def _stored(folder: Path, draft: Draft) -> list[dict[str, Any]]:
    """They were in a file until 2026.6.1, and have been in a database since."""
    path = folder / "cron/jobs.json"
    try:
        if text := Sources().read(path):
            jobs = json5.loads(text)["jobs"]
        elif (path := folder / "state/openclaw.sqlite").is_file():
            with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
                rows = database.execute("SELECT job_json FROM cron_jobs ORDER BY sort_order")
                jobs = [json.loads(row[0]) for row in rows]
        else:
            jobs = []
        return [dict(job) for job in jobs]
    except (Unreadable, sqlite3.Error, ValueError, LookupError, TypeError, RecursionError):
        draft.left_behind.append(f"The cron jobs: {path} cannot be read. Set them again with /schedule.")
        return []


def _fitted(job: Job, zone: str, workers: Mapping[str, str]) -> Import:
    procedure = {"agentTurn": "relay", "systemEvent": "reminder"}.get(job.payload.kind)
    if procedure is None or job.trigger:
        raise Unfit(f"it runs a {'trigger script' if procedure else masked(job.payload.kind)}, not words.")
    text = (job.payload.message or job.payload.text).strip()
    if not 0 < units(text) <= (most := _LIMITS.request_length if procedure == "relay" else LONGEST_REMINDER):
        raise Unfit(f"its text must have 1 to {most:,} characters.")
    chat, topic = _target(job)
    schedule = Schedule(
        topic=topic,
        language=language_of(text, scripts()),
        timing=_timing(job.schedule, zone),
        procedure=procedure,
        text=text,
        to=workers.get(job.agent_id or ""),
    )
    return Import(chat=chat, schedule=schedule)


def _target(job: Job) -> tuple[int, int | None]:
    """Where it announces, else the chat of the session that it was made in."""
    delivery, session = job.delivery, _SESSION.search(job.session_key or "")
    is_ours = delivery.mode == "announce" and delivery.channel in (None, "last", "telegram")
    if not (is_ours and (found := _TARGET.fullmatch(delivery.to or (session[1] if session else "")))):
        raise Unfit("it posts to no Telegram chat that is named by its id.")
    topic = int(found[2] or delivery.thread_id or GENERAL)
    return int(found[1]), None if topic == GENERAL else topic


def _timing(when: When, zone: str) -> Timing:
    now = time.time()
    try:
        match when.kind:
            case "cron":
                fields = when.expr.split()
                line = " ".join(fields[1:] if len(fields) == 6 and fields[0].isdecimal() else fields)
                timing = Timing.read("cron", line, now, _zone(when.tz or zone))
            case "every":
                timing = Timing.read(
                    "cron", _as_cron(when.every_ms / 1000, when.anchor_ms / 1000), now, "UTC"
                )
            case "at":
                at = (
                    when.at.replace(tzinfo=when.at.tzinfo or UTC).timestamp()
                    if when.at
                    else when.at_ms / 1000
                )
                if at <= now:
                    raise Unfit("its time has passed.")
                timing = Timing.read("in", f"{at - now:.0f}s", now, zone).but(at=at)
            case _:
                raise Unfit(f"it starts on {masked(when.kind)}, not at a time.")
        timing.check_interval(_LIMITS.schedule_interval, now)
    except Mistimed as mistimed:
        raise Unfit(mistimed.phrase.said(words_in(ENGLISH))) from None
    return timing


def _zone(name: str) -> str:
    try:
        return TypeAdapter[str](TimeZone).validate_python(name)
    except ValidationError:
        raise Unfit(f"{masked(name)} is no time zone.") from None


def _as_cron(every: float, anchor: float) -> str:
    """In UTC, whose days are all of one length."""
    days, rest = divmod(int(anchor), DAY)
    hour, minute = rest // HOUR, rest % HOUR // MINUTE
    if every == 7 * DAY:
        return f"{minute} {hour} * * {(days + 4) % 7}"  # 1970 began on a Thursday
    if every == DAY:
        return f"{minute} {hour} * * *"
    if every >= HOUR and not every % HOUR and not DAY % every:
        return f"{minute} {hour % int(every // HOUR)}-23/{every // HOUR:.0f} * * *"
    if every >= MINUTE and not every % MINUTE and not HOUR % every:
        return f"{minute % int(every // MINUTE)}-59/{every // MINUTE:.0f} * * * *"
    raise Unfit("no cron line has its interval. Set it again with /schedule.")
