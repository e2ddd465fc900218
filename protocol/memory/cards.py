"""Rules in words. A rule's text is always shown whole, and as plain text."""

import re
from collections.abc import Iterable, Sequence

from protocol.memory.privacy import Private
from protocol.memory.rules import ASKED_AT, Citation, Layer, Rule, Scope, Standing
from protocol.wording import Words, day_of

_MARKUP = re.compile(r"[\\`*_\[\]<>&~|]")


def refusal(kind: Private, words: Words) -> str:
    return words("memory.refusal.private", kind=words(f"memory.private.{kind}"))


def proposal(rule: Rule, unjudged: Sequence[Citation] | None, words: Words) -> str:
    said = [
        words(
            "memory.proposal", id=rule.id, text=rule.text, points=rule.points, sources=sources(rule, words)
        ),
        words("memory.for_scope", scope=scope(rule.scope, words))
        if rule.scope
        else words("memory.for_industry", industry=rule.industry),
    ]
    if rule.everywhere:
        said.append(words("memory.everywhere"))
    if unjudged is not None:
        said += [words("memory.unjudged"), *(cited(each, words) for each in unjudged)]
    return "\n".join(said)


def conflict(rule: Rule, opponents: Sequence[Citation], words: Words) -> str:
    old = "\n".join(cited(each, words) for each in opponents)
    said = words("memory.conflict", id=rule.id, text=rule.text, sources=sources(rule, words), old=old)
    return f"{said}\n{words('memory.everywhere')}" if rule.everywhere else said


def result(rule: Rule, words: Words) -> str:
    return words(
        f"memory.result.{'due' if rule.is_due else rule.standing}",
        id=rule.id,
        text=rule.text,
        points=rule.points,
        needed=ASKED_AT,
        scope=scope(rule.home, words),
        name=rule.decided_by,
        task=rule.asked_in,
    )


def cited(rule: Citation, words: Words) -> str:
    return f"{rule.id} · {scope(rule.scope, words)} · {rule.text}"


def scope(where: Scope, words: Words) -> str:
    layer = words(f"memory.layer.{where.layer}")
    return f"{layer} ({where.of})" if where.of else layer


def sources(rule: Rule, words: Words) -> str:
    return ", ".join(
        f"{words(f'memory.source.{each.source}')} {each.origin}".strip() + f" +{each.cost:d}"
        for each in rule.mentions
    )


def state(rule: Rule, now: float, words: Words) -> str:
    """Its layer while it holds, else why it does not."""
    if rule.holds(now):
        return scope(rule.home, words)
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
        heading = scope(rule.home, words) if rule.holds(now) else words("memory.not_in_force")
        notes = [sources(rule, words), rule.decided_by]
        if not rule.holds(now):
            notes.insert(0, state(rule, now, words))
        elif rule.scope and rule.scope.layer is not Layer.CONSTITUTION:
            notes.append(words("memory.until", day=day_of(rule.fades_at, timezone)))
        row = f"{rule.text} ({'; '.join(filter(None, notes))})"
        sections.setdefault(heading, []).append(f"- **{rule.id}** " + _MARKUP.sub(r"\\\g<0>", row))
    parts = (f"## {heading}\n\n" + "\n".join(rows) for heading, rows in sections.items())
    return "\n\n".join((f"# {words('memory.heading')}", *parts)) + "\n"
