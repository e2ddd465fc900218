"""The way by which any lesson is suggested: what code refuses, and the task that weighs the rest."""

from config.runtime.secret_shapes import HIDDEN
from config.runtime.secrets import scrub
from config.runtime.wording import words_in
from protocol.chat import Chat
from protocol.foreign import in_plain_sight
from protocol.memory.learning import LEARN, Learning
from protocol.memory.likeness import terms
from protocol.memory.privacy import Private, private_in
from protocol.memory.rules import LONGEST, Cost, Lesson, Source
from protocol.task import Task
from protocol.team import ENGLISH
from protocol.wording import Words
from router.context import Context
from router.desk.message import Message, Refusal
from router.desk.recall import industry_for
from router.starting import Origin
from router.tools import Calling, Unfit

MOST = 5000  # rules in one group
_TITLE = "/learn"  # until the text is noted, as it may yet be refused as private


def teach(message: Message, lesson: Lesson) -> None:
    """A member's own suggestion."""
    cx, lesson = message.cx, _plain(message.cx, message.chat, lesson)
    if refusal := _refusal(cx, message.chat, lesson.text, message.words):
        raise refusal
    message.start(LEARN, _TITLE, Learning(call=message.wordless(), lesson=lesson))


def suggest(cx: Context, source: Task, lesson: Lesson) -> None:
    """What a debate or an outcome taught. An outcome's is screened even where it can be no rule."""
    lesson = _plain(cx, source.chat, lesson)
    unfit = _unfit(cx, source.chat, lesson.text)
    if unfit == "empty" or (unfit and lesson.source is not Source.OUTCOME) or privacy_of(cx, lesson.text):
        return
    origin = Origin.after(cx, source)
    learning = Learning(call=origin.call(cx), lesson=lesson, suggested_in=source.id, unfit=unfit)
    origin.start(cx, LEARN, _TITLE, learning)


def remember(calling: Calling, rule: str) -> str:
    """A member asked for it in so many words, so it needs no further points."""
    cx, task = calling.cx, calling.task
    lesson = Lesson(text=rule, source=Source.PREFERENCE, cost=Cost.HIGH, origin=task.id)
    lesson = _plain(cx, task.chat, lesson)
    if refusal := _refusal(cx, task.chat, lesson.text, words_in(ENGLISH)):
        raise Unfit(refusal.phrase.said(words_in(ENGLISH)))
    learning = Learning(call=calling.call, lesson=lesson, suggested_in=task.id)
    chore = calling.origin.start(cx, LEARN, _TITLE, learning)
    return (
        f"Proposed in {chore.id}, which asks the operators and tells the group what comes of it. "
        "It is no rule until one of them confirms it, so say that, and not that you will remember."
    )


def privacy_of(cx: Context, text: str) -> Private | None:
    return Private.SECRET if HIDDEN in scrub(cx.config, text) else private_in(text)


def _plain(cx: Context, chat: Chat, lesson: Lesson) -> Lesson:
    return lesson.but(
        text=in_plain_sight(lesson.text), industry=lesson.industry or industry_for(cx, chat, "")
    )


def _refusal(cx: Context, chat: Chat, text: str, words: Words) -> Refusal | None:
    if kind := privacy_of(cx, text):
        return Refusal("memory.refusal.private", kind=words(f"memory.private.{kind}"))
    if unfit := _unfit(cx, chat, text):
        return Refusal(f"memory.refusal.{unfit}", length=len(text), most=MOST if unfit == "full" else LONGEST)
    return None


def _unfit(cx: Context, chat: Chat, text: str) -> str:
    """Why the text can be no rule."""
    if len(text) > LONGEST:
        return "too_long"
    if not terms(text):
        return "empty"
    return "full" if cx.store.memory.count(chat) >= MOST else ""
