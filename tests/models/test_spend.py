import pytest

from config.settings import Price
from passto.rehearsal.models_api import Stream, Usage
from protocol.failure import Cause
from protocol.spend import Spend
from tests.models.questions import FIELDS, ask, in_turn

PRICE = Price(input=2, output=10)


def test_a_priced_model_is_counted_in_dollars_and_any_other_in_tokens(api, model):
    api.script = in_turn(Stream(FIELDS, usage=Usage(1000, 500)))
    assert ask(model(price=PRICE)).spend == Spend(dollars=0.007)
    assert ask(model()).spend == Spend(tokens=1500)


def test_cached_tokens_have_their_own_rates_where_those_are_known(api, model, provider):
    api.script = in_turn(Stream(FIELDS, usage=Usage(1000, 500, cache_read=10_000, cache_write=2000)))
    assert ask(model(price=PRICE)).spend.dollars == pytest.approx(
        {"anthropic": 0.014, "openai": 0.031}[provider]
    )


def test_missing_usage_is_estimated(api, model):
    api.script = in_turn(Stream("x" * 3000, reasoning="y" * 3000, usage=None))
    assert 2000 < ask(model()).spend.tokens < 2200


def test_broken_tries_and_fallbacks_all_count(api, model):
    api.script = in_turn(503, Stream("x" * 6000, fault="ends_early"), Stream(stop="refusal"))
    failure = ask(model(fallback="spare"), spare=model(price=PRICE))
    assert failure.cause is Cause.MODEL_REFUSED
    assert 1150 < failure.spend.tokens < 1300
    assert failure.spend.dollars == pytest.approx(0.0007)


@pytest.mark.parametrize(("price", "left"), [(PRICE, Spend(dollars=0.0115)), (None, Spend(tokens=1700))])
def test_max_tokens_is_lowered_to_what_is_left(api, model, price, left):
    api.script = in_turn(FIELDS, Stream("{", stop="max_tokens"))
    assert ask(model(price=price), left).fields == FIELDS
    assert 850 < api.calls[0].request["max_tokens"] < 1000
    failure = ask(model(price=price), left)
    assert failure.cause is Cause.BUDGET
    assert failure.spend != Spend()


def test_no_call_is_made_when_too_little_is_left(api, model):
    failure = ask(model(price=PRICE, fallback="spare"), Spend(dollars=0.001, tokens=10**6), spare=model())
    assert (failure.cause, api.calls) == (Cause.BUDGET, [])


def test_a_free_model_needs_no_budget(model):
    assert ask(model(price=Price(input=0, output=0)), Spend()).fields == FIELDS
