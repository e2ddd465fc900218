"""How long an answer and a prompt may be."""

import pytest

from config.runtime.settings import Price
from passto.rehearsal.models_api import Calls, Error, Stream, Usage, services
from protocol.failure import Cause
from protocol.spend import Spend
from tests.models.questions import FIELDS, LS, PROMPT, WITH_TOOLS, ask, ask_again, in_turn

PRICE = Price(input=2, output=10)


@pytest.mark.parametrize(
    ("settings", "rooms"),
    [
        ({}, [8192, 32_768]),
        ({"model": "anthropic/claude-sonnet-5.6"}, [64_000, 128_000]),
        ({"model": "deepseek-flash"}, [32_000, 64_000]),
        ({"model": "gpt-6.1-sol", "max_tokens": 999}, [999]),
    ],
)
def test_each_model_has_its_room(api, model, settings, rooms):
    api.script = services.thinker(Stream(FIELDS), needs=10**6)
    assert ask(model(**settings)).cut_off
    assert [call.room for call in api.calls] == rooms


def test_a_cut_off_turn_is_tried_again_with_its_tools_as_far_as_the_budget_goes(api, model):
    api.script = services.thinker(Calls(LS), needs=10_000)
    answer = ask(model(price=PRICE), Spend(dollars=0.25), WITH_TOOLS)
    assert (len(answer.calls), answer.spend.dollars) == (1, pytest.approx(0.08282))
    assert 10_000 < api.calls[1].room < 17_000


def test_no_second_try_is_made_with_less_room(api, model):
    api.script = services.thinker(Stream(FIELDS), needs=10_000)
    assert (ask(model(price=PRICE), Spend(dollars=0.15)).cut_off, len(api.calls)) == (True, 1)


def test_a_refused_second_try_leaves_the_cut_off_answer(api, model):
    api.script = in_turn(Stream(stop="max_tokens"), 400)
    assert (ask(model(), prompt=WITH_TOOLS).cut_off, len(api.calls)) == (True, 2)


@pytest.mark.parametrize("words", ["max_tokens must be at most 8192", "over the context length", "No."])
def test_a_known_model_on_a_smaller_host_gets_the_usual_room(api, model, words):
    api.script = lambda call: Error(400, words) if call.room > 8192 else FIELDS
    assert [answer.fields for answer in ask_again(2, model(model="glm-5"))] == [FIELDS] * 2
    assert [call.room for call in api.calls] == [32_000, 8192, 8192]


@pytest.mark.parametrize("provider", ["anthropic"])
@pytest.mark.parametrize(("dollars", "lost"), [(1, []), (0.2, ["search"])])
def test_room_gives_way_to_search_before_search_is_lost(api, model, dollars, lost):
    sonnet = model(model="claude-sonnet-5-6", price=PRICE)
    assert list(ask(sonnet, Spend(dollars=dollars), PROMPT.but(search=True)).without) == lost
    assert (api.calls[0].room > 8192, bool(api.calls[0].tools)) == (True, not lost)


@pytest.mark.parametrize("provider", ["openai"])
@pytest.mark.parametrize(
    "text", ["Plan the launch of our tea. " * 700, "请写一份新茶的发布计划。" * 600], ids=["en", "zh"]
)
def test_a_prompt_that_ollama_cut_is_a_failure_with_the_fix(api, model, text):
    prompt = PROMPT.but(user=text)
    for script in (
        services.ollama(Stream(FIELDS)),
        in_turn(Stream(fingerprint="fp_ollama", usage=Usage(4096, 9))),
    ):
        api.script = script
        failure = ask(model(), prompt=prompt)
        assert (failure.cause, "OLLAMA_CONTEXT_LENGTH=32768" in failure.detail) == (
            Cause.CONTEXT_TOO_LONG,
            True,
        )
    api.script = services.ollama(Stream(FIELDS), context=32_768)
    assert ask(model(), prompt=prompt).fields == FIELDS
