"""/learn and /memory, and the way by which any lesson is suggested."""

import re
import unicodedata
from functools import partial

from config.industries import industry_of
from config.secrets import HIDDEN, scrub
from config.wording import words_in
from protocol.card import File
from protocol.foreign import one_line
from protocol.grammar import Command, Parameters
from protocol.grammar.text import fold
from protocol.grammar.words import LESSON_WORDS
from protocol.mail import Letter, Wish
from protocol.memory import cards
from protocol.memory.learning import Learning
from protocol.memory.likeness import terms
from protocol.memory.privacy import Private, private_in
from protocol.memory.recall import project
from protocol.memory.rules import LONGEST, Cost, Layer, Lesson, Scope, Source
from protocol.task import Task
from protocol.text import bold, lines
from protocol.wording import Words, day_of
from router.context import Context
from router.desk import requests
from router.desk.visit import Refusal, Visit
from router.ledger.commands import seat_named
from router.meetings.councils import seats_of
from router.memory.recall import industry_for

MOST = 5000  # rules in one group
_LISTED = 10
_INDUSTRY = 3  # words of its name; more are a sentence that starts with “Industry”
_TITLE = "/learn"  # the text may yet be refused as private, so it stays out of the task's record
_HEAD = re.compile(r"\s*([^:：\n]{1,60})[:：](.*)", re.DOTALL)


def learn(visit: Visit, command: Command) -> None:
    cx, thread = visit.cx, visit.thread
    lesson = Lesson(text=command.text, source=Source.PREFERENCE, cost=Cost.LOW)
    if thread:
        lesson = lesson.but(source=Source.CORRECTION, cost=Cost.MID, origin=thread.task)
    lesson = _checked(cx, _with_head(visit, lesson), visit.words)
    if cx.store.memory.count(visit.chat) >= MOST:
        raise Refusal("memory.refusal.full", most=MOST)
    lesson = lesson.but(industry=lesson.industry or industry_for(cx, visit.chat, ""))
    requests.start(visit, "learn", _TITLE, partial(_opening, wordless(visit), lesson))


def suggest(cx: Context, source: Task | Visit, lesson: Lesson) -> str | None:
    """Starts the task that weighs a lesson. None where the lesson cannot be a rule, or there is no room."""
    if cx.store.memory.count(source.chat) >= MOST:
        return None
    lesson = lesson.but(industry=lesson.industry or industry_for(cx, source.chat, ""))
    try:
        lesson = _checked(cx, lesson, words_in(source.language))
        if isinstance(source, Visit):
            return requests.start(source, "learn", _TITLE, partial(_opening, wordless(source), lesson)).id
    except Refusal:
        return None
    call = Letter(
        wish=Wish.REPLY, sender=source.requester, at=cx.now, terms=cx.terms(source.chat, source.language)
    )
    opening = partial(_opening, call, lesson, suggested_in=source.id)
    return requests.start_beside(cx, source, "learn", _TITLE, opening, with_files=False).id


def wordless(visit: Visit) -> Letter:
    """Who asked, where and on what terms, with none of the talk around it."""
    return visit.letter(Wish.CHOICE, Parameters(), visit.language)


def show(visit: Visit, command: Command) -> None:
    cx, words, wanted = visit.cx, visit.words, fold(command.text).split()
    rules = cx.store.memory.rules(visit.chat)
    if not rules:
        raise Refusal("memory.refusal.none")
    exports = wanted in (["export"], ["导出"])
    if not exports:
        rules = [rule for rule in rules if all(word in fold(f"{rule.id} {rule.text}") for word in wanted)]
    if not rules:
        raise Refusal("memory.refusal.no_rule")
    if exports:
        content = cards.markdown(rules, cx.now, cx.config.timezone, words)
        file = File(name=f"memory-{day_of(cx.now, cx.config.timezone)}.md", content=content.encode())
        visit.answer(words("memory.exported", count=len(rules)), file=file)
        return
    listed = cards.in_order(rules, cx.now)[:_LISTED]
    visit.answer(
        lines(
            bold(words("memory.heading")),
            *(f"{rule.id} · {cards.state(rule, cx.now, words)} · {rule.text}" for rule in listed),
            cards.sources(rules[0], words) if len(rules) == 1 else "",
            words("status.more", count=len(rules) - _LISTED) if len(rules) > _LISTED else "",
            words("memory.how"),
        )
    )


def _opening(call: Letter, lesson: Lesson, task: str, suggested_in: str = "") -> Learning:
    return Learning(task=task, call=call, lesson=lesson, suggested_in=suggested_in)


def _checked(cx: Context, lesson: Lesson, words: Words) -> Lesson:
    """Its text is made one line in which nothing can hide, so that an operator sees all that a model will."""
    seen = "".join(
        char for char in " ".join(lesson.text.split()) if char.isprintable() and not _is_a_selector(char)
    )
    if len(seen) > LONGEST:
        raise Refusal("memory.refusal.too_long", length=len(seen), most=LONGEST)
    if kind := Private.SECRET if HIDDEN in scrub(cx.config, seen) else private_in(seen):
        raise Refusal("memory.refusal.private", kind=words(f"memory.private.{kind}"))
    if not terms(seen):
        raise Refusal("memory.refusal.empty")
    return lesson.but(text=one_line(seen, 2 * LONGEST))


def _is_a_selector(char: str) -> bool:
    return "VARIATION SELECTOR" in unicodedata.name(char, "")


def _with_head(visit: Visit, lesson: Lesson) -> Lesson:
    """Reads `high seat cro: …`. Where a word before the colon is none of ours, it is all the rule's text."""
    if (head := _HEAD.fullmatch(lesson.text)) is None:
        return lesson
    read = lesson.but(text=head[2])
    for meaning, name in _parts(head[1]):
        match meaning:
            case "low" | "mid" | "high":
                read = read.but(cost=Cost[meaning.upper()])
            case "correction" | "preference":
                read = read.but(source=Source(meaning))
            case "project":
                read = read.but(scope=project(visit.said.topic))
            case "general":
                read = read.but(scope=Scope(layer=Layer.GENERAL, of=industry_for(visit.cx, visit.chat, "")))
            case "industry" if 0 < len(name) <= _INDUSTRY:
                read = read.but(industry=industry_of(" ".join(name)))
            case "seat" if name:
                read = read.but(scope=Scope(layer=Layer.SEAT, of=_known_seat(visit, " ".join(name))))
            case _:
                return lesson
    return read


def _parts(head: str) -> list[tuple[str, list[str]]]:
    """What each word means, with the name that follows it. A name runs to the next word of ours."""
    parts: list[tuple[str, list[str]]] = []
    for word in re.split(r"[\s,，]+", fold(head).strip()):
        meaning = next((key for key, known in LESSON_WORDS.items() if word in known), "")
        if parts and parts[-1][0] in ("industry", "seat") and not (meaning and parts[-1][1]):
            parts[-1][1].append(word)
        else:
            parts.append((meaning, []))
    return parts


def _known_seat(visit: Visit, typed: str) -> str:
    seats = seats_of(visit.cx, visit.chat)
    return seat_named(
        typed, {name: seat.translations.get(visit.language, seat.label) for name, seat in seats.items()}
    )
