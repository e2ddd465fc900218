import asyncio

import pytest
from structlog.testing import capture_logs

from passto.rehearsal.models_api import Calls, Error, Stream
from protocol.failure import Cause
from tests.models.questions import (
    FIELDS,
    LS,
    PICTURE,
    SCHEMA,
    SPELLED_OUT,
    WITH_TOOLS,
    after,
    ask,
    ask_again,
    asking,
    in_turn,
)


def ask_each(model, *prompts):
    async def run():
        async with asking() as ask:
            return [await ask(model, prompt=prompt) for prompt in prompts]

    return asyncio.run(run())


@pytest.mark.parametrize(
    ("provider", "reply"),
    [
        ("anthropic", Error(400, "output_config cannot be used with tools")),
        (
            "openai",
            Error(400, "Function calling with a response mime type: 'application/json' is unsupported"),
        ),
        ("openai", Stream(FIELDS, fingerprint="b7000-abcdef")),
    ],
)
def test_the_schema_gives_way_while_tools_may_be_called(api, model, reply):
    api.script = lambda call: FIELDS if call.must_answer else reply if call.schema else Calls(LS)
    first, second, last = ask_each(model(), WITH_TOOLS, WITH_TOOLS, WITH_TOOLS.but(must_answer=True))
    assert (len(first.calls), len(second.calls), last.fields) == (1, 1, FIELDS)
    assert [call.schema for call in api.calls] == [SCHEMA, None, None, SCHEMA]
    assert SPELLED_OUT in api.calls[1].prompt


@pytest.mark.parametrize(
    "refusal",
    [
        Error(400, "gemma:2b does not support tools"),
        Error(400, '"auto" tool choice requires --enable-auto-tool-choice'),
        Error(404, "No endpoints found that support tool use."),
        Error(500, "tools param requires --jinja flag"),
    ],
)
def test_an_endpoint_without_tools_answers_from_what_was_found(api, model, refusal):
    api.script = in_turn(Calls(LS))
    prompt = after(WITH_TOOLS, ask(model(), prompt=WITH_TOOLS), "a.csv")
    api.script = lambda call: refusal if call.tools else FIELDS
    with capture_logs() as logs:
        assert [answer.fields for answer in ask_again(2, model(), prompt=prompt)] == [FIELDS] * 2
    assert [log["feature"] for log in logs] == ["tools"]
    last = api.calls[-1]
    assert (len(api.calls), last.schema, last.results) == (4, SCHEMA, [])
    assert "You have no tools" in last.prompt
    assert "a.csv" in last.prompt


@pytest.mark.parametrize(
    "refusal", [Error(500, "image input is not supported"), Error(400, "unknown variant `image_url`")]
)
def test_an_endpoint_without_eyes_is_told_what_it_misses(api, model, refusal):
    api.script = lambda call: refusal if call.images else FIELDS
    assert ask_again(2, model(), prompt=WITH_TOOLS.but(images=(PICTURE,)))[0].fields == FIELDS
    assert [(call.images, call.tools) for call in api.calls] == [
        (1, ["shell"]),
        (0, ["shell"]),
        (0, ["shell"]),
    ]
    assert "chart.png" in api.calls[-1].prompt


@pytest.mark.parametrize(
    "message", ["Invalid schema for function 'shell': 'oneOf' is not permitted", "Could not process image"]
)
def test_one_bad_tool_or_picture_switches_nothing_off(api, model, message):
    api.script = lambda call: Error(400, message) if call.images and call.tools else FIELDS
    failure, _ = ask_each(model(), WITH_TOOLS.but(images=(PICTURE,)), WITH_TOOLS)
    assert (failure.cause, api.calls[-1].tools, api.calls[-1].schema) == (
        Cause.MODEL_REJECTED,
        ["shell"],
        SCHEMA,
    )


def test_a_refused_tool_choice_leaves_the_tools_for_other_turns(api, model):
    api.script = lambda call: Error(400, "tool_choice only supports auto") if call.must_answer else FIELDS
    assert ask_each(model(), WITH_TOOLS.but(must_answer=True), WITH_TOOLS)[0].fields == FIELDS
    assert [call.tools for call in api.calls] == [["shell"], [], ["shell"]]


@pytest.mark.parametrize("provider", ["anthropic"])
@pytest.mark.parametrize("message", ["cache_control: Extra inputs are not permitted", "bad request"])
def test_refused_caching_is_dropped_for_good(api, model, message):
    api.script = lambda call: Error(400, message) if "cache_control" in call.request else FIELDS
    assert [answer.fields for answer in ask_again(2, model(), prompt=WITH_TOOLS)] == [FIELDS] * 2
    assert [call.tools for call in api.calls] == [["shell"]] * 3
