"""The lines of the board's cards."""

from collections.abc import Sequence

from protocol.ledger.decisions import Position
from protocol.meetings.board.arithmetic import NEVER, accounts, profit
from protocol.meetings.board.forms import Figures, Priced, Rebuttal, SummingUp
from protocol.meetings.minutes import Entry, phrase
from protocol.meetings.policy import Policy
from protocol.wording import Phrase


def proposal(summary: SummingUp, dissent: Sequence[Position]) -> tuple[Phrase, ...]:
    return (
        phrase("board.proposal", plan=summary.position),
        *(phrase("point", text=point) for point in summary.points[:3]),
        *(phrase("dissent", seat=each.label, position=each.text) for each in dissent),
    )


def missing_figures(figures: Priced, requester: str) -> Phrase:
    which = "cost" if figures.unit_price else "both" if figures.unit_cost is None else "price"
    return phrase("board.ask_figures", name=requester, figures=phrase(f"board.lacks_{which}"))


def citations(policy: Policy, rebuttal: Rebuttal) -> list[Phrase]:
    """In the policy's own words, which code looks up."""
    cited = [phrase("board.clause", id=name, text=policy.clauses[name]) for name in rebuttal.clauses[:3]]
    return cited or [phrase("board.no_policy")]


def sums(figures: Figures) -> list[Phrase]:
    found = accounts(figures)
    return [
        phrase("board.profit", monthly=found.monthly_profit, margin=amount("percent", profit(figures))),
        phrase("board.break_even", units=amount("units", found.break_even)),
        phrase("board.capital", capital=found.capital, payback=amount("months", found.payback)),
    ]


def hearing(
    turns: Sequence[Entry],
    policy: Policy,
    rebuttal: Rebuttal | None,
    figures: Figures | None,
    changes: Sequence[str],
) -> tuple[Phrase, ...]:
    checked = [phrase("board.checked", clauses=", ".join(rebuttal.clauses))] if rebuttal else []
    return (
        phrase("board.your_call"),
        *(phrase("line", seat=turn.by, position=turn.text) for turn in turns),
        phrase("board.cautious", changes=" · ".join(changes)) if changes else phrase("board.no_changes"),
        *(sums(figures) if figures else ()),
        *(checked if policy.clauses else [phrase("board.no_policy")]),
    )


def amount(unit: str, number: float | None) -> Phrase | None:
    if number is None:
        return None
    return phrase("board.never") if number == NEVER else phrase(f"board.{unit}", number=number)
