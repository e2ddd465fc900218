import socket

import pytest
import stamina
from aiohttp import web
from structlog.testing import capture_logs

from config.runtime.settings import Model
from passto.rehearsal.loopback import Loopback
from passto.rehearsal.models_api import Error, Stream, services
from protocol.failure import Cause
from tests.models.questions import FIELDS, ask, in_turn
from workers.models import endpoint, fallback_of
from workers.models.endpoint import TRIES

KEY = "0123456789abcdef"


@pytest.mark.parametrize(
    ("fault", "detail"),
    [
        (429, "HTTP 429: scripted error"),
        (Error(529, "Over\nloaded"), "HTTP 529: Over loaded"),
        (Stream(FIELDS, fault="ends_early"), "the stream ended early"),
        (Stream(FIELDS, fault="error_event"), "error in the stream: Overloaded"),
        (Stream(FIELDS, fault="drops"), "the connection was lost"),
    ],
)
def test_a_passing_fault_is_tried_again_a_bounded_number_of_times(api, model, fault, detail):
    api.script = in_turn(fault, fault, FIELDS)
    assert ask(model()).fields == FIELDS
    api.script = in_turn(fault)
    failure = ask(model())
    assert (failure.cause, failure.detail, len(api.calls)) == (Cause.MODEL_UNAVAILABLE, detail, 3 + TRIES)


def test_silence_ends_a_try(api, model):
    api.script = in_turn(Stream(FIELDS, fault="hangs"))
    failure = ask(model(timeout=0.2))
    assert (failure.cause, failure.detail) == (Cause.MODEL_UNAVAILABLE, "silent for 0.2 s")


def test_an_endpoint_that_is_down(model):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        failure = ask(model(base_url=f"http://127.0.0.1:{deaf.getsockname()[1]}"))
    assert (failure.cause, failure.detail) == (Cause.MODEL_UNAVAILABLE, "cannot connect")


@pytest.mark.parametrize(
    ("status", "kind", "body", "detail"),
    [
        (502, "text/html", "<html>Bad Gateway</html>", "HTTP 502"),
        (200, "text/html", "<html>Welcome</html>", "the reply is not an event stream: check base_url"),
        (200, "text/event-stream", "data: {oops\n\n", "the stream is garbled"),
    ],
)
def test_a_reply_of_the_wrong_shape(model, status, kind, body, detail):
    async def handler(request):
        return web.Response(status=status, content_type=kind, text=body)

    with Loopback(handler) as server:
        failure = ask(model(base_url=server.url))
    assert (failure.cause, failure.detail) == (Cause.MODEL_UNAVAILABLE, detail)


@pytest.mark.parametrize("asked", ["0.6", "86400", "Fri, 31 Dec 2100 23:59:59 GMT"])
@pytest.mark.parametrize("provider", ["anthropic"])
def test_retry_after_is_obeyed_up_to_a_cap(api, model, monkeypatch, asked):
    monkeypatch.setattr(endpoint, "LONGEST_WAIT", 0.6)
    api.script = in_turn(Error(429, headers={"Retry-After": asked}), FIELDS)
    with stamina.set_testing(False):
        ask(model())
    assert api.calls[1].at - api.calls[0].at >= 0.59


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (401, Cause.MODEL_KEY),
        (402, Cause.MODEL_KEY),
        (Error(400, "API key not valid. Please pass a valid API key."), Cause.MODEL_KEY),
        (Error(429, "insufficient_quota"), Cause.MODEL_KEY),
        (Error(404, "no such model"), Cause.MODEL_REJECTED),
        *((refusal, Cause.MODEL_REGION) for refusal in services.BLOCKED_REGIONS.values()),
        (403, Cause.MODEL_KEY),
        (413, Cause.CONTEXT_TOO_LONG),
        (Error(400, "prompt is too long: 9 tokens > 8 maximum"), Cause.CONTEXT_TOO_LONG),
        (Error(400, "This model's maximum context length is 8 tokens"), Cause.CONTEXT_TOO_LONG),
        (Stream(stop="model_context_window_exceeded"), Cause.CONTEXT_TOO_LONG),
        (Stream(FIELDS, stop="refusal"), Cause.MODEL_REFUSED),
    ],
)
def test_a_lasting_fault_goes_straight_to_the_fallback(api, model, reply, cause):
    api.script = lambda call: reply if call.model == "big" else FIELDS
    assert ask(model()).cause is cause
    assert ask(model(fallback="spare"), spare=model(model="small")).model == "small"
    assert [call.model for call in api.calls] == ["big", "big", "small"]


def test_the_error_behind_a_gateway_is_shown_without_its_key(api, model):
    api.script = in_turn(services.through_openrouter(Error(400, f"{KEY} may not set temperature")))
    assert ask(model(api_key=KEY)).detail == "HTTP 400: *** may not set temperature"


def test_fallbacks_in_a_circle_are_each_asked_once(api, model):
    api.script = lambda call: 401 if call.model == "big" else 503
    failure = ask(model(fallback="spare"), spare=model(model="small", fallback="main"))
    assert (failure.cause, failure.detail) == (
        Cause.MODEL_KEY,
        "HTTP 401; fallback spare: HTTP 503: scripted error",
    )
    assert [call.model for call in api.calls] == ["big"] + ["small"] * TRIES


def test_fallback_of():
    models = {
        "a": Model(model="m", fallback="b"),
        "b": Model(model="m"),
        "c": Model(model="m", fallback="gone"),
    }
    assert [fallback_of(models, name) for name in "abc"] == ["b", "b", "c"]


@pytest.mark.parametrize(
    "reply",
    [
        Error(401, "Wrong key 0123...cdef"),
        Error(500, f"upstream refused {KEY}, also known as 0123****cdef " + "and so on " * 99),
    ],
)
def test_no_key_reaches_the_chat_or_the_log(api, model, reply):
    api.script = in_turn(reply)
    with capture_logs() as logs:
        failure = ask(model(api_key=KEY))
    assert logs
    assert "0123" not in f"{failure}{logs}"
    assert 0 < len(failure.detail) < 200


def test_our_own_bug_is_a_failure_that_quotes_nothing(model, monkeypatch):
    def broken(*_):
        raise RuntimeError(KEY)

    monkeypatch.setattr(endpoint, "read_answer", broken)
    with capture_logs() as logs:
        failure = ask(model())
    assert (failure.cause, failure.detail, failure.spend.tokens) == (Cause.INTERNAL, "RuntimeError", 150)
    assert KEY not in str(logs)
