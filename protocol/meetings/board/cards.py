"""The lines of the board's cards."""

from collections.abc import Iterator, Sequence

from protocol.ledger.decisions import Position
from protocol.meetings.board.arithmetic import NEVER, accounts, batch, profit
from protocol.meetings.board.forms import INPUTS, Advice, Costed, Figures, Priced, Rebuttal, SummingUp
from protocol.meetings.cards import aside, section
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


def missing_inputs(names: Sequence[str], requester: str) -> Phrase:
    return Phrase.of("meeting.board.ask_inputs", name=requester, inputs=_named(names))


def citations(policy: Policy, rebuttal: Rebuttal) -> list[Phrase]:
    """In the policy's own words, which code looks up."""
    cited = [phrase("board.clause", id=name, text=policy.clauses[name]) for name in rebuttal.clauses[:3]]
    return cited or [phrase("board.no_policy")]


def sums(figures: Costed) -> list[Phrase]:
    found = accounts(figures)
    return [
        phrase("board.profit", monthly=found.monthly_profit, margin=amount("percent", profit(figures))),
        phrase("board.break_even", units=amount("units", found.break_even)),
        phrase("board.capital", capital=found.capital, payback=amount("months", found.payback)),
    ]


def all_sums(figures: Costed) -> list[Phrase]:
    stock = batch(figures)
    return [*sums(figures), *([phrase("board.sold_out", profit=stock.profit)] if stock else [])]


def two_plans(
    bold: str,
    advice: Advice,
    figures: Figures | None,
    turns: Sequence[Entry],
    policy: Policy,
    rebuttal: Rebuttal | None,
) -> tuple[Phrase, ...]:
    checked = [aside(phrase("board.checked", clauses=", ".join(rebuttal.clauses)))] if rebuttal else []
    return (
        phrase(f"board.advises_{advice.recommends.lower()}"),
        phrase("board.plain", text=advice.why),
        section(Phrase.of("button.bold")),
        phrase("board.plain", text=bold),
        section(Phrase.of("button.cautious")),
        phrase("board.plain", text=advice.position),
        *([phrase("council.go_back", condition=advice.go_back_if)] if advice.go_back_if else []),
        *_side_by_side(figures or Costed(position=bold), advice),
        *(aside(phrase("line", seat=turn.by, position=turn.text)) for turn in turns),
        *(checked if policy.clauses else [aside(phrase("board.no_policy"))]),
    )


def _side_by_side(bold: Costed, cautious: Costed) -> Iterator[Phrase]:
    left, right = _column(bold), _column(cautious)
    if rows := [name for name in left if left[name] or right[name]]:
        yield section(phrase("board.both"))
        yield from (phrase(f"board.row.{name}", bold=left[name], cautious=right[name]) for name in rows)
        if cautious.figures_source:
            yield phrase("board.estimated", source=cautious.figures_source)
    if unknown := [name for name in INPUTS if None in (getattr(bold, name), getattr(cautious, name))]:
        yield (
            Phrase.of("meeting.board.unknown", inputs=_named(unknown)) if rows else phrase("board.no_figures")
        )


def _column(figures: Costed) -> dict[str, Phrase | float | None]:
    found, stock = accounts(figures), batch(figures)
    return {
        "margin": amount("percent", profit(figures)),
        "units": figures.monthly_units,
        "break_even": _or_never(found.break_even),
        "profit": found.monthly_profit,
        "capital": found.capital,
        "payback": amount("months", found.payback),
        "sold_out": stock.profit if stock else None,
        "to_recover": _or_never(stock.units_to_recover) if stock else None,
    }


def _or_never(number: float | None) -> Phrase | float | None:
    return phrase("board.never") if number == NEVER else number


def _named(inputs: Sequence[str]) -> tuple[Phrase, ...]:
    return tuple(phrase(f"board.input.{name}") for name in inputs)


def with_changes(
    turns: Sequence[Entry],
    policy: Policy,
    rebuttal: Rebuttal | None,
    figures: Figures | None,
    changes: Sequence[str],
) -> tuple[Phrase, ...]:
    """The hearing's card in revision 1."""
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
