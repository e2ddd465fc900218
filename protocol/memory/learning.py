"""A lesson is compared with the rules nearest to it, adds up, and goes to an operator when it is due."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import Annotated

from pydantic import BeforeValidator

from protocol.asking import ask, schema_of
from protocol.failure import Failure
from protocol.memory import cards
from protocol.memory.likeness import seem_opposed
from protocol.memory.operators import Matter, saying
from protocol.memory.privacy import Private
from protocol.memory.rules import ALWAYS, Citation, Lesson, Rule, Scope, Source, Standing
from protocol.record import Record
from protocol.steps import Errand, Procedure, Status, Think, Wait
from protocol.units import MINUTE

_COMPARISONS = 3  # a lesson is compared again where a near rule came in meanwhile
_CUES, _CUE_LENGTH = 16, 24

Listed = Annotated[tuple[str, ...], BeforeValidator(lambda value: value or ())]


class Learning(Matter):
    lesson: Lesson
    suggested_in: str = ""  # another task


class Comparison(Record):
    """A model's answer."""

    private: Private | None = None
    same_as: Listed
    contradicts: Listed
    cues: Listed = ()
    everywhere: bool = False


class Near(Record):
    """Gives the Neighbours of a lesson."""

    lesson: Lesson


class Neighbours(Record):
    rules: tuple[Citation, ...] = ()


class Note(Record):
    """Adds the lesson to the rule that it repeats, or as a new one. Gives Noted."""

    lesson: Lesson
    comparison: Comparison


class Settle(Record):
    """Gives Noted. A rule is not confirmed while it has an opponent that no operator has ruled on."""

    rule: str
    standing: Standing
    by: str = ""
    scope: Scope | None = None
    overrules: tuple[str, ...] = ()
    yields_to: tuple[str, ...] = ()  # these enter the constitution
    agrees_with: tuple[str, ...] = ()


class Noted(Record):
    rule: Rule | None = None  # None where it was forgotten meanwhile
    opponents: tuple[Citation, ...] = ()  # the rules in force that it contradicts


class Unsay(Record):
    """Empties this task's journal up to its last opening, and drops its files. Gives an empty Noted."""


class Retract(Record):
    """Takes an outcome's lesson out of its decision and of the task that recorded it. Gives Retracted."""

    decision: str
    task: str


class Retracted(Record):
    again_at: float | None = None  # where that task is at work, and needs its journal


def learn(matter: Learning) -> Procedure[Learning | None]:
    if not matter.lesson.text:
        yield from Errand("unsay", Unsay(), Noted)
        return None
    comparison, unjudged = yield from _compare(matter)
    if comparison.private:
        if matter.lesson.source is Source.OUTCOME:
            yield from _retract(Retract(decision=matter.lesson.origin, task=matter.suggested_in))
        yield from matter.tell("refused", partial(cards.refusal, comparison.private))
        return matter.but(lesson=matter.lesson.but(text=""))

    noted = yield from Errand("note", Note(lesson=matter.lesson, comparison=comparison), Noted)
    turn = 0
    while (rule := noted.rule) and rule.standing is Standing.WAITING and rule.asked_in == matter.task:
        name, turn = f"ask/{turn}", turn + 1
        if noted.opponents:
            settle = yield from _resolve(matter, name, rule, noted.opponents)
        else:
            settle = yield from _confirm(matter, name, rule, unjudged)
        noted = yield from Errand(f"{name}/settle", settle, Noted)
    yield from matter.tell("result", partial(cards.result, rule) if rule else saying("gone"))
    return None


def _retract(retract: Retract) -> Procedure[None]:
    for n in count():
        if (again_at := (yield from Errand(f"retract/{n}", retract, Retracted)).again_at) is None:
            return
        yield from Wait(f"retract/{n}/pause", Status.RUNNING, until=again_at + min(n, MINUTE))


def _compare(matter: Learning) -> Procedure[tuple[Comparison, tuple[Citation, ...] | None]]:
    """Where no model could judge, it also returns the neighbours, for the operator to look at."""
    lesson, terms = matter.lesson, matter.call.terms
    near = (yield from Errand("near", Near(lesson=lesson), Neighbours)).rules
    budget = terms.budget
    for n in range(_COMPARISONS):
        think = Think(
            f"compare/{n}",
            terms.team.router.name,
            "memory/compare",
            _Question(lesson=lesson, rules=near),
            schema=schema_of(Comparison),
            deadline=matter.call.at + terms.deadline,
            budget=budget,
        )
        asked = yield from ask(think, Comparison)
        budget -= asked.spend
        # The model's cues reach rules that share no word with the lesson, such as those in another language.
        cues = () if isinstance(asked.outcome, Failure) else _trimmed(asked.outcome.cues)
        wider = lesson.but(text=" ".join((lesson.text, *cues)))
        shown, near = near, (yield from Errand(f"near/{n}", Near(lesson=wider), Neighbours)).rules
        if isinstance(asked.outcome, Failure):
            opposed = tuple(rule.id for rule in near if seem_opposed(rule.text, lesson.text))
            return Comparison(same_as=(), contradicts=opposed), near
        comparison = asked.outcome.but(
            cues=cues,
            same_as=_among(asked.outcome.same_as, shown),
            contradicts=_among(asked.outcome.contradicts, shown),
        )
        near = tuple(dict.fromkeys((*shown, *near)))
        if comparison.private or near == shown:
            break
    return comparison, None


class _Question(Record):
    lesson: Lesson
    rules: tuple[Citation, ...]


def _trimmed(cues: Sequence[str]) -> tuple[str, ...]:
    return tuple(cue[:_CUE_LENGTH] for cue in cues[:_CUES])


def _among(named: Sequence[str], shown: Sequence[Citation]) -> tuple[str, ...]:
    return tuple(rule.id for rule in shown if any(rule.id in name.upper() for name in named))


def _confirm(
    matter: Learning, name: str, rule: Rule, unjudged: tuple[Citation, ...] | None
) -> Procedure[Settle]:
    choices = ("confirm", "decline") if rule.scope else ("always", "industry", "decline")
    ruling = yield from matter.put(name, partial(cards.proposal, rule, unjudged), choices)
    if ruling is None:
        return Settle(rule=rule.id, standing=Standing.CANDIDATE)
    if ruling.choice == "decline":
        return Settle(rule=rule.id, standing=Standing.DECLINED, by=ruling.by.name)
    scope = ALWAYS if ruling.choice == "always" else rule.home
    return Settle(rule=rule.id, standing=Standing.CONFIRMED, by=ruling.by.name, scope=scope)


def _resolve(matter: Learning, name: str, rule: Rule, opponents: tuple[Citation, ...]) -> Procedure[Settle]:
    ruling = yield from matter.put(name, partial(cards.conflict, rule, opponents), ("new", "old", "both"))
    if ruling is None:
        return Settle(rule=rule.id, standing=Standing.CANDIDATE)
    settle = partial(Settle, rule=rule.id, by=ruling.by.name)
    others = tuple(each.id for each in opponents)
    if ruling.choice == "new":
        return settle(standing=Standing.CONFIRMED, scope=ALWAYS, overrules=others)
    if ruling.choice == "old":
        return settle(standing=Standing.OVERRULED, yields_to=others)
    is_due = rule.but(standing=Standing.CANDIDATE).is_due
    return settle(standing=Standing.WAITING if is_due else Standing.CANDIDATE, agrees_with=others)
