"""What a new schedule must pass, whether it was typed as a command or proposed by an agent."""

from config.runtime.wording import vocabulary_of
from protocol.grammar import Mistake, Parameters, Request
from protocol.grammar.parser import Grammar
from protocol.schedules.schedule import LONGEST_REMINDER, Schedule
from protocol.schedules.timing import Timing
from protocol.text import units
from router.context import Context
from router.desk.message import Refusal
from router.features.schedules.runs import opening
from router.starting import Origin


def drafted(cx: Context, origin: Origin, procedure: str, way: str, when: str, text: str) -> Schedule:
    """Raises Mistimed."""
    timing = Timing.read(way, when, origin.at, cx.zone_of(origin.chat))
    timing.check_interval(cx.config.limits.schedule_interval, origin.at)
    return Schedule(
        topic=origin.topic,
        language=origin.language,
        author=origin.requester,
        timing=timing,
        procedure=procedure,
        text=text,
        due=timing.next_after(origin.at),
    )


def as_asked(cx: Context, schedule: Schedule, parameters: Parameters) -> Schedule:
    """Its words are read as if they followed the Router's mention: a request, or a call for a meeting."""
    grammar = Grammar(cx.abilities.verbs, vocabulary_of())
    meaning = grammar.parse(f"{cx.mention} {schedule.text}", cx.team) or Request(schedule.text)
    if isinstance(meaning, Mistake):
        raise Refusal(f"mistake.{meaning.kind}", word=meaning.word, hint=meaning.hint)
    if isinstance(meaning, Request):
        schedule = schedule.but(to=meaning.agent)
    elif meaning.verb in cx.abilities.openers:
        schedule = schedule.but(procedure=meaning.verb)
    else:
        raise Refusal("schedule.refusal.no_such_work", command=f"/{meaning.verb}")
    if parameters.task or meaning.parameters.task:
        raise Refusal("schedule.refusal.new_tasks_only")
    return schedule.but(
        text=meaning.text,
        deadline=parameters.deadline,
        budget=parameters.budget,
        deliverable=parameters.deliverable,
    )


def check(cx: Context, origin: Origin, schedule: Schedule) -> None:
    """What would stop its first run is refused now."""
    if cx.store.schedules.count(origin.chat) >= (most := cx.config.limits.schedules):
        raise Refusal("schedule.refusal.too_many", count=most)
    if not (schedule.text or (schedule.quoted and schedule.procedure != "relay")):
        raise Refusal("schedule.refusal.no_words" if schedule.is_reminder else "schedule.refusal.no_work")
    if schedule.is_reminder and units(schedule.text) > LONGEST_REMINDER:
        raise Refusal("schedule.refusal.too_long", length=units(schedule.text), most=LONGEST_REMINDER)
    opening(cx, origin, schedule)
