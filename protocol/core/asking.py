"""Asks a model until it gives a valid answer: runs the tools that it calls, and has a bad answer repaired."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Generic, TypeVar

from protocol.core.approval import Approver
from protocol.core.forms import Repair, read
from protocol.core.steps import Procedure, Think, Use
from protocol.failure import Cause, Failure
from protocol.mail import Letter
from protocol.record import Record
from protocol.spend import Spend
from protocol.tools import Deed, Effect, Ending, ToolCall, ToolResult, Workspace
from protocol.turn import Answer, Exchange

Form = TypeVar("Form", bound=Record)

REPAIRS = 2
CALLS = 12  # in one turn


@dataclass
class Effort:
    """What has been done on the way to an answer."""

    workspace: Workspace = field(default_factory=dict)
    spend: Spend = field(default_factory=Spend)
    exchanges: tuple[Exchange, ...] = ()
    deeds: tuple[Deed, ...] = ()
    letters: tuple[Letter, ...] = ()  # that came while an approval waited
    waited: float = 0  # seconds, which do not count against the deadline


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
    approver: Approver | None = None,
) -> Procedure[Asked[Form]]:
    """`context` is given to the form's validators. What `doubts` finds in a valid answer is put once."""
    effort, repairs = Effort(think.workspace, exchanges=think.exchanges), list[Repair]()
    for turn in count():
        if effort.spend.reaches(think.budget):
            return Asked(Failure(cause=Cause.BUDGET), effort)
        must_answer = len(effort.exchanges) >= think.turns
        answer = yield from replace(
            think,
            name=f"{think.name}/{turn}",
            deadline=think.deadline + effort.waited,
            budget=think.budget - effort.spend,
            exchanges=effort.exchanges,
            must_answer=must_answer,
            repairs=tuple(repairs),
            fallback=len(repairs) == REPAIRS,
        )
        effort.spend += answer.spend
        if isinstance(answer, Failure):
            return Asked(answer, effort)
        if answer.calls and must_answer:
            return Asked(Failure(cause=Cause.TOO_MANY_TURNS), effort)
        if answer.calls:
            if failure := (yield from _use_tools(f"{think.name}/{turn}", think, answer, effort, approver)):
                return Asked(failure, effort)
            continue

        reading = read(answer, form, context)
        if isinstance(reading, Repair):
            repair = reading
        elif not repairs and doubts and (problems := doubts(reading, effort)):
            repair = Repair.of(answer, problems).but(is_doubt=True)
        else:
            return Asked(reading, effort)
        if len(repairs) == REPAIRS:
            break
        repairs.append(repair.but(after=len(effort.exchanges)))
    cause = Cause.CUT_OFF if repair.cut_off else Cause.BAD_ANSWER
    return Asked(Failure(cause=cause, detail=repair.fields), effort)


def call_step(answer: str, n: int) -> str:
    return f"{answer}/{n}"


def asker_of(call: str) -> str:
    """The `ask` that made the call of this step. Each has a workspace of its own."""
    return call.rsplit("/", 2)[0]


def approval_step(call: str) -> str:
    return f"{call}/approval"


def _use_tools(
    name: str, think: Think, answer: Answer, effort: Effort, approver: Approver | None
) -> Procedure[Failure | None]:
    results = []
    for n, call in enumerate(answer.calls):
        if n >= CALLS:
            result: ToolResult | Failure = ToolResult(text="", failed=True, withheld=Ending.TOO_MANY)
        elif call.effect is None:
            result = ToolResult(text="", failed=True, withheld=Ending.NOT_OFFERED)
        elif call.effect is Effect.ACT and call.arguments is not None:  # else the toolbox refuses it
            result = yield from _act(call_step(name, n), think, call, answer.excerpt, effort, approver)
        else:
            result = yield from _use(call_step(name, n), think, call, effort)
        if isinstance(result, Failure):
            return result
        if result.ran:
            effort.deeds += (Deed.of_command(result.ran),)
        if result.workspace is not None:
            effort.workspace = result.workspace
        results.append(result.but(workspace=None))
    effort.exchanges += (Exchange(answer=answer, results=tuple(results)),)
    return None


def _act(
    name: str, think: Think, call: ToolCall, reason: str, effort: Effort, approver: Approver | None
) -> Procedure[ToolResult | Failure]:
    if approver is None:
        return ToolResult(text="", failed=True, withheld=Ending.NOT_ASKED)
    approval = yield from approver.ask(approval_step(name), call, reason)
    effort.letters += approval.letters
    effort.waited += approval.waited
    if approval.refusal is Ending.CANCELLED:
        return Failure(cause=Cause.CANCELLED)
    if approval.refusal:
        effort.deeds += (Deed(what=call.name, ending=approval.refusal, by=approval.by),)
        return ToolResult(text=approval.reason, failed=True, withheld=approval.refusal)
    result = yield from _use(name, think, call, effort, approved=True)
    effort.deeds += (Deed.of_act(call, result).but(by=approval.by),)
    return result


def _use(name: str, think: Think, call: ToolCall, effort: Effort, *, approved: bool = False) -> Use:
    return Use(
        name,
        think.agent,
        call,
        workspace=effort.workspace,
        deadline=think.deadline + effort.waited,
        approved=approved,
        progress=think.progress,
    )
