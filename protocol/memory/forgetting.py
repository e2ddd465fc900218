"""/forget and the wipe: look, ask an operator, remove, and have Redis rewrite its log.

The store is gone through in slices. Each is a round of its own, so other tasks move in between.
"""

from collections.abc import Iterator
from enum import StrEnum, auto
from itertools import count

from protocol.card import File
from protocol.citation import Citation
from protocol.core.chores import Chore, Unsay
from protocol.core.kinds import Kind
from protocol.core.questions import cancels
from protocol.core.steps import Done, Errand, Procedure, Status, Wait
from protocol.failure import Failure
from protocol.memory.cards import says
from protocol.memory.erasing import AtWork, BackUp, Pass, Repeal, Rewrite, Stock, Sweep, Where, Wipe
from protocol.record import Fixed, Free
from protocol.units import HOUR, MINUTE
from protocol.wording import Phrase

NEARLY_ALL, JUDGED_FROM = 0.8, 20  # the share of the stored items, in a group that has so many
_LONGEST_WAIT = HOUR  # with tasks that are at work, and again with Redis
_PASSES = 20
_MOMENT = 0.00001  # seconds; any wait lets the events that came meanwhile go first


class Stage(StrEnum):
    LOOK = auto()
    REMOVE = auto()
    WIPE = auto()
    REPEAL = auto()
    REWRITE = auto()
    DROP = auto()  # only this task's own record is emptied


class Forgetting(Chore):
    stage: Stage
    words: Free = ""
    stock: Stock | None = None  # of a wipe
    rule: Citation | None = None  # that was named by its id
    progress: Pass = Pass()
    passes: int = 0
    by: Free = ""  # the operator who confirmed
    stopped: tuple[Fixed, ...] = ()
    is_unfinished: bool = False

    def ending(self, stage: Stage, **changes: object) -> "Forgetting":
        """Without the words, or any name that was found with them."""
        return self.but(stage=stage, words="", rule=None, progress=Pass(), **changes)


def forget(chore: Forgetting) -> Procedure[Forgetting | None]:
    match chore.stage:
        case Stage.LOOK:
            return (yield from _look(chore))
        case Stage.REMOVE:
            return (yield from _remove(chore))
        case Stage.WIPE:
            return (yield from _wipe(chore))
        case Stage.REPEAL if chore.rule:
            return (yield from _repeal(chore, chore.rule))
    # What came before this round has to be stored before it can be emptied, and then stored again.
    now = (yield from Errand("now", AtWork(tasks=()), Pass)).at
    yield from _pause("stored", now)
    yield from Errand("unsay", Unsay(), Done)
    if chore.stage is Stage.REWRITE:
        yield from chore.tell("result", *_result(chore, (yield from _rewrite())))
    return None


def is_nearly_everything(found: int, seen: int) -> bool:
    return seen >= JUDGED_FROM and found > NEARLY_ALL * seen


def _look(chore: Forgetting) -> Procedure[Forgetting]:
    sweep = Sweep(words=chore.words, removes=False, progress=chore.progress)
    progress = yield from Errand("look", sweep, Pass)
    found = sum(each.count for place, each in progress.found.items() if place is not Where.FILES)
    said = says("forget.kept")
    if not progress.is_over:
        if (yield from _pause("pause", progress.at)):
            return chore.but(progress=progress)
    elif not progress.found:
        said = says("forget.nothing")
    elif is_nearly_everything(found, progress.seen):
        said = says("forget.nearly_everything", found=found, seen=progress.seen)
    else:
        card = [*_matches(chore.words, progress)]
        choice = yield from chore.put("ask", card, ("forget", "keep"), chore.call.terms.approval)
        if choice and choice.name == "forget":
            return chore.but(stage=Stage.REMOVE, progress=Pass(), by=choice.by.name)
    yield from chore.tell("result", said)
    return chore.ending(Stage.DROP)


def _remove(chore: Forgetting) -> Procedure[Forgetting]:
    """Passes go on until one finds nothing, since a task may have copied the words behind a pass's back."""
    sweep = Sweep(words=chore.words, removes=True, progress=chore.progress)
    progress = yield from Errand("remove", sweep, Pass)
    chore = chore.but(stopped=chore.stopped + progress.stopped, progress=progress.but(stopped=()))
    if progress.is_over and not progress.found:
        return chore.ending(Stage.REWRITE)
    goes_on = yield from _pause("pause", progress.at)
    if progress.is_over:
        chore = chore.but(progress=Pass(), passes=chore.passes + 1)
        goes_on = goes_on and chore.passes < _PASSES and (yield from _outwait(chore, progress))
    return chore if goes_on else chore.ending(Stage.REWRITE, is_unfinished=True)


def _outwait(chore: Forgetting, progress: Pass) -> Procedure[bool]:
    """A model or a tool that has the words may still answer with them."""
    began = progress.at
    if progress.busy:
        yield from chore.tell("busy", says("forget.busy", tasks=", ".join(progress.busy)))
    for n in count():
        progress = yield from Errand(f"busy/{n}", AtWork(tasks=progress.busy), Pass)
        if not progress.busy or progress.at > began + _LONGEST_WAIT:
            break
        if not (yield from _pause(f"busy/{n}/pause", progress.at + _backing_off(n))):
            break
    return not progress.busy


def _repeal(chore: Forgetting, rule: Citation) -> Procedure[Forgetting]:
    asking = says("forget.ask_rule", id=rule.id, text=rule.text)
    choice = yield from chore.put("ask", [asking], ("forget", "keep"), chore.call.terms.approval)
    said = says("forget.kept")
    if choice and choice.name == "forget":
        yield from Errand("repeal", Repeal(rule=rule.id), Done)
        said = says("forget.repealed", id=rule.id, name=choice.by.name)
    yield from chore.tell("result", said)
    return chore.ending(Stage.DROP)


def _wipe(chore: Forgetting) -> Procedure[Forgetting]:
    stock = chore.stock or Stock()
    if not chore.by:
        asking = says("forget.ask_wipe", rules=stock.rules, decisions=stock.decisions)
        choice = yield from chore.put("ask", [asking], ("wipe", "keep"), chore.call.terms.approval)
        if choice and choice.name == "wipe":
            return chore.but(by=choice.by.name)
        yield from chore.tell("result", says("forget.kept"))
        return chore.ending(Stage.DROP)

    stock = yield from Errand("back up", BackUp(), Stock)
    file = File(name=f"{chore.task}-memory-and-ledger.json", blob=stock.backup)
    sent = (yield from chore.tell("backup", says("forget.backup"), file=file)) if stock.backup else None
    if sent is None or isinstance(sent, Failure) or sent.file is None:
        yield from chore.tell("result", says("forget.no_backup"))
        return chore.ending(Stage.DROP)
    wiped = yield from Errand("wipe", Wipe(digest=stock.digest), Stock)
    return chore.ending(Stage.REWRITE) if wiped.digest == stock.digest else chore


def _rewrite() -> Procedure[bool]:
    began = (yield from Errand("emptied", AtWork(tasks=()), Pass)).at
    rewrite = Rewrite(at=began)
    for n in count():
        yield from _pause(f"rewrite/{n}/pause", rewrite.at + _backing_off(n))
        rewrite = yield from Errand(f"rewrite/{n}", rewrite, Rewrite)
        if rewrite.succeeded is not None or rewrite.at > began + _LONGEST_WAIT:
            break
    return bool(rewrite.succeeded)


def _pause(name: str, until: float) -> Procedure[bool]:
    """False on a cancel. Only time ends it, so what came before it is committed by then."""
    goes_on = True
    for n in count():
        mail = yield from Wait(f"{name}/{n}", Status.RUNNING, until=until + _MOMENT)
        goes_on = goes_on and not cancels(mail.letters)
        if mail.at >= until + _MOMENT:
            break
    return goes_on


def _backing_off(tries: int) -> float:
    return min(0.05 * 1.5 ** min(tries, 20), MINUTE / 4)


def _matches(words: str, progress: Pass) -> Iterator[Phrase]:
    yield says("forget.ask", words=words)
    for where in Where:
        if found := progress.found.get(where):
            below = found.names if where in (Where.RULES, Where.LEDGER) else ()
            beside = f"({', '.join(found.names)})" if found.names and not below else ""
            yield says(f"forget.place.{where}", count=found.count, names=beside)
            yield from (says("forget.named", name=name) for name in below)
    yield says("forget.effect")


def _result(chore: Forgetting, is_rewritten: bool) -> list[Phrase]:
    said = (
        "unfinished" if chore.is_unfinished else "wiped" if chore.stock else "done",
        *(["stopped"] if chore.stopped else []),
        "rewritten" if is_rewritten else "not_rewritten",
        "out_of_reach",
    )
    return [says(f"forget.{key}", name=chore.by, tasks=", ".join(chore.stopped)) for key in said]


FORGET = Kind("forget", 2, Forgetting, forget)
