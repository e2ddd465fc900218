"""Does a council beat one answer? The blind tally is what its seats said before any heard another."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import comb

from protocol.ledger.decisions import Decision, Result, Review
from protocol.spend import Spend
from protocol.wording import Words

LOOKED_AT = 500  # of the latest decisions
ENOUGH = 10  # wins and losses of changed choices
_BY_CHANCE = 0.1


def worth(decisions: Iterable[Decision], words: Words) -> Iterator[str]:
    """No line where no council has decided."""
    councils = [each for each in decisions if each.chosen is not None]
    if not councils:
        return
    changed = [each for each in councils if each.chosen not in each.blind_favourites]
    kept = [each for each in councils if [each.chosen] == each.blind_favourites]
    yield words("ledger.worth.changed", changed=len(changed), councils=len(councils))
    if tied := len(councils) - len(changed) - len(kept):
        yield words("ledger.worth.tied", count=tied)
    for name, group in (("when_changed", changed), ("when_kept", kept)):
        if results := _results(group):
            yield words(f"ledger.worth.{name}", **{result: results[result] for result in Result})
    if seats := _right(changed):
        shown = (words("ledger.worth.seat", seat=label, right=right, of=of) for label, right, of in seats)
        yield words("ledger.worth.right", seats=" · ".join(shown))
    if costs := [each.cost for each in councils if each.cost is not None]:
        total = sum(costs, Spend())
        mean = Spend(dollars=total.dollars / len(costs), tokens=total.tokens // len(costs))
        yield words("ledger.worth.cost", cost=words.spend(mean), count=len(costs))
    results = _results(changed)
    wins, losses = results[Result.WIN], results[Result.LOSE]
    yield words(f"ledger.worth.{finding(wins, losses)}", count=wins + losses, enough=ENOUGH)


def finding(wins: int, losses: int) -> str:
    """A sign test, on the choices that the clash changed."""
    if (count := wins + losses) < ENOUGH:
        return "too_few"
    if 2 * sum(comb(count, n) for n in range(min(wins, losses) + 1)) / 2**count > _BY_CHANCE:
        return "unclear"
    return "better" if wins > losses else "worse"


def _reviewed(decisions: Iterable[Decision]) -> Iterator[tuple[Decision, Review]]:
    return ((each, each.review) for each in decisions if each.review)


def _results(decisions: Iterable[Decision]) -> Counter[Result]:
    return Counter(review.result for _, review in _reviewed(decisions))


def _right(decisions: Iterable[Decision]) -> list[tuple[str, int, int]]:
    """Each seat's label, how often it was right, and how often it was marked. The best first."""
    right, marked = Counter[str](), Counter[str]()
    labels: dict[str, str] = {}
    for decision, review in _reviewed(decisions):
        for each in decision.positions:
            if (mark := review.mark_of(each.seat)) is not None:
                labels.setdefault(each.seat, each.label)
                right[each.seat] += mark
                marked[each.seat] += 1
    return [(labels[seat], count, marked[seat]) for seat, count in right.most_common()]
