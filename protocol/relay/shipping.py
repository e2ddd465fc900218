"""A dispatch in a repository: what code does before the agent starts, and once its work is checked."""

from dataclasses import dataclass
from typing import Any

from protocol.card import File
from protocol.core.approval import Approver
from protocol.core.asking import Effort, approval_step
from protocol.core.questions import cancels
from protocol.core.steps import Procedure, Progress, Use
from protocol.failure import Cause, Failure
from protocol.foreign import one_line
from protocol.relay.case import Case
from protocol.relay.checks import Before, Check, Finding, Findings, falls_short
from protocol.relay.report import Report
from protocol.relay.shipment import Publication, Shipment
from protocol.repositories import Visit, diff_name
from protocol.team import Agent, Role
from protocol.text import clip
from protocol.tools import Ending, ToolCall, ToolResult
from protocol.units import MINUTE

_TITLE, _DESCRIPTION = 100, 20_000  # characters
_GRACE = 5 * MINUTE  # so that a yes is not lost to a deadline that had almost passed


@dataclass(frozen=True)
class Shipping:
    name: str
    agent: Agent
    progress: Progress

    def prepare(self, case: Case) -> Procedure[tuple[Case, Failure | None]]:
        """Brings the work onto the newest commit. For a builder, runs `setup` and `check` on that."""
        if not case.repository:
            return case, None
        effort = Effort(case.workspace, case.base)
        opened = yield from self._visit("open", Visit.OPEN, effort, case.deadline, name=case.repository)
        if isinstance(opened, Failure):
            return case, opened
        if (base := opened.base) is None:  # the config has no repositories any more
            return case, Failure(cause=Cause.REPOSITORY_CLOSED, detail=case.repository)
        case = case.but(base=base, workspace=effort.workspace)
        known = ((each.before.commit, each.check.command) for each in case.checks if each.before)
        if self.agent.role is not Role.BUILDER or (base.commit, base.check) in known:
            return case, None

        run = yield from self._visit("before", Visit.CHECK, Effort({}, base), case.deadline)
        if isinstance(run, Failure):
            return case, run
        checks = tuple(each for each in case.checks if not each.before)
        if base.check:
            before = Before.of(base.commit, run)
            checks += (
                Finding(number=len(checks) + 1, check=Check(what="", command=base.check), before=before),
            )
        return case.but(checks=checks), None

    def ship(
        self, case: Case, report: Report, findings: Findings, effort: Effort
    ) -> Procedure[Shipment | None]:
        """An operator's reason for a no stays among the effort's letters, and opens the next dispatch."""
        base = effort.base
        if not base or self.agent.role is not Role.BUILDER or report.question or report.disputes:
            return None
        shipment = Shipment(trunk=base.trunk, branch=base.branch, link=base.link)
        if cancels(effort.letters):
            return shipment.but(refusal=Ending.CANCELLED)
        if falls_short(findings):
            return shipment

        words = _words(report, findings)
        deadline = case.deadline + effort.waited
        proposed = yield from self._visit(
            "propose", Visit.PROPOSE, Effort(effort.workspace, base), deadline, **words
        )
        if isinstance(proposed, Failure):
            return shipment.but(failure=proposed)
        assert proposed.proposal
        assert proposed.workspace
        diff = proposed.workspace[diff_name(case.task)]
        file = File(name=diff_name(case.task), blob=diff, vital=True)
        act = Publication(case.task, case.terms, self.agent.label, base, proposed.proposal, file, findings)
        approval = yield from Approver(case.task, case.terms, self.agent).put(
            approval_step(self._step("propose")), act.card
        )
        effort.letters += approval.letters + ((approval.reply,) if approval.reply else ())
        effort.waited += approval.waited
        was_shown = approval.refusal is not Ending.NOT_ASKED
        shipment = shipment.but(refusal=approval.refusal, by=approval.by, diff=diff if was_shown else None)
        if approval.refusal:
            return shipment

        deadline, approved = case.deadline + effort.waited + _GRACE, proposed.proposal.model_dump(mode="json")
        published = yield from self._visit("publish", Visit.PUBLISH, effort, deadline, **approved)
        if isinstance(published, Failure):
            return shipment.but(failure=published)
        assert published.base
        assert published.proposal
        return shipment.but(is_published=True, link=published.base.link, drift=published.proposal.drift)

    def _visit(
        self, step: str, visit: Visit, effort: Effort, deadline: float, /, **arguments: Any
    ) -> Procedure[ToolResult | Failure]:
        result = yield from Use(
            self._step(step),
            self.agent.name,
            ToolCall(id=step, name=visit, arguments=arguments, effect=None),
            workspace=effort.workspace,
            base=effort.base,
            deadline=deadline,
            approved=visit is Visit.PUBLISH,
            progress=self.progress,
        )
        if isinstance(result, ToolResult):
            effort.take(result)
        return result

    def _step(self, step: str) -> str:
        """Each counts as an asker of its own, so that its files do not displace another's."""
        return f"{self.name}/{step}/repository/0"


def _words(report: Report, findings: Findings) -> dict[str, str]:
    """Of the commit and the pull request. They list only the checks that code ran."""
    first, _, rest = report.deliverable.strip().partition("\n")
    title, body = (first.lstrip("# "), rest) if first.startswith("#") else ("", report.deliverable)
    ran = [
        f"- {'✗' if each.run.failed else '✓'} `` {one_line(each.check.command or '', 200)} ``"
        for each in findings
        if each.run
    ]
    body = clip(body.strip() or "\n".join(report.conclusions), _DESCRIPTION)
    return {
        "title": one_line(title or report.conclusions[0], _TITLE),
        "description": "\n".join((body, "", *ran)).strip(),
    }
