import asyncio
import json

import pytest

from config.runtime.settings import Price, Rates
from passto.rehearsal.models_api import Stream, Usage
from protocol.failure import Cause
from protocol.spend import Spend
from tests.models.questions import FIELDS, PICTURE, PROMPT, WITH_TOOLS, ask, asking, in_turn, until
from workers.models import first_spend
from workers.models.provider import Streamed

PRICE = Price(input=2, output=10)


def test_a_priced_model_is_counted_in_dollars_and_any_other_in_tokens(api, model):
    api.script = in_turn(Stream(FIELDS, usage=Usage(1000, 500)))
    assert ask(model(price=PRICE)).spend == Spend(dollars=0.007)
    assert ask(model()).spend == Spend(tokens=1500)


def test_cached_tokens_have_their_own_rates_where_those_are_known(api, model, provider):
    api.script = in_turn(Stream(FIELDS, usage=Usage(1000, 500, cache_read=10_000, cache_write=2000)))
    assert ask(model(price=PRICE)).spend.dollars == pytest.approx(0.014 if provider == "anthropic" else 0.031)
    own = Price(input=2, output=10, cache_read=0.1, cache_write=3)
    assert ask(model(price=own)).spend.dollars == pytest.approx(0.014)


@pytest.mark.parametrize(("cached", "dollars"), [(0, 0.207), (1, 1.0350001)])
def test_a_long_prompt_pays_the_higher_tier_for_everything(api, model, cached, dollars):
    price = Price(input=2, output=10, above={100_000: Rates(input=10, output=50, cache_read=0.1)})
    api.script = in_turn(Stream(FIELDS, usage=Usage(100_000, 700, cache_read=cached)))
    assert ask(model(price=price)).spend.dollars == pytest.approx(dollars)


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
    assert 850 < api.calls[0].room < 1000
    failure = ask(model(price=price), left)
    assert failure.cause is Cause.BUDGET
    assert failure.spend != Spend()


def test_no_call_is_made_when_too_little_is_left(api, model):
    failure = ask(model(price=PRICE, fallback="spare"), Spend(dollars=0.001, tokens=10**6), spare=model())
    assert (failure.cause, api.calls) == (Cause.BUDGET, [])


def test_a_free_model_needs_no_budget(model):
    assert ask(model(price=Price(input=0, output=0)), Spend()).fields == FIELDS


def dearest(call, **how):
    """A token for each byte of the request, and the longest answer that it allows."""
    size = len(json.dumps(call.request, ensure_ascii=False).encode()) + 4000 * call.images
    searches = sum(tool.get("max_uses", 0) for tool in call.request.get("tools", []))
    return Stream(FIELDS, usage=Usage(0, call.room, cache_write=size), searches=searches, **how)


@pytest.mark.parametrize(
    "price", [PRICE, Price(input=2, output=10, above={9000: Rates(input=9, output=45)}), None]
)
@pytest.mark.parametrize("changes", [{"user": "😀" * 5000}, {"images": (PICTURE,) * 3}, {"search": True}])
def test_first_spend_pays_for_a_whole_answer(api, model, price, changes):
    api.script = dearest
    prompt = WITH_TOOLS.but(**changes)
    most = first_spend({"main": model(price=price)}, "main", prompt)
    answer = ask(model(price=price), most, prompt)
    assert (answer.fields, api.calls[0].room) == (FIELDS, 8192)
    assert answer.spend.within(most) == answer.spend


@pytest.mark.parametrize("dollars", [0.02, 0.15, 0.6])
@pytest.mark.parametrize(
    "how", [{"stop": "refusal"}, {"stop": "pause_turn"}, {"stop": "max_tokens"}, {"fault": "drops"}]
)
def test_retries_fallbacks_and_searches_stay_within_what_is_left(api, model, dollars, how):
    api.script = lambda call: dearest(call, **how)
    prompt = PROMPT.but(user="😀" * 1000, search=True)
    result = ask(
        model(price=PRICE, fallback="spare"), Spend(dollars=dollars), prompt, spare=model(price=PRICE)
    )
    assert 0 < result.spend.dollars <= dollars


def test_a_cancelled_call_tells_what_it_had_cost(api, model, monkeypatch):
    api.script = in_turn(Stream("x" * 6000, fault="hangs"))
    streamed, costs = Streamed(), []
    monkeypatch.setattr("workers.models.endpoint.Streamed", lambda: streamed)

    async def run():
        async with asking() as ask:
            call = asyncio.create_task(ask(model(), on_spend=costs.append))
            await until(lambda: len("".join(streamed.pieces)) == 3000)
            call.cancel()
            await asyncio.wait([call])

    asyncio.run(run())
    assert 1000 < sum(costs, Spend()).tokens < 1200
