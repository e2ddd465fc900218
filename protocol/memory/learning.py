"""A lesson is compared with the rules nearest to it, adds up, and goes to an operator when it is due."""

from collections.abc import Sequence
from functools import partial
from itertools import count

from protocol.citation import ALWAYS, Citation
from protocol.core.asking import ask
from protocol.core.chores import Chore, Unsay
from protocol.core.kinds import Kind
from protocol.core.steps import Done, Errand, Procedure, Status, Think, Wait
from protocol.failure import Failure
from protocol.memory import cards
from protocol.memory.cards import says
from protocol.memory.errands import Comparison, Near, Neighbours, Note, Noted, Retract, Retracted, Settle
from protocol.memory.likeness import seem_opposed
from protocol.memory.rules import LONGEST, Lesson, Rule, Source, Standing
from protocol.record import Fixed, Record
from protocol.units import MINUTE

_COMPARISONS = 3  # a lesson is compared again where a near rule came in meanwhile
_CUES, _CUE_LENGTH = 16, 24


class Learning(Chore):
    lesson: Lesson
    suggested_in: Fixed = ""  # another task
    unfit: Fixed = ""  # why an outcome's lesson can be no rule. The ledger keeps it, so it is still screened


def learn(chore: Learning) -> Procedure[Learning | None]:
    if not chore.lesson.text:
        yield from Errand("unsay", Unsay(), Done)
        return None
    comparison, unjudged = yield from _compare(chore)
    if comparison.private:
        if chore.lesson.source is Source.OUTCOME:
            yield from _retract(Retract(decision=chore.lesson.origin, task=chore.suggested_in))
        yield from chore.tell("refused", cards.refusal(comparison.private))
        return chore.but(lesson=chore.lesson.but(text=""))
    if chore.unfit:
        yield from chore.tell("result", says(f"unfit.{chore.unfit}", id=chore.lesson.origin, most=LONGEST))
        return None

    noted = yield from Errand("note", Note(lesson=chore.lesson, comparison=comparison), Noted)
    turn = 0
    while (rule := noted.rule) and rule.standing is Standing.WAITING and rule.asked_in == chore.task:
        name, turn = f"ask/{turn}", turn + 1
        if noted.opponents:
            settle = yield from _resolve(chore, name, rule, noted.opponents)
        else:
            settle = yield from _confirm(chore, name, rule, unjudged)
        noted = yield from Errand(f"{name}/settle", settle, Noted)
    yield from chore.tell("result", cards.result(rule) if rule else says("gone"))
    return None


def _retract(retract: Retract) -> Procedure[None]:
    for n in count():
        if (again_at := (yield from Errand(f"retract/{n}", retract, Retracted)).again_at) is None:
            return
        yield from Wait(f"retract/{n}/pause", Status.RUNNING, until=again_at + min(n, MINUTE))


def _compare(chore: Learning) -> Procedure[tuple[Comparison, tuple[Citation, ...] | None]]:
    """Where no model could judge, it also returns the neighbours, for the operator to look at."""
    lesson, terms = chore.lesson, chore.call.terms
    near = (yield from Errand("near", Near(lesson=lesson), Neighbours)).rules
    budget = terms.budget
    for n in range(_COMPARISONS):
        think = Think(
            f"compare/{n}",
            terms.team.router.name,
            "memory/compare",
            _Question(lesson=lesson, rules=near),
            form=Comparison,
            deadline=chore.call.at + terms.deadline,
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
        if comparison.private or chore.unfit or near == shown:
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
    chore: Learning, name: str, rule: Rule, unjudged: tuple[Citation, ...] | None
) -> Procedure[Settle]:
    choices = ("confirm", "decline") if rule.scope else ("always", "industry", "decline")
    choice = yield from chore.put(name, [*cards.proposal(rule, unjudged)], choices)
    if choice is None:
        return Settle(rule=rule.id, standing=Standing.CANDIDATE)
    if choice.name == "decline":
        return Settle(rule=rule.id, standing=Standing.DECLINED, by=choice.by.name)
    scope = ALWAYS if choice.name == "always" else rule.home
    return Settle(rule=rule.id, standing=Standing.CONFIRMED, by=choice.by.name, scope=scope)


def _resolve(chore: Learning, name: str, rule: Rule, opponents: tuple[Citation, ...]) -> Procedure[Settle]:
    choice = yield from chore.put(name, [*cards.conflict(rule, opponents)], ("new", "old", "both"))
    if choice is None:
        return Settle(rule=rule.id, standing=Standing.CANDIDATE)
    settle = partial(Settle, rule=rule.id, by=choice.by.name)
    others = tuple(each.id for each in opponents)
    if choice.name == "new":
        return settle(standing=Standing.CONFIRMED, scope=ALWAYS, overrules=others)
    if choice.name == "old":
        return settle(standing=Standing.OVERRULED, yields_to=others)
    is_due = rule.but(standing=Standing.CANDIDATE).is_due
    return settle(standing=Standing.WAITING if is_due else Standing.CANDIDATE, agrees_with=others)


LEARN = Kind("learn", 2, Learning, learn)
