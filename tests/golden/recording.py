"""A pytest plugin. It notes each round of the newest revision that the tests play, and keeps the fewest."""

import json
import sys
from contextlib import suppress

import pytest

from protocol.core.kinds import Kind
from router.features import ABILITIES
from tests.golden import rounds
from tests.golden.choosing import fewest

NEWEST = max(kind.revision for kind in ABILITIES.kinds.values())
_replay, _played = Kind.replay, {}


def pytest_configure(config):
    if NEWEST in rounds.RELEASED:
        pytest.exit(f"Revision {NEWEST} is released, and is never recorded again. Raise it first.", 2)
    Kind.replay = _noted


def _noted(kind, opening, known, results, answer=lambda _: None):
    journal = list(results.items())

    def noting(step):
        if result := answer(step):
            journal.append((step.name, result))
        return result

    outcome = _replay(kind, opening, known, results, noting)
    if opening.revision == NEWEST:
        kept = _played.setdefault((kind.name, opening.model_dump_json()), [])
        kept[:] = [each for each in kept if each.journal != journal[: len(each.journal)]]
        kept.append(rounds.Round(kind.name, opening, journal))
    return outcome


def _still_holds(played):
    """So a run of a few tests adds to what is recorded, and replaces only what has changed."""
    with suppress(Exception):
        return [played.asks(length) for length in range(len(played.journal) + 1)] == played.asked
    return False


def pytest_sessionfinish(session):
    Kind.replay = _replay
    earlier = rounds.read(NEWEST) if NEWEST in rounds.revisions() else []
    chosen = fewest([*filter(_still_holds, earlier), *(each for kept in _played.values() for each in kept)])
    rounds.write(NEWEST, chosen)
    words = json.dumps(rounds.words_of(NEWEST), ensure_ascii=False).replace("], ", "],\n ")
    (rounds.FOLDER / f"{NEWEST}.words.json").write_text(words + "\n", "utf-8")
    print(f"\nRecorded {len(chosen)} rounds of revision {NEWEST}.", file=sys.stderr)
