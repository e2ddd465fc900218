"""/learn and /memory."""

import re

from config.runtime.industries import industry_of
from config.runtime.wording import vocabulary_of
from protocol.card import File
from protocol.citation import Layer, Scope
from protocol.grammar import Command, Verb
from protocol.grammar.text import fold
from protocol.memory import cards
from protocol.memory.learning import LEARN
from protocol.memory.recall import project
from protocol.memory.rules import Cost, Lesson, Source
from protocol.text import bold, lines
from protocol.wording import day_of
from router.context import EngineTool
from router.desk.message import Message, Refusal
from router.desk.recall import industry_for
from router.feature import Feature
from router.features.memory.errands import ERRANDS
from router.features.memory.lessons import remember, teach
from router.features.seats import seat_named, seats_of

_LISTED = 10
_INDUSTRY = 3  # words of its name; more are a sentence that starts with “Industry”
_HEAD = re.compile(r"\s*([^:：\n]{1,60})[:：](.*)", re.DOTALL)


def _learn(message: Message, command: Command) -> None:
    lesson = Lesson(text=command.text, source=Source.PREFERENCE, cost=Cost.LOW)
    if thread := message.thread:
        lesson = lesson.but(source=Source.CORRECTION, cost=Cost.MID, origin=thread.task)
    teach(message, _with_head(message, lesson))


def _show(message: Message, command: Command) -> None:
    cx, words, wanted = message.cx, message.words, fold(command.text).split()
    rules = cx.store.memory.rules(message.chat)
    if not rules:
        raise Refusal("memory.refusal.none")
    if " ".join(wanted) in vocabulary_of()["export"]:
        zone = cx.zone_of(message.chat)
        content = cards.markdown(rules, cx.now, zone, words)
        file = File(name=f"memory-{day_of(cx.now, zone)}.md", content=content.encode())
        message.answer(words("memory.exported", count=len(rules)), file=file)
        return
    rules = [rule for rule in rules if all(word in fold(f"{rule.id} {rule.text}") for word in wanted)]
    if not rules:
        raise Refusal("memory.refusal.no_rule")
    listed = cards.in_order(rules, cx.now)[:_LISTED]
    message.answer(
        lines(
            bold(words("memory.heading")),
            *(f"{rule.id} · {cards.state(rule, cx.now, words)} · {rule.text}" for rule in listed),
            cards.sources(rules[0], words) if len(rules) == 1 else "",
            words("status.more", count=len(rules) - _LISTED) if len(rules) > _LISTED else "",
            words("memory.how"),
        )
    )


def _with_head(message: Message, lesson: Lesson) -> Lesson:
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
                read = read.but(scope=project(message.said.topic))
            case "general":
                read = read.but(
                    scope=Scope(layer=Layer.GENERAL, of=industry_for(message.cx, message.chat, ""))
                )
            case "industry" if 0 < len(name) <= _INDUSTRY:
                read = read.but(industry=industry_of(" ".join(name)))
            case "seat" if name:
                read = read.but(scope=Scope(layer=Layer.SEAT, of=_known_seat(message, " ".join(name))))
            case _:
                return lesson
    return read


def _parts(head: str) -> list[tuple[str, list[str]]]:
    """What each word means, with the name that follows it. A name runs to the next word of ours."""
    parts: list[tuple[str, list[str]]] = []
    for word in re.split(r"[\s,，]+", fold(head).strip()):
        meaning = vocabulary_of().meanings("lesson").get(word, "")
        if parts and parts[-1][0] in ("industry", "seat") and not (meaning and parts[-1][1]):
            parts[-1][1].append(word)
        else:
            parts.append((meaning, []))
    return parts


def _known_seat(message: Message, typed: str) -> str:
    seats = seats_of(message.cx, message.chat)
    labels = {name: seat.translations.get(message.language, seat.label) for name, seat in seats.items()}
    return seat_named(message.cx, typed, labels)


FEATURE = Feature(
    kinds=[LEARN],
    commands={Verb("learn", "memory"): _learn, Verb("memory", "memory"): _show},
    errands=ERRANDS,
    tools={"remember": EngineTool("history", remember)},
)
