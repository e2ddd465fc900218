"""What is particular to the Responses API. The other files run on it too."""

import pytest

from config.runtime.settings import Model
from passto.rehearsal.models_api import Calls, Error, services
from tests.models.questions import FIELDS, LS, WITH_TOOLS, after, ask, ask_again, in_turn
from workers.models.chat_api import Completions
from workers.models.dialects import dialects_of
from workers.models.responses_api import Responses


@pytest.fixture
def provider():
    return "openai"


@pytest.mark.parametrize(
    ("settings", "first"),
    [
        ({}, Responses),
        ({"base_url": "https://eu.api.openai.com/v1"}, Responses),
        ({"extra_body": {"reasoning_effort": "low"}}, Responses),
        ({"extra_body": {"seed": 1}}, Completions),
        ({"api": "chat"}, Completions),
        ({"base_url": "http://127.0.0.1/v1"}, Completions),
        ({"base_url": "http://127.0.0.1/v1", "api": "responses"}, Responses),
    ],
)
def test_which_api_is_spoken_first(settings, first):
    assert dialects_of(Model(provider="openai", model="gpt", **settings))[0] is first


def test_a_refusal_that_points_to_it_keeps_the_tools_and_the_settings(api, model):
    api.script = services.gpt(Calls(LS))
    gpt = model(extra_body={"reasoning_effort": "low", "verbosity": "low", "seed": 1})
    answers = ask_again(2, gpt, prompt=WITH_TOOLS)
    assert [(len(answer.calls), answer.without) for answer in answers] == [(1, {})] * 2
    assert [call.api for call in api.calls] == ["chat", "responses", "responses"]
    sent = api.calls[-1].request
    assert (sent["reasoning"], sent["text"]["verbosity"], sent["store"]) == ({"effort": "low"}, "low", False)
    assert sent["tools"][0]["strict"] is False


def test_where_chat_is_forced_the_answer_says_what_was_lost(api, model):
    api.script = services.gpt(FIELDS)
    assert ask(model(api="chat"), prompt=WITH_TOOLS).without == {"tools": "HTTP 400"}
    assert {call.api for call in api.calls} == {"chat"}


def test_a_conversation_begun_in_chat_goes_on(api, model):
    api.script = in_turn(Calls(LS, text="why", reasoning="hm"), FIELDS)
    prompt = after(WITH_TOOLS, ask(model(), prompt=WITH_TOOLS), "a.csv")
    assert ask(model(api="responses"), prompt=prompt).fields == FIELDS
    assert (len(api.calls), api.calls[1].results) == (2, ["a.csv"])


def test_a_turn_goes_back_whole(api, model):
    api.script = in_turn(Calls(LS, text="why", reasoning="hm"), FIELDS)
    ask(model(api="responses"), prompt=after(WITH_TOOLS, ask(model(api="responses"), prompt=WITH_TOOLS)))
    thought, remark, call, result = api.calls[1].request["input"][2:]
    assert (thought["encrypted_content"], remark["phase"]) == ("big:hm", "commentary")
    assert call["call_id"] == result["call_id"]


def test_reasoning_that_cannot_be_encrypted_is_left_out(api, model):
    refusal = Error(400, "Encrypted content is not supported with this model.")
    api.script = lambda call: refusal if "include" in call.request else Calls(LS, reasoning="hm")
    prompt = after(WITH_TOOLS, ask(model(api="responses"), prompt=WITH_TOOLS))
    assert ask(model(api="responses"), prompt=prompt).without == {}
    assert not any("id" in item for item in api.calls[-1].request["input"])


def test_chat_at_openai_itself_is_given_max_completion_tokens():
    body = Completions(Model(provider="openai", model="gpt"), http=None).body(WITH_TOOLS, 300, [])
    assert (body["max_completion_tokens"], body.get("max_tokens")) == (300, None)
