"""/forget, and the errands of protocol/memory/erasing.py."""

import re

from protocol.core.steps import Done
from protocol.grammar import Command, Verb
from protocol.memory import erasing
from protocol.memory.erasing import Pass, Rewrite, Stock
from protocol.memory.forgetting import FORGET, Forgetting, Stage
from protocol.memory.likeness import terms
from protocol.memory.rules import LONGEST
from protocol.orders import Export
from protocol.task import Task
from router.context import Context
from router.delegating import delegate
from router.desk.message import Message, Refusal
from router.feature import Feature
from router.features.forget.sweep import Sweeper
from store.inbox import Woken

_ALL = re.compile(r"(?:--|[—–])all", re.IGNORECASE)  # phones turn two hyphens into a dash
_RULE = re.compile(r"R(\d{4,})", re.IGNORECASE)


def _forget(message: Message, command: Command) -> None:
    if not message.from_operator:
        raise Refusal("memory.refusal.only_operators")
    typed, store = " ".join(command.text.split()).strip("\"'`“”‘’「」 "), message.cx.store
    chore = Forgetting(call=message.wordless(), stage=Stage.LOOK)
    if _ALL.fullmatch(command.text.strip()):
        stock = Stock(
            rules=store.memory.count(message.chat), decisions=store.forgetting.decisions(message.chat)
        )
        if stock == Stock():
            raise Refusal("memory.refusal.nothing_to_wipe")
        chore = chore.but(stage=Stage.WIPE, stock=stock)
    elif _RULE.fullmatch(typed):
        if (rule := store.memory.get(message.chat, typed.upper())) is None:
            raise Refusal("memory.refusal.unknown_rule", id=typed.upper())
        chore = chore.but(stage=Stage.REPEAL, rule=rule.citation)
    else:
        chore = chore.but(words=_phrase(typed))
    message.start(FORGET, "/forget", chore)


def _phrase(typed: str) -> str:
    if not typed:
        raise Refusal("memory.refusal.forget_what")
    if len(typed) > LONGEST:
        raise Refusal("memory.refusal.forget_too_long", length=len(typed), most=LONGEST)
    if len(typed) < 2 or not terms(typed):
        raise Refusal("memory.refusal.too_common")
    return typed


def _sweep(request: erasing.Sweep, cx: Context, task: Task) -> Pass | None:
    if progress := Sweeper(cx, task, request).slice():
        # Without this, the next slice would wait for the engine's next tick.
        cx.store.inbox.add([Woken(task=task.id)], cx.tx)
    return progress


def _at_work(request: erasing.AtWork, cx: Context, _task: Task) -> Pass:
    tasks = map(cx.store.tasks.get, request.tasks)
    return Pass(at=cx.now, busy=tuple(task.id for task in tasks if task and task.is_at_work))


def _repeal(request: erasing.Repeal, cx: Context, task: Task) -> Done:
    cx.store.memory.remove(cx.tx, task.chat, request.rule)
    return Done()


def _back_up(_request: erasing.BackUp, cx: Context, task: Task) -> Stock | None:
    return delegate(cx, task, Export(), Stock)


def _wipe(request: erasing.Wipe, cx: Context, task: Task) -> Stock:
    digest = cx.store.forgetting.fingerprint(task.chat)
    if digest == request.digest:
        cx.store.forgetting.wipe(cx.tx, task.chat)
    return Stock(digest=digest)


def _rewrite(request: Rewrite, cx: Context, _task: Task) -> Rewrite:
    return cx.store.forgetting.rewrite(request).but(at=cx.now)


FEATURE = Feature(
    kinds=[FORGET],
    commands={Verb("forget", "memory"): _forget},
    errands={
        erasing.Sweep: _sweep,
        erasing.AtWork: _at_work,
        erasing.Repeal: _repeal,
        erasing.BackUp: _back_up,
        erasing.Wipe: _wipe,
        Rewrite: _rewrite,
    },
)
