"""Each round that a release may have stored is still played as it was, from wherever it stopped."""

import json
from hashlib import sha256

import pytest

from config.runtime.wording import languages, words_in
from protocol.core.steps import Post
from router.features import ABILITIES
from tests.golden import rounds, seal

HOW = (
    "Give the procedure the next revision, keep the old way for older rounds with "
    "`if (yield from since(REVISION)):`, and run `make golden`. See docs/procedures.md."
)


def holds(now, then):
    """A record may have gained fields since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(now, list) and isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def recorded(procedure):
    return [
        each
        for revision in rounds.revisions()
        for each in rounds.read(revision)
        if each.procedure == procedure
    ]


def test_no_recorded_procedure_is_gone():
    names = {each.procedure for revision in rounds.revisions() for each in rounds.read(revision)}
    assert names <= ABILITIES.kinds.keys(), "Stored tasks know a procedure by its name. Put the old one back."


@pytest.mark.parametrize("procedure", ABILITIES.kinds)
def test_every_prefix_asks_for_what_it_did(procedure):
    for played in recorded(procedure):
        for length, then in enumerate(played.asked):
            now, last = played.asks(length), played.journal[length - 1][0] if length else "its opening"
            where = f"A stored round of {procedure}, revision {played.opening.revision}, after {last!r}"
            assert list(now) == list(then), f"{where}, waited for {list(then)} and now for {list(now)}. {HOW}"
            changed = [
                f"{step}: {name}"
                for step, fields in then.items()
                for name, value in (fields or {}).items()
                if not holds((now[step] or {}).get(name), value)
            ]
            assert holds(now, then), f"{where}, now differs in {changed or list(now)}. {HOW}"


@pytest.mark.parametrize("procedure", ABILITIES.kinds)
def test_every_card_can_be_drawn_in_every_language(procedure):
    steps = []
    for played in recorded(procedure):
        results = dict(played.journal)
        played.after(0, lambda step, results=results: steps.append(step) or results.get(step.name))
    posts = [step for step in steps if isinstance(step, Post)]
    assert posts
    assert all(post.card(words_in(language)).text for post in posts for language in languages())


@pytest.mark.parametrize("kind", ABILITIES.kinds.values(), ids=ABILITIES.kinds)
def test_the_revision_that_new_rounds_get_is_recorded(kind):
    assert kind.revision == max((each.opening.revision for each in recorded(kind.name)), default=None), (
        f"{kind.name} has no golden rounds of revision {kind.revision}. Run `make golden`, with tests that "
        f"play it. Its revision must be the newest, and above {max(rounds.RELEASED)}. See docs/procedures.md."
    )


@pytest.mark.parametrize("revision", rounds.revisions())
def test_a_revision_understands_the_words_that_it_did(revision):
    then, now = json.loads((rounds.FOLDER / f"{revision}.words.json").read_bytes()), rounds.words_of(revision)
    assert {key: now.get(key) for key in then} == then, (
        f'A stored reply would mean something else. Put new words under a key such as "yes@{revision + 1}", '
        "give that revision to the procedures that are to understand them, and run `make golden`. "
        "See docs/procedures.md."
    )


@pytest.mark.parametrize("revision", rounds.RELEASED)
def test_a_released_revision_is_not_recorded_again(revision):
    assert sha256(rounds.path_of(revision).read_bytes()).hexdigest().startswith(rounds.RELEASED[revision])


def test_no_rule_has_changed_unawares():
    changed = sorted({name for name, _ in seal.digests().items() ^ seal.sealed().items()})
    assert not changed, (
        f"A replay uses {', '.join(changed)}. Could any stored round now take another "
        f"path, as after a change to a step, a validator, a bound or a pattern? {HOW} "
        "If none could, run `make seal`."
    )
