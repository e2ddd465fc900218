"""/forget and the wipe: look, ask an operator, remove, and have Redis rewrite its log.

The store is gone through in slices. Each is a round of its own, so other tasks move in between.
"""

from enum import StrEnum, auto
from functools import partial
from itertools import count

from protocol.card import File
from protocol.failure import Failure
from protocol.mail import Wish
from protocol.memory.erasing import AtWork, BackUp, Matches, Pass, Place, Repeal, Rewrite, Stock, Sweep, Wipe
from protocol.memory.errands import Unsay
from protocol.memory.operators import Matter, saying
from protocol.memory.rules import Citation
from protocol.steps import Done, Errand, Procedure, Status, Wait
from protocol.units import HOUR, MINUTE
from protocol.wording import Words

NEARLY_ALL, JUDGED_FROM = 0.8, 20  # the share of the stored items, in a group that has so many
PATIENCE = HOUR  # with tasks that are at work, and again with Redis
_PASSES = 20
_MOMENT = 0.00001  # seconds; any wait lets the events that came meanwhile go first


class Stage(StrEnum):
    LOOK = auto()
    REMOVE = auto()
    WIPE = auto()
    REPEAL = auto()
    REWRITE = auto()
    DROP = auto()  # only this task's own record is emptied


class Forgetting(Matter):
    stage: Stage
    words: str = ""
    stock: Stock | None = None  # of a wipe
    rule: Citation | None = None  # that was named by its id
    progress: Pass = Pass()
    passes: int = 0
    by: str = ""  # the operator who confirmed
    stopped: tuple[str, ...] = ()
    is_unfinished: bool = False

    def ending(self, stage: Stage, **changes: object) -> "Forgetting":
        """Without the words, or any name that was found with them."""
        return self.but(stage=stage, words="", rule=None, progress=Pass(), **changes)


def forget(matter: Forgetting) -> Procedure[Forgetting | None]:
    match matter.stage:
        case Stage.LOOK:
            return (yield from _look(matter))
        case Stage.REMOVE:
            return (yield from _remove(matter))
        case Stage.WIPE:
            return (yield from _wipe(matter))
        case Stage.REPEAL if matter.rule:
            return (yield from _repeal(matter, matter.rule))
    # What came before this round has to be stored before it can be emptied, and then stored again.
    now = (yield from Errand("now", AtWork(tasks=()), Pass)).at
    yield from _pause("stored", now)
    yield from Errand("unsay", Unsay(), Done)
    if matter.stage is Stage.REWRITE:
        yield from matter.tell("result", partial(_result, matter, (yield from _rewrite())))
    return None


def is_nearly_everything(found: int, seen: int) -> bool:
    return seen >= JUDGED_FROM and found > NEARLY_ALL * seen


def _look(matter: Forgetting) -> Procedure[Forgetting]:
    sweep = Sweep(words=matter.words, removes=False, progress=matter.progress)
    progress = yield from Errand("look", sweep, Pass)
    found = sum(each.count for place, each in progress.found.items() if place is not Place.FILES)
    said = saying("forget.kept")
    if not progress.is_over:
        if (yield from _pause("pause", progress.at)):
            return matter.but(progress=progress)
    elif not progress.found:
        said = saying("forget.nothing")
    elif is_nearly_everything(found, progress.seen):
        said = saying("forget.nearly_everything", found=found, seen=progress.seen)
    else:
        card = partial(_matches, matter.words, progress)
        ruling = yield from matter.put("ask", card, ("forget", "keep"), matter.call.terms.approval)
        if ruling and ruling.choice == "forget":
            return matter.but(stage=Stage.REMOVE, progress=Pass(), by=ruling.by.name)
    yield from matter.tell("result", said)
    return matter.ending(Stage.DROP)


def _remove(matter: Forgetting) -> Procedure[Forgetting]:
    """Passes go on until one finds nothing, since a task may have copied the words behind a pass's back."""
    sweep = Sweep(words=matter.words, removes=True, progress=matter.progress)
    progress = yield from Errand("remove", sweep, Pass)
    matter = matter.but(stopped=matter.stopped + progress.stopped, progress=progress.but(stopped=()))
    if progress.is_over and not progress.found:
        return matter.ending(Stage.REWRITE)
    goes_on = yield from _pause("pause", progress.at)
    if progress.is_over:
        matter = matter.but(progress=Pass(), passes=matter.passes + 1)
        goes_on = goes_on and matter.passes < _PASSES and (yield from _outwait(matter, progress))
    return matter if goes_on else matter.ending(Stage.REWRITE, is_unfinished=True)


def _outwait(matter: Forgetting, progress: Pass) -> Procedure[bool]:
    """A model or a tool that has the words may still answer with them."""
    began = progress.at
    if progress.busy:
        yield from matter.tell("busy", saying("forget.busy", tasks=", ".join(progress.busy)))
    for n in count():
        progress = yield from Errand(f"busy/{n}", AtWork(tasks=progress.busy), Pass)
        if not progress.busy or progress.at > began + PATIENCE:
            break
        if not (yield from _pause(f"busy/{n}/pause", progress.at + _backing_off(n))):
            break
    return not progress.busy


def _repeal(matter: Forgetting, rule: Citation) -> Procedure[Forgetting]:
    asking = saying("forget.ask_rule", id=rule.id, text=rule.text)
    ruling = yield from matter.put("ask", asking, ("forget", "keep"), matter.call.terms.approval)
    said = saying("forget.kept")
    if ruling and ruling.choice == "forget":
        yield from Errand("repeal", Repeal(rule=rule.id), Done)
        said = saying("forget.repealed", id=rule.id, name=ruling.by.name)
    yield from matter.tell("result", said)
    return matter.ending(Stage.DROP)


def _wipe(matter: Forgetting) -> Procedure[Forgetting]:
    stock = matter.stock or Stock()
    if not matter.by:
        asking = saying("forget.ask_wipe", rules=stock.rules, decisions=stock.decisions)
        ruling = yield from matter.put("ask", asking, ("wipe", "keep"), matter.call.terms.approval)
        if ruling and ruling.choice == "wipe":
            return matter.but(by=ruling.by.name)
        yield from matter.tell("result", saying("forget.kept"))
        return matter.ending(Stage.DROP)

    stock = yield from Errand("back up", BackUp(), Stock)
    file = File(name=f"{matter.task}-memory-and-ledger.json", blob=stock.backup)
    sent = (yield from matter.tell("backup", saying("forget.backup"), file)) if stock.backup else None
    if sent is None or isinstance(sent, Failure) or sent.file is None:
        yield from matter.tell("result", saying("forget.no_backup"))
        return matter.ending(Stage.DROP)
    wiped = yield from Errand("wipe", Wipe(digest=stock.digest), Stock)
    return matter.ending(Stage.REWRITE) if wiped.digest == stock.digest else matter


def _rewrite() -> Procedure[bool]:
    began = (yield from Errand("emptied", AtWork(tasks=()), Pass)).at
    rewrite = Rewrite(at=began)
    for n in count():
        yield from _pause(f"rewrite/{n}/pause", rewrite.at + _backing_off(n))
        rewrite = yield from Errand(f"rewrite/{n}", rewrite, Rewrite)
        if rewrite.succeeded is not None or rewrite.at > began + PATIENCE:
            break
    return bool(rewrite.succeeded)


def _pause(name: str, until: float) -> Procedure[bool]:
    """False on a cancel. Only time ends it, so what came before it is committed by then."""
    goes_on = True
    for n in count():
        mail = yield from Wait(f"{name}/{n}", Status.RUNNING, until=until + _MOMENT)
        goes_on = goes_on and all(letter.wish is not Wish.CANCEL for letter in mail.letters)
        if mail.at >= until + _MOMENT:
            break
    return goes_on


def _backing_off(tries: int) -> float:
    return min(0.05 * 1.5 ** min(tries, 20), MINUTE / 4)


def _matches(phrase: str, progress: Pass, words: Words) -> str:
    rows = (
        words(f"memory.forget.place.{place}", count=found.count, names=_names(place, found)).rstrip(" ")
        for place in Place
        if (found := progress.found.get(place))
    )
    return words("memory.forget.ask", words=phrase, places="\n".join(rows))


def _names(place: Place, found: Matches) -> str:
    if place in (Place.RULES, Place.LEDGER):
        return "".join(f"\n   {name}" for name in found.names)
    return f"({', '.join(found.names)})" if found.names else ""


def _result(matter: Forgetting, is_rewritten: bool, words: Words) -> str:
    outcome = "unfinished" if matter.is_unfinished else "wiped" if matter.stock else "done"
    said = (
        outcome,
        *(["stopped"] if matter.stopped else []),
        "rewritten" if is_rewritten else "not_rewritten",
        "out_of_reach",
    )
    return "\n".join(
        words(f"memory.forget.{key}", name=matter.by, tasks=", ".join(matter.stopped)) for key in said
    )
