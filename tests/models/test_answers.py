import asyncio
import subprocess
import sys

import pytest

from passto.rehearsal.models_api import Error, Stream
from protocol.failure import Cause
from tests.models.questions import (
    FIELDS,
    PLENTY,
    PROMPT,
    SCHEMA,
    SPELLED_OUT,
    ask,
    ask_again,
    asking,
    in_turn,
    until,
)
from workers.models import Models


def test_an_answer_comes_without_its_reasoning(api, model):
    api.script = in_turn(Stream(FIELDS, reasoning='{"deliverable": "draft"}'))
    answer = ask(model(max_tokens=999))
    (call,) = api.calls
    assert (answer.fields, answer.model, answer.cut_off) == (FIELDS, "big", False)
    assert (call.prompt, call.schema, call.room) == (
        "You plan.\n\nPlan the launch.",
        SCHEMA,
        999,
    )


@pytest.mark.parametrize(
    ("reply", "excerpt", "cut_off"),
    [
        ("", "", False),
        ("<think>hm</think>No JSON today.", "No JSON today.", False),
        (Stream(reasoning='{"deliverable": "draft"}'), "", False),
        (Stream('I could say {"deliverable": "draft"} but', stop="max_tokens"), "", True),
    ],
)
def test_a_poor_answer_is_left_to_the_procedure(api, model, reply, excerpt, cut_off):
    api.script = in_turn(reply)
    answer = ask(model(max_tokens=999))
    assert (answer.fields, answer.excerpt, answer.cut_off, len(api.calls)) == (None, excerpt, cut_off, 1)


@pytest.mark.parametrize("provider", ["anthropic"])
def test_an_answer_that_escaped_its_schema_is_discarded(api, model):
    api.script = in_turn(Stream(FIELDS, stop="schema_enforcement_failed"))
    assert ask(model()).fields is None


def test_a_refused_schema_moves_into_the_prompt_for_good(api, model):
    api.script = lambda call: (
        Error(400, "This response_format type is unavailable") if call.schema else FIELDS
    )
    assert [answer.fields for answer in ask_again(2, model())] == [FIELDS, FIELDS]
    assert [SPELLED_OUT in call.prompt for call in api.calls] == [False, True, True]


@pytest.mark.parametrize("provider", ["openai"])
def test_json_mode_is_dropped_too_where_it_is_refused(api, model):
    api.script = lambda call: (
        Error(422, "no response_format") if "response_format" in call.request else FIELDS
    )
    assert ask(model()).fields == FIELDS
    assert api.calls[1].request["response_format"] == {"type": "json_object"}


def test_an_ignored_schema_is_added_to_the_prompt(api, model):
    api.script = lambda call: FIELDS if SPELLED_OUT in call.prompt else "Happy to help!"
    assert [answer.fields for answer in ask_again(2, model())] == [None, FIELDS]


def test_headers_and_extra_body_are_sent(api, model, provider):
    extra = {"output_config": {"effort": "low"}, "max_tokens": 10**6}
    ask(
        model(
            api_key="key-1", headers={"X-Team": "blue ", "Anthropic-Version": "2023-06-01"}, extra_body=extra
        )
    )
    (call,) = api.calls
    assert (call.headers["authorization"], call.headers["x-team"]) == ("Bearer key-1", "blue")
    assert call.headers["anthropic-version"] == "2023-06-01"
    assert call.headers.get("x-api-key") == ("key-1" if provider == "anthropic" else None)
    assert (call.request["output_config"]["effort"], call.schema) == ("low", SCHEMA)
    assert call.room == 8192


@pytest.mark.parametrize("key", [None, "key-1"])
def test_the_environment_adds_nothing(api, model, monkeypatch, key):
    for sdk in ("ANTHROPIC", "OPENAI"):
        for name in ("API_KEY", "AUTH_TOKEN", "ADMIN_KEY", "PROFILE", "ORG_ID", "PROJECT_ID"):
            monkeypatch.setenv(f"{sdk}_{name}", "ambient")
        monkeypatch.setenv(f"{sdk}_BASE_URL", f"{api.url}/ambient")
        monkeypatch.setenv(f"{sdk}_CUSTOM_HEADERS", "X-Api-Key: ambient\nAuthorization: ambient")
    assert ask(model(api_key=key)).fields == FIELDS
    assert "ambient" not in str(api.calls[0].headers)
    assert api.calls[0].headers.get("authorization") == (key and f"Bearer {key}")


def test_a_base_url_may_end_in_v1(api, model):
    assert ask(model(base_url=f"{api.url}/v1/")).fields == FIELDS


@pytest.mark.parametrize("streaming", [False, True])
def test_cancelling_hangs_up(api, model, streaming):
    api.script = lambda call: Stream(FIELDS, fault="hangs") if streaming else asyncio.Event().wait()

    async def run():
        async with asking() as ask:
            call = asyncio.create_task(ask(model()))
            await until(lambda: api.calls)
            call.cancel()
            await until(lambda: api.calls[0].aborted and call.done())
            return call

    assert asyncio.run(run()).cancelled()
    assert len(api.calls) == 1


def test_new_settings_apply_at_once_while_many_calls_finish_on_the_old(api, model):
    released = asyncio.Event()

    async def script(call):
        if call.headers["authorization"] == "Bearer release":
            released.set()
        elif call.headers["authorization"] == "Bearer old":
            await released.wait()
        return FIELDS

    async def run():
        async with asking() as ask:
            slow = asyncio.gather(*(ask(model(api_key="old")) for _ in range(120)))
            await until(lambda: len(api.calls) == 120)
            return [await ask(model(api_key="new")), await ask(model(api_key="release")), *await slow]

    api.script = script
    assert [answer.fields for answer in asyncio.run(run())] == [FIELDS] * 122
    assert len(api.calls) == 122


def test_a_model_that_a_reload_removed_is_named():
    failure = asyncio.run(Models().ask({}, "gone", PROMPT, PLENTY))
    assert (failure.cause, failure.detail) == (Cause.MODEL_REJECTED, "the config has no model named gone")


def test_preload_imports_the_sdk_only_for_anthropic_and_starts_no_thread(model, provider, pytestconfig):
    code = f"""
import sys, threading
from config.runtime.settings import Model
from workers.models import preload
preload([Model(provider="{model().provider}", model="m")])
print("anthropic" in sys.modules, threading.active_count())
"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=pytestconfig.rootpath)
    assert printed.split() == [str(provider == "anthropic"), "1"]
