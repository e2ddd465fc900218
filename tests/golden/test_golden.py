"""Each round that a release may have stored is still played as it was, from wherever it stopped."""

from tests.golden import rounds


def test_every_prefix_asks_for_what_it_did():
    for played in rounds.read(1):
        assert [played.asks(length) for length in range(len(played.journal) + 1)] == played.asked
