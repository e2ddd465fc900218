"""A schedule's runs. Moving it on and opening its task are one transaction, so none is made twice or lost."""

from config.runtime import policy
from config.runtime.wording import words_in
from protocol.card import mention
from protocol.chat import Chat, Person
from protocol.core.kinds import State
from protocol.core.steps import Status
from protocol.grammar import Request
from protocol.ledger import pages as ledger_pages
from protocol.mail import Letter, Remark, Scheduled
from protocol.relay.case import Case
from protocol.schedules.pages import moment, next_times
from protocol.schedules.reminder import Reminder
from protocol.schedules.schedule import STRIKES, Schedule
from protocol.task import SPOILED, Task
from protocol.text import clip, lines
from protocol.wording import Phrase, day_of
from router.alerts import alert
from router.cases import case_of
from router.context import Context, Summons
from router.desk.message import Refusal, check_budget, check_capacity
from router.desk.recall import recall, seats_in
from router.desk.repositories import with_repository
from router.starting import Origin
from store.inbox import Due

_LATE = 10  # seconds
_RESULT = 8000  # characters of a run's result that the next one sees
_DECISIONS = 10  # the latest, among which a meeting's is looked for


def wake(cx: Context, event: Due) -> None:
    """At its time, and whenever its run comes to rest. One waking too many does nothing."""
    chat = cx.store.chats.find(event.chat)
    if (schedule := cx.store.schedules.get(chat, event.schedule)) is None:
        return
    schedule = _within_strikes(cx, chat, reckoned(cx, chat, schedule))
    if schedule.due is not None and schedule.due <= cx.now:
        _fall_due(cx, chat, schedule, schedule.due)
    else:
        cx.store.schedules.save(cx.tx, chat, schedule)


def give_up(cx: Context, event: Due) -> None:
    """For a waking that could not be handled, which took the schedule's timer with it."""
    chat = cx.store.chats.find(event.chat)
    if schedule := cx.store.schedules.get(chat, event.schedule):
        cx.store.schedules.save(cx.tx, chat, _paused(cx, chat, schedule, Phrase.of("schedule.broken")))


def reckoned(cx: Context, chat: Chat, schedule: Schedule) -> Schedule:
    """With what has come of its last run."""
    task = cx.store.tasks.get(schedule.task) if schedule.task else None
    if task is None or task.status is Status.RUNNING:
        return schedule
    if result := _result_of(cx, task):
        by = f"{task.id}, {day_of(task.created, cx.zone_of(chat))}"
        schedule = schedule.but(result=Remark(by=by, text=clip(result, _RESULT)))
    return schedule.ended_as(task.status)


def at_work(cx: Context, schedule: Schedule) -> bool:
    task = cx.store.tasks.get(schedule.task) if schedule.task else None
    return task is not None and task.status is Status.RUNNING


def run(cx: Context, chat: Chat, schedule: Schedule, late: Phrase | None = None) -> None:
    """On today's terms, as if its author asked now. Raises Refusal before anything is changed."""
    author = _admitted(cx, chat, schedule)
    origin = Origin(
        chat, schedule.topic, cx.language_in(chat, schedule.language), author, cx.now, schedule.id
    )
    state = opening(cx, origin, schedule, late)
    task = origin.start(cx, cx.abilities.kinds[schedule.procedure], schedule.title, state)
    if not schedule.is_reminder:
        said = Phrase.of("schedule.runs", id=schedule.id, name=author.name, title=task.title)
        cx.say_about(task, Phrase.of("schedule.and", first=said, second=late) if late else said)
    if schedule.timing.next_after(cx.now) is None:
        cx.store.schedules.delete(cx.tx, chat, schedule)
    else:
        cx.store.schedules.save(cx.tx, chat, schedule.but(task=task.id, ending=None))


def opening(cx: Context, origin: Origin, schedule: Schedule, late: Phrase | None = None) -> State:
    is_meeting = cx.abilities.kinds[schedule.procedure].is_meeting
    call = origin.call(cx, meeting=is_meeting).but(text=schedule.text.strip(), place=schedule.place)
    if schedule.is_reminder:
        return Reminder(schedule=schedule.id, call=call, late=late)
    call = _with_terms(cx, origin, schedule, call, meeting=is_meeting)
    if is_meeting:
        return cx.abilities.openers[schedule.procedure](Summons(cx, origin.chat, call, schedule.text))
    request = with_repository(cx, origin.chat, Request(call.text))
    return Case.opened_by(call.but(text=request.text, repository=request.parameters.repository))


def _fall_due(cx: Context, chat: Chat, schedule: Schedule, due: float) -> None:
    """Of missed runs, only the latest is made. An only run that cannot be made stays, paused."""
    zone, latest = cx.zone_of(chat), schedule.timing.latest(due, cx.now)
    schedule, when = schedule.but(due=schedule.timing.next_after(cx.now)), moment(latest, zone)
    late = Phrase.of("schedule.late", due=when) if cx.now - latest > _LATE else None
    if latest > due:
        late = Phrase.of("schedule.missed", due=when, since=moment(due, zone))
    if at_work(cx, schedule):
        why = Phrase.of("schedule.at_work", task=schedule.task)
    else:
        try:
            run(cx, chat, schedule, late)
            return
        except Refusal as refusal:
            cx.refuse("schedule.refused", chat, f"{schedule.id}: {refusal.reason}")
            schedule, why = schedule.but(failures=schedule.failures + 1), refusal.phrase
    _tell(cx, chat, schedule, Phrase.of("schedule.not_made", due=when, why=why))
    cx.store.schedules.save(cx.tx, chat, _within_strikes(cx, chat, schedule))


def _admitted(cx: Context, chat: Chat, schedule: Schedule) -> Person:
    config, author = cx.config, schedule.author
    if policy.closed(config, config.router, chat):
        raise Refusal("schedule.refusal.closed")
    if not (author and policy.allows(config, chat, author)):
        raise Refusal("schedule.refusal.not_allowed")
    if not schedule.is_reminder:
        check_capacity(cx, chat, author)
        if cx.store.spending.on(day_of(cx.now, config.timezone), chat).reaches(policy.daily_cap(config)):
            raise Refusal("schedule.refusal.daily_budget")
    return author


def _with_terms(cx: Context, origin: Origin, schedule: Schedule, call: Letter, *, meeting: bool) -> Letter:
    chat, about = origin.chat, f"{schedule.text}\n{schedule.quoted.text if schedule.quoted else ''}"
    check_budget(cx, origin.requester, schedule.budget, call.terms)
    return call.but(
        to=schedule.to,
        quoted=schedule.quoted,
        deadline=schedule.deadline,
        budget=schedule.budget,
        deliverable=schedule.deliverable,
        rules=recall(cx, chat, schedule.topic, about, seats=seats_in(cx, chat) if meeting else ()),
        scheduled=Scheduled(id=schedule.id, last=schedule.result),
    )


def _result_of(cx: Context, task: Task) -> str:
    if task.status not in (Status.FINISHED, Status.WAITING) or task.broken or task.version == SPOILED:
        return ""
    if task.is_relay:
        case = case_of(cx, task)
        said = (f"{note.by}: {note.text}" for note in case.history[1:][-3:])
        return "\n\n".join((*said, *list(case.work.values())[-1:]))
    latest = cx.store.ledger.latest(task.chat, _DECISIONS) if task.is_meeting else ()
    if (decision := next((each for each in latest if each.task == task.id), None)) is None:
        return ""
    parts = ledger_pages.parts(decision, words_in(task.language), cx.zone_of(task.chat))
    return "\n".join(f"{heading}: {'; '.join(items)}" for heading, items in parts)


def _within_strikes(cx: Context, chat: Chat, schedule: Schedule) -> Schedule:
    if schedule.failures < STRIKES or schedule.due is None:
        return schedule
    return _paused(cx, chat, schedule, Phrase.of("schedule.struck_out", count=STRIKES))


def _paused(cx: Context, chat: Chat, schedule: Schedule, why: Phrase) -> Schedule:
    _tell(cx, chat, schedule := schedule.but(due=None), why)
    return schedule


def _tell(cx: Context, chat: Chat, schedule: Schedule, said: Phrase) -> None:
    """The operators are told where the group cannot be."""
    language = cx.language_in(chat, schedule.language)
    words, is_closed = words_in(language), policy.closed(cx.config, cx.config.router, chat)
    if is_closed or schedule.ending is Status.PARKED:
        alert(cx, "schedule", id=schedule.id, chat=chat.id, what=said.said(words))
    if not is_closed:
        text = lines(
            f"{schedule.id} · {said.said(words)} " + (mention(schedule.author) if schedule.author else ""),
            next_times(schedule, cx.zone_of(chat)).said(words) if schedule.due is None else "",
        )
        cx.say(chat, language, text, topic=schedule.topic, rings=True)
