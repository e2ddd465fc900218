"""Finds what an endpoint lacks: by its words where they name it, and else by going without."""

from collections.abc import Iterator, Set
from itertools import combinations

from workers.models.features import ABILITIES, Feature
from workers.models.trouble import Trouble

_DISPENSABLE = (
    Feature.CACHE,
    Feature.REASONING,
    Feature.ROOM,
    Feature.SCHEMA_WITH_TOOLS,
    Feature.SCHEMA,
    Feature.JSON_MODE,
    Feature.TOOL_CHOICE,
)


class Negotiation:
    """One question's way to a request that is taken.

    An unexplained refusal first costs what the work does not need, one feature after another. Only then
    are abilities left out, as few at a time as can be, so that none is lost for another's fault.
    """

    def __init__(self) -> None:
        self._named: dict[Feature, Trouble] = {}
        self._dispensed: set[Feature] = set()
        self._trials: Iterator[tuple[Feature, ...]] | None = None
        self._trial: tuple[Feature, ...] = ()
        self._guessed: dict[Feature, Trouble] = {}

    @property
    def given_up(self) -> set[Feature]:
        return {*self._named, *self._dispensed, *self._trial}

    @property
    def blamed(self) -> dict[Feature, Trouble]:
        """Once a request was taken: what stood in its way, and the refusal of each."""
        return self._named | self._guessed

    def concede(self, refusal: Trouble, sent: Set[Feature]) -> bool:
        """Returns whether there is another request to try."""
        if named := next((feature for feature in refusal.about if feature in sent), None):
            self._named[named] = refusal
            return True
        if not refusal.is_invalid:
            return False
        if spare := next((feature for feature in _DISPENSABLE if feature in sent), None):
            self._dispensed.add(spare)
        else:
            self._trials = self._trials or _fewest_first([each for each in ABILITIES if each in sent])
            self._trial = next(self._trials, ())
        suspects = (*self._trial, spare) if spare else self._trial
        self._guessed = dict.fromkeys(suspects, refusal)
        return bool(suspects)


def _fewest_first(abilities: list[Feature]) -> Iterator[tuple[Feature, ...]]:
    for size in range(len(abilities)):
        yield from combinations(abilities, size + 1)
