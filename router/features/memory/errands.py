"""Runs the errands of protocol/memory/errands.py."""

from collections.abc import Mapping

from protocol.citation import ALWAYS, Citation, Scope
from protocol.core.chores import Unsay
from protocol.core.steps import Done
from protocol.foreign import one_line
from protocol.memory import errands
from protocol.memory.errands import Neighbours, Noted, Retracted
from protocol.memory.likeness import nearest, same_words, terms
from protocol.memory.rules import Rule, Standing
from protocol.record import Record
from protocol.task import Task
from router.context import Context, Runner
from router.features.memory.lessons import suggest
from store.catalogue import SEARCHED

_NEIGHBOURS = 8
_A_POST = 0.5  # seconds


def _suggest_rule(request: errands.Suggest, cx: Context, task: Task) -> Done:
    suggest(cx, task, request.lesson)
    return Done()


def _near(request: errands.Near, cx: Context, task: Task) -> Neighbours:
    return Neighbours(rules=tuple(rule.citation for rule in _nearest(cx, task, request.lesson.text)))


def _note(request: errands.Note, cx: Context, task: Task) -> Noted:
    memory, lesson, comparison = cx.store.memory, request.lesson, request.comparison
    task.excerpt = one_line(lesson.text, SEARCHED)  # by now it is known not to be private
    cx.store.tasks.index(cx.tx, task)
    same = [rule for rule in _nearest(cx, task, lesson.text) if same_words(rule.text, lesson.text)]
    same += memory.read(task.chat, (id_ for id_ in comparison.same_as if id_ not in comparison.contradicts))
    new = Rule(
        text=lesson.text,
        industry=lesson.industry,
        scope=lesson.scope,
        cues=comparison.cues,
        everywhere=comparison.everywhere,
    )
    rule = next((rule for rule in same if rule.takes_in(lesson)), new).repeated(lesson, cx.now)
    if rule.standing is Standing.WAITING and not _is_open(cx, rule.asked_in):
        rule = rule.but(standing=Standing.CANDIDATE)

    opponents: tuple[Citation, ...] = ()
    if rule.standing is Standing.CANDIDATE:
        found = (id_ for id_ in comparison.contradicts if id_ != rule.id)
        rule = rule.but(against=tuple(dict.fromkeys((*rule.against, *found))))
        opponents = _opponents(cx, task, rule, rule.home)
        if opponents or rule.is_due:
            rule = rule.but(standing=Standing.WAITING, asked_in=task.id)
    if rule.id:
        memory.save(cx.tx, task.chat, rule)
    else:
        rule = memory.add(cx.tx, task.chat, rule)
    # Either of two candidates may be the first to be confirmed.
    for other in memory.read(task.chat, rule.against):
        if rule.id not in other.against:
            memory.save(cx.tx, task.chat, other.but(against=(*other.against, rule.id)))
    return Noted(rule=rule, opponents=opponents)


def _settle(request: errands.Settle, cx: Context, task: Task) -> Noted:
    memory = cx.store.memory
    if (rule := memory.get(task.chat, request.rule)) is None:
        return Noted()
    if request.standing is Standing.CONFIRMED:
        opponents = _opponents(cx, task, rule, request.scope or rule.home)
        if any(each.id not in request.overrules for each in opponents):
            return Noted(rule=rule, opponents=opponents)

    decided = {"decided_by": request.by, "renewed": cx.now}
    for other in memory.read(task.chat, request.overrules):
        memory.save(cx.tx, task.chat, other.but(standing=Standing.OVERRULED, **decided))
    for other in memory.read(task.chat, request.yields_to):
        if other.holds(cx.now):
            memory.save(cx.tx, task.chat, other.but(scope=ALWAYS, **decided))
    for other in memory.read(task.chat, request.agrees_with):
        memory.save(cx.tx, task.chat, _reconciled(other, (rule.id,)))
    rule = _reconciled(rule, request.agrees_with).but(
        standing=request.standing, scope=request.scope or rule.scope, **decided
    )
    memory.save(cx.tx, task.chat, rule)
    return Noted(rule=rule)


def _unsay(_request: Unsay, cx: Context, task: Task) -> Done:
    cx.store.forgetting.blank(cx.tx, task)
    return Done()


def _retract(request: errands.Retract, cx: Context, task: Task) -> Retracted:
    decision = cx.store.ledger.get(task.chat, request.decision)
    if decision and decision.review:
        cx.store.ledger.save(cx.tx, task.chat, decision.but(review=decision.review.but(lesson="")))
    source = cx.store.tasks.get(request.task)
    if source and source.is_at_work:
        return Retracted(again_at=cx.now + _A_POST)
    if source:
        cx.store.forgetting.blank(cx.tx, source)
    return Retracted()


def _nearest(cx: Context, task: Task, text: str) -> list[Rule]:
    known = {clue.id: clue.terms for clue in cx.store.memory.clues(task.chat)}
    return cx.store.memory.read(task.chat, nearest(terms(text), known)[:_NEIGHBOURS])


def _opponents(cx: Context, task: Task, rule: Rule, scope: Scope) -> tuple[Citation, ...]:
    others = cx.store.memory.read(task.chat, rule.against)
    return tuple(other.citation for other in others if other.holds(cx.now) and other.home.overlaps(scope))


def _reconciled(rule: Rule, others: tuple[str, ...]) -> Rule:
    return rule.but(against=tuple(id_ for id_ in rule.against if id_ not in others))


def _is_open(cx: Context, task_id: str) -> bool:
    task = cx.store.tasks.get(task_id)
    return task is not None and task.status.is_open


ERRANDS: Mapping[type[Record], Runner] = {
    errands.Suggest: _suggest_rule,
    errands.Near: _near,
    errands.Note: _note,
    errands.Settle: _settle,
    errands.Retract: _retract,
    Unsay: _unsay,
}
