"""Rules in words. A rule's text is always shown whole, and as plain text."""

import re
from collections.abc import Iterable, Iterator, Sequence

from protocol.citation import Citation, Layer, Scope
from protocol.memory.privacy import Private
from protocol.memory.rules import ASKED_AT, Rule, Standing
from protocol.wording import Phrase, Words, day_of

_MARKUP = re.compile(r"[\\`*_\[\]<>&~|]")


def says(key: str, /, **values: object) -> Phrase:
    return Phrase.of(f"memory.{key}", **values)


def refusal(kind: Private) -> Phrase:
    return says("refusal.private", kind=says(f"private.{kind}"))


def proposal(rule: Rule, unjudged: Sequence[Citation] | None) -> Iterator[Phrase]:
    yield says("proposal", id=rule.id, text=rule.text, points=rule.points, sources=_mentions(rule))
    yield (
        says("for_scope", scope=scope(rule.scope))
        if rule.scope
        else says("for_industry", industry=rule.industry)
    )
    if rule.everywhere:
        yield says("everywhere")
    if unjudged is not None:
        yield from (says("unjudged"), *map(_cited, unjudged))


def conflict(rule: Rule, opponents: Sequence[Citation]) -> Iterator[Phrase]:
    yield says("conflict", id=rule.id, text=rule.text, sources=_mentions(rule))
    yield from map(_cited, opponents)
    if rule.everywhere:
        yield says("everywhere")


def result(rule: Rule) -> Phrase:
    return says(
        f"result.{'due' if rule.is_due else rule.standing}",
        id=rule.id,
        text=rule.text,
        points=rule.points,
        needed=ASKED_AT,
        scope=scope(rule.home),
        name=rule.decided_by,
        task=rule.asked_in,
        head=_head_of(rule.home),
    )


def _head_of(home: Scope) -> str:
    """The words before the colon with which /learn gives a rule of that scope all its points."""
    if home.layer in (Layer.PROJECT, Layer.GENERAL):
        return f"high {home.layer}"
    return "high" if home.of in ("", "general") else f"high {home.layer} {home.of}"


def scope(where: Scope) -> Phrase:
    layer = says(f"layer.{where.layer}")
    return says("scope", layer=layer, of=where.of) if where.of else layer


def sources(rule: Rule, words: Words) -> str:
    return ", ".join(each.said(words) for each in _mentions(rule))


def _cited(rule: Citation) -> Phrase:
    return says("cited", id=rule.id, scope=scope(rule.scope), text=rule.text)


def _mentions(rule: Rule) -> tuple[Phrase, ...]:
    return tuple(
        says(
            "mention_in" if each.origin else "mention",
            source=says(f"source.{each.source}"),
            origin=each.origin,
            cost=each.cost.value,
        )
        for each in rule.mentions
    )


def state(rule: Rule, now: float, words: Words) -> str:
    """Its layer while it holds, else why it does not."""
    if rule.holds(now):
        return scope(rule.home).said(words)
    standing = "faded" if now >= rule.fades_at else rule.standing
    return words(f"memory.standing.{standing}", points=rule.points, needed=ASKED_AT, task=rule.asked_in)


def in_order(rules: Iterable[Rule], now: float) -> list[Rule]:
    """Those that wait for an operator, those in force by precedence, then the rest."""

    def place(rule: Rule) -> int:
        if rule.standing is Standing.WAITING:
            return -1
        return rule.home.layer.rank if rule.holds(now) else len(Layer) + (now >= rule.fades_at)

    return sorted(rules, key=place)


def markdown(rules: Iterable[Rule], now: float, timezone: str, words: Words) -> str:
    sections: dict[str, list[str]] = {}
    for rule in in_order(rules, now):
        heading = scope(rule.home).said(words) if rule.holds(now) else words("memory.not_in_force")
        notes = [sources(rule, words), rule.decided_by]
        if not rule.holds(now):
            notes.insert(0, state(rule, now, words))
        elif rule.scope and rule.scope.layer is not Layer.CONSTITUTION:
            notes.append(words("memory.until", day=day_of(rule.fades_at, timezone)))
        row = f"{rule.text} ({'; '.join(filter(None, notes))})"
        sections.setdefault(heading, []).append(f"- **{rule.id}** " + _MARKUP.sub(r"\\\g<0>", row))
    parts = (f"## {heading}\n\n" + "\n".join(rows) for heading, rows in sections.items())
    return "\n\n".join((f"# {words('memory.heading')}", *parts)) + "\n"
