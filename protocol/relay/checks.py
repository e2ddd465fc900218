"""Done means checked: Brain says what must be true of the result, and code holds the builder to it."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Self

from pydantic import BeforeValidator, Field

from protocol.core.asking import Effort
from protocol.core.forms import MaybeText, Prose
from protocol.core.steps import Procedure, Think, Use
from protocol.failure import Failure
from protocol.record import Fixed, Free, Record
from protocol.relay.report import Report
from protocol.repositories import Visit
from protocol.tools import Effect, ToolCall, ToolResult, Workspace

MOST = 8  # checks of one plan
RETURNS = 2  # times that a failure goes back in one dispatch
_KEPT = 3000  # characters from the end of a command's output

_NoneIsEmpty = BeforeValidator(lambda items: items or ())


class Check(Record):
    what: Free
    command: MaybeText = None  # that ends with 0 if it is true


class Plan(Report):
    checks: Annotated[tuple[Check, ...], Field(max_length=MOST), _NoneIsEmpty] = ()


class Says(StrEnum):
    MET = "met"
    UNMET = "unmet"
    WRONG = "wrong"  # of the check itself


class Word(Record):
    """What a builder claims of one check."""

    number: int
    says: Says
    where: Prose = ""  # or why not


class Delivery(Report):
    checked: Annotated[tuple[Word, ...], _NoneIsEmpty] = ()


class Standing(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    OLD = "old"  # it failed in the same way before the change
    STALE = "stale"  # it passed, and the files have changed since
    NOT_RUN = "not_run"
    DISPUTED = "disputed"
    # By the builder's word alone:
    MET = "met"
    UNMET = "unmet"
    UNSAID = "unsaid"


class Before(Record):
    """How a repository's own check went on the commit that the changes lie on."""

    commit: Fixed
    failed: bool | None = None  # None where it was not run
    failures: tuple[Free, ...] = ()

    @classmethod
    def of(cls, commit: str, run: ToolResult) -> Self:
        return cls(commit=commit, failed=run.failed if run.ran else None, failures=run.failures)


class Finding(Record):
    """A check, with what code saw and what the builder claimed when it was last tried."""

    number: int
    check: Check
    run: ToolResult | None = None  # where its command really ran
    word: Word | None = None
    before: Before | None = None  # only a repository's own check has one
    is_stale: bool = False

    @property
    def new_failures(self) -> tuple[str, ...]:
        old = self.before.failures if self.before else ()
        return tuple(line for line in (self.run.failures if self.run else ()) if line not in old)

    @property
    def standing(self) -> Standing:
        says = self.word.says if self.word else None
        if self.run and not self.run.failed:
            return Standing.STALE if self.is_stale else Standing.PASSED
        if self.run and self.run.failures and not self.new_failures:
            return Standing.OLD
        if self.run and self.before and not self.before.failed:  # the operator's check, and it was sound
            return Standing.FAILED
        if says is Says.WRONG:
            return Standing.DISPUTED
        if self.run:
            return Standing.FAILED
        return Standing(says) if says else Standing.NOT_RUN if self.check.command else Standing.UNSAID


Findings = tuple[Finding, ...]


def set_by(report: Report) -> Findings:
    checks = report.checks if isinstance(report, Plan) else ()
    return tuple(Finding(number=n, check=check) for n, check in enumerate(checks, 1))


def falls_short(findings: Findings) -> bool:
    short = (Standing.FAILED, Standing.STALE, Standing.UNMET, Standing.UNSAID)
    return any(each.standing in short for each in findings)


def is_disputed(findings: Findings) -> bool:
    return any(each.standing is Standing.DISPUTED for each in findings)


@dataclass
class Examiner:
    """Tries each answer of one dispatch."""

    checks: Findings
    think: Think
    returns: int = 0
    tried: list[tuple[Report, Workspace, Findings]] = field(default_factory=list)

    def findings(self, report: Report, workspace: Workspace) -> Findings:
        """Of the answer that is posted. An agent that failed to answer again may have changed its files."""
        for answer, files, findings in self.tried:
            if answer is report:
                return tuple(each.but(is_stale=files != workspace) for each in findings)
        return ()

    def faults(self, name: str, report: Report, effort: Effort) -> Procedure[Findings | Failure]:
        """What goes back. Work that is passed on, or that no budget is left for, is only tried."""
        if report.question or not isinstance(report, Delivery):
            return ()
        words, findings = {word.number: word for word in report.checked}, Findings()
        for each in self.checks:
            run = yield from self._run(f"{name}/check/{each.number}", each, effort)
            if isinstance(run, Failure):
                return run
            findings += (each.but(run=run, word=words.get(each.number)),)
        self.tried.append((report, effort.workspace, findings))
        is_last = self.returns == RETURNS or effort.spend.reaches(self.think.budget)
        if is_last or {report.pass_to, report.disputes} - {None, self.think.agent}:
            return ()
        faults = tuple(filter(self._goes_back, findings))
        self.returns += bool(faults)
        return faults

    def _goes_back(self, each: Finding) -> bool:
        """An old failure may be the very one that was to be mended, so the builder is asked once."""
        is_unowned = each.standing is Standing.OLD and not (each.word or self.returns)
        return is_unowned or each.standing in (Standing.FAILED, Standing.UNSAID)

    def _run(self, name: str, each: Finding, effort: Effort) -> Procedure[ToolResult | Failure | None]:
        """Brain's run in the builder's own shell, so not where an operator has given it none."""
        if not (command := each.check.command):
            return None
        call = ToolCall(
            id=name, name="shell", arguments={"command": command, "keep": False}, effect=Effect.DRAFT
        )
        think = self.think
        result = yield from Use(
            name,
            think.agent,
            call.but(name=Visit.CHECK, arguments={}) if each.before else call,
            workspace=effort.workspace,
            base=effort.base,
            deadline=think.deadline + effort.waited,
            progress=think.progress,
        )
        if isinstance(result, Failure):
            return result
        return result.but(text=result.text[-_KEPT:]) if result.ran else None
