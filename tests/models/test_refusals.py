import pytest
from structlog.testing import capture_logs

from passto.rehearsal.models_api import Calls, Error, Stream, services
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
    ask_each,
    in_turn,
)

SEEING = WITH_TOOLS.but(images=(PICTURE,))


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
    api.script = in_turn(*[Error(400, message)] * 2, FIELDS)
    first, _ = ask_each(model(), *[SEEING] * 2)
    assert first.fields == FIELDS
    assert (api.calls[-1].tools, api.calls[-1].images, api.calls[-1].schema) == (["shell"], 1, SCHEMA)


def test_the_reason_for_going_without_one_picture_does_not_quote_the_provider(api, model):
    api.script = lambda call: Error(400, "Cannot process image: Acme Ltd") if call.images else FIELDS
    assert ask_each(model(), SEEING)[0].without == {"images": "HTTP 400, for a fault in one of them"}


def test_an_unexplained_refusal_costs_the_pictures_alone_and_is_met_once(api, model):
    api.script = services.glm(FIELDS)
    first, second = ask_each(model(), SEEING, SEEING)
    assert (first.fields, list(first.without), second.without) == (FIELDS, ["images"], first.without)
    assert first.without["images"] == "HTTP 400"
    assert [(call.images, call.tools) for call in api.calls[-2:]] == [(0, ["shell"])] * 2
    assert (api.calls[-1].schema, "chart.png" in api.calls[-1].prompt) == (SCHEMA, True)


@pytest.mark.parametrize("lacks", [[], ["tools"], ["images"], ["images", "tools"]])
@pytest.mark.parametrize("takes_schema", [True, False])
def test_no_ability_is_lost_for_anothers_fault(api, model, lacks, takes_schema):
    def script(call):
        refuses = any(getattr(call, each) for each in lacks) or (call.schema and not takes_schema)
        return Error(400, "Invalid API parameter") if refuses else FIELDS

    api.script = script
    answers = ask_each(model(), *[SEEING] * 3)
    assert [(answer.fields, list(answer.without)) for answer in answers] == [(FIELDS, lacks)] * 3


def test_what_was_once_taken_is_tried_again(api, model):
    glm = services.glm(FIELDS)
    api.script = lambda call: glm(call) if "odd" in call.prompt else FIELDS
    answers = ask_each(model(), SEEING, SEEING.but(user="An odd picture."), SEEING)
    assert [list(answer.without) for answer in answers] == [[], ["images"], []]


def test_a_refusal_that_nothing_mends_is_reported_as_it_first_came(api, model):
    api.script = in_turn(Error(400, "temperature is out of range"), 400)
    failure = ask(model(), prompt=SEEING)
    assert (failure.cause, failure.detail) == (Cause.MODEL_REJECTED, "HTTP 400: temperature is out of range")
    assert len(api.calls) < 10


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
