"""Holds a report's words against what is really in the workspace."""

import re

from protocol.core.asking import Effort
from protocol.relay.report import Report
from protocol.team import Agent, Role

_PRODUCTS = "png|jpe?g|gif|svg|pdf|xlsx|docx|pptx|zip|csv|tsv"
_SOURCES = "md|txt|json|html|py|sh|sql|ya?ml"
_NOT_PROSE = re.compile(r"\w+://\S+|Assumption:.*")
_PICTURE = re.compile(r"!\[[^\]\n]{0,200}\]\(([^)\s:]{1,200})\)")


def missing_files(report: Report, agent: Agent, effort: Effort) -> tuple[str, ...]:
    """Next steps, and Brain's conclusions, may speak of files that are still to be made.

    An agent that used no tool may mean a listing in its deliverable by a source file's name.
    """
    if effort.base:  # most of a repository's files are not in the workspace, and its diff shows what was made
        return ()
    claims = report.evidence if agent.role is Role.BRAIN else report.conclusions + report.evidence
    endings = f"{_PRODUCTS}|{_SOURCES}" if effort.exchanges else _PRODUCTS
    prose = _NOT_PROSE.sub("", "\n".join(claim[:2000] for claim in claims))
    named = re.findall(rf"(?<![\w-])[\w-]{{1,80}}\.(?:{endings})(?![A-Za-z0-9])", prose, re.IGNORECASE)
    named += (path.rpartition("/")[2] for path in _PICTURE.findall(report.deliverable))
    present = [path.rpartition("/")[2].lower() for path in effort.workspace]
    # By their ends, as a name may have a space in it, and Chinese puts none before it.
    return tuple(
        name
        for name in dict.fromkeys(named)
        if not any(file.endswith(name.lower()) or name.lower().endswith(file) for file in present)
    )


def doubts(agent: Agent, report: Report, effort: Effort) -> tuple[str, ...]:
    return tuple(
        f"{name}: no such file is in the workspace" for name in missing_files(report, agent, effort)[:8]
    )
