"""Asks a model until it gives a valid answer: runs the tools that it calls, and has a bad answer repaired."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Generic, TypeVar

from protocol.chat import Person, Place
from protocol.core.approval import Approver
from protocol.core.forms import QUOTED, Repair, read, salvaged
from protocol.core.questions import cancels
from protocol.core.steps import Errand, News, Procedure, Think, Use
from protocol.failure import Cause, Failure
from protocol.mail import Letter
from protocol.record import Record
from protocol.repositories import Base
from protocol.spend import Spend
from protocol.tools import Deed, Effect, Ending, ToolCall, ToolResult, Workspace
from protocol.turn import Answer, Exchange

Form = TypeVar("Form", bound=Record)

REPAIRS = 2
RETAKES = 3  # further answers, where news overtook the last
CALLS = 12  # in one turn
PROPOSALS = 5  # on the way to one answer, as each is a card that rings


class Serve(Record):
    """A call of a tool that the engine answers. Gives a ToolResult."""

    call: ToolCall
    asker: Person | None = None
    reply_to: Place | None = None


@dataclass
class Effort:
    """What has been done on the way to an answer."""

    workspace: Workspace = field(default_factory=dict)
    base: Base | None = None
    spend: Spend = field(default_factory=Spend)
    exchanges: tuple[Exchange, ...] = ()
    deeds: tuple[Deed, ...] = ()
    letters: tuple[Letter, ...] = ()  # that came meanwhile, and are not yet dealt with
    news: tuple[News, ...] = ()
    waited: float = 0  # seconds, which do not count against the deadline
    dropped: Mapping[str, int] = field(default_factory=dict)  # invalid items of the answer, by field

    def take(self, result: ToolResult) -> None:
        self.workspace = self.workspace if result.workspace is None else result.workspace
        self.base = result.base or self.base

    def put_back(self, kept: int) -> None:
        """The later news went into no answer, so its letters wait for a dispatch of their own."""
        self.news, lost = self.news[:kept], self.news[kept:]
        self.letters = (*(letter for news in lost for letter in news.letters), *self.letters)
        fetched = {path for news in lost for path in news.received.workspace}
        self.workspace = {path: blob for path, blob in self.workspace.items() if path not in fetched}


Listener = Callable[[str, Effort], Procedure[News | None]]
Examine = Callable[[str, Form, Effort], Procedure[tuple[Record, ...] | Failure]]


@dataclass(frozen=True)
class Asked(Generic[Form]):
    outcome: Form | Failure
    effort: Effort

    @property
    def spend(self) -> Spend:
        return self.effort.spend


def ask(
    think: Think,
    form: type[Form],
    context: object = None,
    *,
    doubts: Callable[[Form, Effort], tuple[str, ...]] | None = None,
    examine: Examine[Form] | None = None,
    approver: Approver | None = None,
    listen: Listener | None = None,
    optional: Collection[str] = (),
) -> Procedure[Asked[Form]]:
    """`context` is given to the form's validators. What `doubts` finds in a valid answer is put once.

    `examine` tries an answer in earnest, which goes back for as long as that finds faults.
    `listen` looks for news before each turn and each act, and after an answer, which is then asked for again.
    What is invalid in an `optional` field goes back once, and is then dropped.
    """
    effort = Effort(think.workspace, think.base, exchanges=think.exchanges)
    asking = _Asking(think, form, context, doubts, examine, approver, listen, optional, effort)
    outcome = yield from asking.answer()
    for n in range(RETAKES):
        if isinstance(outcome, Failure) or not listen:
            break
        earlier, draft = len(effort.news), outcome.model_dump_json(exclude_defaults=True)[:QUOTED]
        if not (yield from asking.look(f"{think.name}/mail/{n}", overtaken=draft)):
            break
        again = yield from asking.answer()
        if isinstance(again, Failure) and again.cause is not Cause.CANCELLED:
            effort.put_back(earlier)
            break
        outcome = again
    return Asked(outcome, effort)


def call_step(answer: str, n: int) -> str:
    return f"{answer}/{n}"


def asker_of(call: str) -> str:
    """The `ask` that made the call of this step. Each has a workspace of its own."""
    return call.rsplit("/", 2)[0]


def approval_step(call: str) -> str:
    return f"{call}/approval"


@dataclass
class _Asking(Generic[Form]):
    think: Think
    form: type[Form]
    context: object
    doubts: Callable[[Form, Effort], tuple[str, ...]] | None
    examine: Examine[Form] | None
    approver: Approver | None
    listen: Listener | None
    optional: Collection[str]
    effort: Effort
    turns: Iterator[int] = field(default_factory=count)
    proposals: int = 0

    def answer(self) -> Procedure[Form | Failure]:
        think, effort, repairs = self.think, self.effort, list[Repair]()
        unusable = 0  # answers
        for name in (f"{think.name}/{turn}" for turn in self.turns):
            if effort.spend.reaches(think.budget):
                return Failure(cause=Cause.BUDGET)
            yield from self.look(f"{name}/mail")
            if cancels(effort.letters):
                return Failure(cause=Cause.CANCELLED)
            must_answer = len(effort.exchanges) >= think.turns
            answer = yield from replace(
                think,
                name=name,
                deadline=think.deadline + effort.waited,
                budget=think.budget - effort.spend,
                exchanges=effort.exchanges,
                must_answer=must_answer,
                repairs=tuple(repairs),
                news=effort.news,
                fallback=unusable == REPAIRS,
            )
            effort.spend += answer.spend
            if isinstance(answer, Failure):
                return answer
            if answer.calls and must_answer:
                return Failure(cause=Cause.TOO_MANY_TURNS)
            if answer.calls:
                if failure := (yield from self._use_tools(name, answer)):
                    return failure
                continue

            reading = self._read(answer, is_repair=bool(unusable))
            if isinstance(reading, Repair):
                repair = reading
            elif not unusable and self.doubts and (problems := self.doubts(reading, effort)):
                repair = Repair.of(answer, problems).but(is_doubt=True)
            elif self.examine and (faults := (yield from self.examine(name, reading, effort))):
                if isinstance(faults, Failure):
                    return faults
                repair = Repair.of(answer).but(is_doubt=True, faults=faults)
            else:
                return reading
            unusable += not repair.faults
            if unusable > REPAIRS:
                break
            repairs.append(repair.but(after=len(effort.exchanges)))
        return Failure(cause=Cause.CUT_OFF if repair.cut_off else Cause.BAD_ANSWER, detail=repair.fields)

    def _read(self, answer: Answer, *, is_repair: bool) -> Form | Repair:
        reading = read(answer, self.form, self.context)
        may_drop = isinstance(reading, Repair) and is_repair and self.optional
        if may_drop and (rest := salvaged(answer, self.form, self.context, self.optional)):
            reading, self.effort.dropped = rest
        return reading

    def look(self, name: str, **changes: Any) -> Procedure[bool]:
        """Whether there is news."""
        news = (yield from self.listen(name, self.effort)) if self.listen else None
        if news:
            self.effort.news += (replace(news, **changes),)
        return bool(news)

    def _use_tools(self, name: str, answer: Answer) -> Procedure[Failure | None]:
        effort, results = self.effort, []
        for n, call in enumerate(answer.calls):
            if n >= CALLS:
                result: ToolResult | Failure = _withheld(Ending.TOO_MANY)
            elif call.effect is None:
                result = _withheld(Ending.NOT_OFFERED)
            elif call.effect is Effect.ACT and call.arguments is not None:  # else the toolbox refuses it
                result = yield from self._act(call_step(name, n), call, call.reason or answer.excerpt)
            elif call.effect is Effect.PROPOSE:
                result = yield from self._propose(call_step(name, n), call)
            elif call.effect is Effect.LOOK_UP:
                result = yield from Errand(call_step(name, n), Serve(call=call), ToolResult)
            else:
                result = yield from self._use(call_step(name, n), call)
            effort.spend += result.spend
            if isinstance(result, Failure):
                return result
            if result.ran:
                effort.deeds += (Deed.of_command(result.ran),)
            effort.take(result)
            results.append(result.but(workspace=None, base=None))
        effort.exchanges += (Exchange(answer=answer, results=tuple(results)),)
        return None

    def _act(self, name: str, call: ToolCall, reason: str) -> Procedure[ToolResult | Failure]:
        if self.approver is None:
            return _withheld(Ending.NOT_ASKED)
        if outdated := (yield from self._outdated(name)):
            return outdated
        effort = self.effort
        approval = yield from self.approver.ask(approval_step(name), call, reason)
        effort.letters += approval.letters
        effort.waited += approval.waited
        if approval.refusal is Ending.CANCELLED:
            return Failure(cause=Cause.CANCELLED)
        if approval.refusal:
            effort.deeds += (Deed(what=call.name, ending=approval.refusal, by=approval.by),)
            return _withheld(approval.refusal, approval.reply.text if approval.reply else "")
        result = yield from self._use(name, call, approved=True)
        effort.deeds += (Deed.of_act(call, result).but(by=approval.by),)
        return result

    def _propose(self, name: str, call: ToolCall) -> Procedure[ToolResult | Failure]:
        if self.proposals >= PROPOSALS:
            return _withheld(Ending.TOO_MANY_CARDS)
        if outdated := (yield from self._outdated(name)):
            return outdated
        serve = Serve(call=call, asker=self.think.asker, reply_to=self.think.reply_to)
        if self.effort.news:
            latest = self.effort.news[-1].letters[-1]
            serve = serve.but(asker=latest.sender, reply_to=latest.place)
        result = yield from Errand(name, serve, ToolResult)
        self.proposals += not result.failed
        return result

    def _outdated(self, name: str) -> Procedure[ToolResult | Failure | None]:
        """Nothing is put to a person that a cancel or a reply has overtaken."""
        effort, this_turn = self.effort, len(self.effort.exchanges) + 1
        yield from self.look(f"{name}/mail", after=this_turn)
        if cancels(effort.letters):
            return Failure(cause=Cause.CANCELLED)
        return _withheld(Ending.OVERTAKEN) if any(news.after == this_turn for news in effort.news) else None

    def _use(self, name: str, call: ToolCall, *, approved: bool = False) -> Use:
        return Use(
            name,
            self.think.agent,
            call,
            workspace=self.effort.workspace,
            base=self.effort.base,
            deadline=self.think.deadline + self.effort.waited,
            budget=self.think.budget - self.effort.spend,
            approved=approved,
            progress=self.think.progress,
        )


def _withheld(why: Ending, text: str = "") -> ToolResult:
    return ToolResult(text=text, failed=True, withheld=why)
