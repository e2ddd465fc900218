import json

import pytest
from aiohttp import web

from passto.rehearsal.loopback import Loopback
from passto.rehearsal.models_api import Calls, Stream
from tests.models.questions import FIELDS, LS, PICTURE, PROMPT, SCHEMA, WITH_TOOLS, after, ask, in_turn
from workers.models.reading import EXCERPT

only_anthropic = pytest.mark.parametrize("provider", ["anthropic"])
only_openai = pytest.mark.parametrize("provider", ["openai"])


def test_calls_and_their_results_make_a_conversation(api, model):
    script = {"command": "<think>data</think>计划" * 50}
    api.script = in_turn(
        Calls(LS, ("shell", script), text="<think>hm</think>" + "why " * 99, reasoning="secret"),
        Calls(("shell", "")),
        FIELDS,
    )
    prompt = WITH_TOOLS.but(images=(PICTURE,), closing="Look first.")
    first = ask(model(), prompt=prompt)
    assert [(call.name, call.arguments) for call in first.calls] == [LS, ("shell", script)]
    assert (first.fields, first.excerpt) == (None, ("why " * 99)[:EXCERPT])
    prompt = after(prompt, first, "a.csv", " ")
    second = ask(model(), prompt=prompt)
    assert second.calls[0].arguments == {}
    assert (
        ask(model(), prompt=after(prompt, second).but(closing="Report.", must_answer=True)).fields == FIELDS
    )
    assert [(call.tools, call.images, call.schema) for call in api.calls] == [(["shell"], 1, SCHEMA)] * 3
    assert [call.must_answer for call in api.calls] == [False, False, True]
    last = api.calls[-1]
    assert last.results == ["a.csv", "(no output)", "ok"]
    assert last.prompt.endswith("ok\n\nReport.")
    assert "secret" in str(last.request)


@pytest.mark.parametrize("arguments", ['{"command": "l', "[1]", '{"a":' * 99 + "1" + "}" * 99])
def test_broken_arguments_are_none_and_the_talk_goes_on(api, model, arguments):
    api.script = in_turn(Calls(("shell", arguments), ("shell", '{"a": "\\ud800"}')), FIELDS)
    answer = ask(model(), prompt=WITH_TOOLS)
    assert [call.arguments for call in answer.calls] == [None, {"a": "\ufffd"}]
    assert ask(model(), prompt=after(WITH_TOOLS, answer)).fields == FIELDS


def test_missing_and_repeated_ids_are_replaced(api, model):
    api.script = in_turn(Calls((*LS, ""), (*LS, "same"), (*LS, "same")), Calls((*LS, "same")), FIELDS)
    prompt = WITH_TOOLS
    for _ in range(2):
        prompt = after(prompt, ask(model(), prompt=prompt))
    assert len({call.id for each in prompt.exchanges for call in each.answer.calls} - {""}) == 4
    assert ask(model(), prompt=prompt).fields == FIELDS


@pytest.mark.parametrize(
    ("provider", "stop"),
    [
        ("anthropic", "max_tokens"),
        ("openai", "max_tokens"),
        ("responses", "max_tokens"),
        ("anthropic", "schema_enforcement_failed"),
    ],
)
def test_an_unfinished_turn_calls_nothing(api, model, stop):
    api.script = in_turn(Calls(LS, stop=stop))
    answer = ask(model(), prompt=WITH_TOOLS)
    assert (answer.calls, answer.cut_off) == ((), stop == "max_tokens")


@pytest.mark.parametrize("prompt", [PROMPT, WITH_TOOLS.but(must_answer=True)])
def test_a_call_that_was_not_allowed_is_dropped(api, model, prompt):
    api.script = in_turn(Calls(LS))
    assert ask(model(), prompt=prompt).calls == ()


@pytest.mark.parametrize("other", ["anthropic", "openai", "responses"])
def test_reasoning_goes_back_to_its_own_model_alone(api, model, other):
    api.script = in_turn(
        Calls((*LS, "functions.shell:0"), text="why", reasoning="mine"), Calls(LS, reasoning="theirs"), FIELDS
    )
    prompt = after(WITH_TOOLS, ask(model(), prompt=WITH_TOOLS))
    prompt = after(prompt, ask(model(provider=other, model="small"), prompt=prompt))
    assert ask(model(), prompt=prompt).fields == FIELDS
    _, spare, back = (str(call.request) for call in api.calls)
    assert ("why" in spare, "mine" in spare, "functions." in spare) == (True, False, False)
    assert ("mine" in back, "theirs" in back) == (True, False)


@only_anthropic
@pytest.mark.parametrize("change", [{"system": "You build."}, {"user": "Plan more."}, {"search": True}])
def test_thinking_is_left_out_once_what_came_before_it_has_changed(api, model, change):
    api.script = in_turn(Calls(LS, reasoning="mine"), FIELDS)
    prompt = after(WITH_TOOLS, ask(model(), prompt=WITH_TOOLS))
    assert ask(model(), prompt=prompt.but(**change)).fields == FIELDS
    assert (len(api.calls), api.calls[1].results) == (2, ["ok"])


@only_openai
@pytest.mark.parametrize("index", [{}, {"index": 0}])
def test_whole_calls_under_one_index_keep_their_signature(api, model, index):
    signed = {"extra_content": {"google": {"thought_signature": "sig"}}}
    use = {**index, "id": "", "function": {"name": "shell", "arguments": '{"command": "ls"}'}}
    chunk = {"choices": [{"delta": {"tool_calls": [use | signed, use]}, "finish_reason": "stop"}]}

    async def handler(request):
        return web.Response(content_type="text/event-stream", text=f"data: {json.dumps(chunk)}\n\n")

    with Loopback(handler) as server:
        answer = ask(model(base_url=server.url), prompt=WITH_TOOLS)
    assert [(call.name, call.arguments) for call in answer.calls] == [LS, LS]
    assert ask(model(), prompt=after(WITH_TOOLS, answer)).fields == FIELDS
    assert api.calls[0].messages[2]["tool_calls"][0]["extra_content"] == signed["extra_content"]


@only_openai
def test_fragments_of_reasoning_go_back_as_they_were_signed(api, model):
    api.script = in_turn(Calls(LS, reasoning="Let me look.", fragments=True), FIELDS)
    answer = ask(model(), prompt=WITH_TOOLS)
    assert ask(model(), prompt=after(WITH_TOOLS, answer)).without == {}
    text, encrypted = api.calls[1].messages[2]["reasoning_details"]
    assert (text["text"], encrypted["data"], len(api.calls)) == ("Let me look.", "opaque", 2)


@only_anthropic
def test_a_paused_search_is_resumed_and_paid_for(api, model):
    api.script = in_turn(
        Stream(reasoning="one", searches=2, stop="pause_turn"), Calls(LS, reasoning="two", searches=1), FIELDS
    )
    prompt = WITH_TOOLS.but(search=True)
    answer = ask(model(), prompt=prompt)
    assert (answer.spend.dollars, answer.spend.tokens) == (pytest.approx(0.03), 300)
    assert ask(model(), prompt=after(prompt, answer)).fields == FIELDS
    turn = api.calls[2].messages[1]["content"]
    assert [block["input"] for block in turn if "input" in block] == [{"query": "news"}] * 3 + [LS[1]]


@only_anthropic
def test_a_turn_that_keeps_pausing_ends(api, model):
    api.script = in_turn(Stream(searches=1, stop="pause_turn"))
    assert (ask(model(), prompt=PROMPT.but(search=True)).fields, len(api.calls)) == (None, 3)


def test_search_and_caching_are_for_anthropic_alone(api, model, provider):
    answer = ask(model(), prompt=PROMPT.but(search=True))
    ask(model())
    offered = (api.calls[0].tools, list(answer.without))
    assert offered == ((["web_search"], []) if provider == "anthropic" else ([], ["search"]))
    assert ["cache_control" in call.request for call in api.calls] == [provider == "anthropic", False]
