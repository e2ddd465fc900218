"""/learn and /memory."""

import re

from config.runtime.industries import industry_of
from protocol.card import File
from protocol.grammar import Command
from protocol.grammar.text import fold
from protocol.grammar.words import LESSON_WORDS
from protocol.memory import cards
from protocol.memory.recall import project
from protocol.memory.rules import Cost, Layer, Lesson, Scope, Source
from protocol.text import bold, lines
from protocol.wording import day_of
from router.desk import requests
from router.desk.visit import Refusal, Visit
from router.ledger.commands import seat_named
from router.meetings.councils import seats_of
from router.memory.lessons import teach
from router.memory.recall import industry_for

_LISTED = 10
_INDUSTRY = 3  # words of its name; more are a sentence that starts with “Industry”
_HEAD = re.compile(r"\s*([^:：\n]{1,60})[:：](.*)", re.DOTALL)


def learn(visit: Visit, command: Command) -> None:
    requests.check_length(visit, command.text)
    lesson = Lesson(text=command.text, source=Source.PREFERENCE, cost=Cost.LOW)
    if thread := visit.thread:
        lesson = lesson.but(source=Source.CORRECTION, cost=Cost.MID, origin=thread.task)
    teach(visit, _with_head(visit, lesson))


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
    labels = {name: seat.translations.get(visit.language, seat.label) for name, seat in seats.items()}
    return seat_named(visit.cx, typed, labels)
