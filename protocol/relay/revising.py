"""A long plan that has hardly changed is not posted again."""

from protocol.relay.case import Turn
from protocol.relay.report import Report
from protocol.team import Role

_LONG, _SHARE = 800, 0.3  # characters of a plan, and the most of it that counts as a small change


def changed_lines(turn: Turn) -> str:
    """Empty where the whole is to be posted. Builder's work is forwarded as it stands, so it always is."""
    report = turn.outcome
    if not isinstance(report, Report) or turn.dispatch.agent.role is Role.BUILDER:
        return ""
    before, after = (
        [line for line in text.splitlines() if line.strip()] for text in (turn.seen, report.deliverable)
    )
    # Only lines that were changed in their places can be shown without saying where they belong.
    if len(turn.seen) < _LONG or len(before) != len(after):
        return ""
    changed = "\n\n".join(new for old, new in zip(before, after, strict=True) if old != new)
    return changed if len(changed) <= _SHARE * len(turn.seen) else ""
