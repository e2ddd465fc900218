"""/remind and /schedule."""

import re
from collections import defaultdict

from config.runtime import policy
from config.runtime.wording import vocabulary_of
from protocol.card import MESSAGE_LENGTH, File
from protocol.chat import Chat
from protocol.grammar import Command, Parameters, Verb
from protocol.grammar.text import fold, squeezed
from protocol.mail import Remark
from protocol.schedules import pages
from protocol.schedules.flags import take_time
from protocol.schedules.proposal import PROPOSAL, SetSchedule
from protocol.schedules.reminder import REMINDER
from protocol.schedules.schedule import Schedule
from protocol.schedules.timing import Mistimed
from protocol.text import bold, lines
from protocol.wording import Phrase
from router.context import Context
from router.desk.message import Message, Refusal, digest
from router.feature import Feature
from router.features.schedules import proposals, runs, setting
from store.chats import Thread

_STEERING = re.compile(r"(?P<word>[^\W\d]*?) ?(?:#?s?(?P<number>\d{1,9}))?[.。!]?")
_SHOWN = 300  # characters of its words in a confirmation


def _obey(message: Message, command: Command) -> None:
    steering = _STEERING.fullmatch(squeezed(command.text)[:40])
    acts = vocabulary_of().meanings("schedule") | {"": "list"}
    if not (steering and (act := acts.get(steering["word"]))):
        _set(message, command)
    elif steering["number"]:
        _steer(message, act, f"S{int(steering['number'])}")
    elif act == "list":
        _list(message)
    else:
        raise Refusal("schedule.refusal.which", command=f"/{command.verb} {act}")


def _set(message: Message, command: Command) -> None:
    cx, said, is_reminder = message.cx, message.said, command.verb == "remind"
    try:
        way, when, text = take_time(command.text)
        schedule = setting.drafted(
            cx, message.origin, "reminder" if is_reminder else "relay", way, when, text
        )
    except Mistimed as mistimed:
        raise _refusal_of(mistimed, command) from None
    to = said.reply_to
    quoted = Remark(by=to.author.name, text=to.excerpt or to.text) if to and to.text else None
    if is_reminder:
        if command.parameters != Parameters():
            raise Refusal("schedule.refusal.only_words")
        schedule = schedule.but(text=text or (quoted.text if quoted else ""), place=said.place)
    elif said.attachment or (to and to.attachment):
        raise Refusal("schedule.refusal.no_files")
    else:
        quoted = quoted if policy.group(cx.config, message.chat).context else None
        schedule = setting.as_asked(cx, schedule.but(quoted=quoted), command.parameters)
    setting.check(cx, message.origin, schedule)
    [schedule] = cx.store.schedules.add(cx.tx, message.chat, schedule)
    thread = Thread(schedule=schedule.id, digest=digest(said.text))
    cx.store.chats.tie(cx.tx, said.place, thread, cx.config.limits.retention)
    _show(message, schedule, Phrase.of("schedule.how_to_delete", id=schedule.id))


def _refusal_of(mistimed: Mistimed, command: Command) -> Refusal:
    """`/schedule delete S2 S3` lacks no time."""
    act = vocabulary_of().meanings("schedule").get(fold(command.text).strip().partition(" ")[0])
    if mistimed.key == "missing" and act:
        return Refusal("schedule.refusal.which", command=f"/{command.verb} {act}")
    return Refusal(mistimed.phrase.key, **mistimed.phrase.values)


def _steer(message: Message, act: str, schedule_id: str) -> None:
    cx, chat, sender = message.cx, message.chat, message.said.sender
    if (schedule := cx.store.schedules.get(chat, schedule_id)) is None:
        raise Refusal("schedule.refusal.unknown", id=schedule_id)
    if act == "list":
        last = [Phrase.of("schedule.last_run", task=schedule.task)] if schedule.task else []
        _show(message, schedule, *last, width=MESSAGE_LENGTH // 2)
        return
    if not (message.from_operator or (schedule.author and schedule.author.id == sender.id)):
        raise Refusal("schedule.refusal.not_yours", id=schedule.id)
    schedule = runs.reckoned(cx, chat, schedule.but(author=schedule.author or sender))
    if act == "delete":
        cx.store.schedules.delete(cx.tx, chat, schedule)
        message.answer(message.words("schedule.deleted", id=schedule.id))
    elif act == "run":
        if runs.at_work(cx, schedule):
            raise Refusal("schedule.at_work", task=schedule.task)
        runs.run(cx, chat, schedule)
    else:
        if act == "pause":
            schedule = schedule.but(due=None)
        elif schedule.due is None:
            schedule = schedule.started(cx.now)
        cx.store.schedules.save(cx.tx, chat, schedule)
        _show(message, schedule)


def _show(message: Message, schedule: Schedule, *more: Phrase, width: int = _SHOWN) -> None:
    card = (*pages.card(schedule, message.cx.zone_of(message.chat)), *more)
    message.answer(lines(*(line.said(message.words, width) for line in card)))


def _list(message: Message) -> None:
    cx, words, zone = message.cx, message.words, message.cx.zone_of(message.chat)
    schedules = pages.soonest_first(cx.store.schedules.every(message.chat))
    if not schedules:
        message.answer(lines(words("schedule.none"), words("help.schedules")))
        return
    rows = (pages.row(schedule, zone, words) for schedule in schedules)
    text = lines(bold(words("schedule.heading", zone=zone)), *rows, words("schedule.how"))
    whole = File(name="schedules.txt", content=text.plain.encode())
    message.answer(text, file=whole if len(cx.signed(text)) > MESSAGE_LENGTH else None)


def _take_imports(cx: Context) -> None:
    """Each once, and paused."""
    if not (imports := cx.config.library.imports):
        return
    by_chat = defaultdict[Chat, list[Schedule]](list)
    for each in (imports[name] for name in cx.store.schedules.first_imports(cx.tx, list(imports))):
        by_chat[cx.store.chats.find(each.chat)].append(each.schedule.but(due=None, author=None))
    for chat, schedules in by_chat.items():
        cx.store.schedules.add(cx.tx, chat, *schedules)


FEATURE = Feature(
    kinds=[REMINDER, PROPOSAL],
    commands={Verb("remind", "schedules"): _obey, Verb("schedule", "schedules"): _obey},
    errands={SetSchedule: proposals.set_schedule},
    tools={"schedule": proposals.TOOL},
    on_tick=[_take_imports],
)
