import asyncio
import json
import re

import pytest
from structlog.testing import capture_logs

from passto.doctor.live.specimens import AT_END, AT_START, IN_FILE, IN_PICTURE
from passto.rehearsal.models_api import Calls, Error, Stream, Usage, services
from passto.rehearsal.telegram import Refusal
from tests.doctor.conftest import KEY, OPERATOR
from tests.tls import TlsFront

LIVE = ("--live",)
OLLAMA = services.ollama(Stream({"code": AT_START}))


def able(call):
    """A model that does as it is asked."""
    if "<request>" in call.prompt:
        if call.tools and not call.results:
            return Calls(("read_file", {"path": "code.txt"}))
        return {"conclusions": call.results or ["I have no tool."]}
    if fields := re.search(r"Fill in the fields (.*) for a meeting", call.prompt):
        return dict.fromkeys(fields[1].split(", "), "x")
    return {"code": IN_PICTURE if call.images else " ".join(re.findall(r"code is (\d+)", call.prompt))}


def but(is_hit, reply):
    return lambda call: reply if is_hit(call) else able(call)


def is_long(call):
    return AT_END in call.prompt


@pytest.fixture
def patient(patient, monkeypatch):
    monkeypatch.setenv("LANG", "C")
    patient.telegram.say("/start", OPERATOR, user=OPERATOR, to="router")
    patient.model.script = able
    patient.agents["builder"]["tools"] = ["files"]
    return patient


@pytest.mark.parametrize("settings", [{}, {"provider": "openai"}, {"provider": "openai", "api": "responses"}])
def test_a_healthy_team_passes_with_real_forms_and_cards(patient, settings):
    patient.main |= settings
    patient.shows(flags=LIVE)

    first, second, *others = patient.model.calls
    assert {"read_file", "write_file"} <= set(first.tools)
    assert "ready_for_build" in first.schema["properties"]
    assert IN_FILE in second.results[0]
    assert [call.images for call in others[:2]] == [1, 0]
    assert len(others[1].prompt) > 32_000
    for meeting in ("board", "council", "debate", "dispute", "trial"):
        assert re.search(rf"fills in the \d+ forms of the {meeting}", patient.output)

    fullest, file, picture, button = patient.telegram.posts()
    assert {post.chat for post in patient.telegram.posts()} == {OPERATOR}
    assert len(fullest.text) > 3800
    assert len(fullest.entities) > 70
    assert (bool(file.file), file.buttons, picture.is_photo, len(button.buttons)) == (True, [], True, 1)
    assert "getUpdates" not in {call.method for call in patient.telegram.calls}


def test_it_says_the_most_that_it_can_cost_and_keeps_to_it(patient):
    def greedy(call):
        reply, usage = able(call), Usage(len(call.prompt) // 3, min(call.room, 2000))
        costs.append(usage.input * 2e-6 + usage.output * 10e-6)
        return Calls(*reply.calls, usage=usage) if isinstance(reply, Calls) else Stream(reply, usage=usage)

    costs, patient.model.script = [], greedy
    patient.settings["limits"] = {"task_budget": 0.40}
    result = patient.run("--live")
    assert "post 4 messages to user 41" in result.stderr
    assert "models.main (claude-sonnet-5-6): $0.40" in result.stderr
    assert 0.2 < sum(costs) <= 0.40
    assert f"This cost ${sum(costs):.2f}" in result.stdout
    assert "Raise limits.task_budget" in result.stdout


def test_a_no_on_the_terminal_sends_nothing(patient, monkeypatch):
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda self: True, raising=False)
    assert patient.run("--live", typed="n\n").exit_code == 1
    assert patient.model.calls == patient.telegram.calls == []


@pytest.mark.parametrize(
    ("script", "said"),
    [
        (but(lambda call: call.tools, Error(400, "Invalid")), "FAIL .*refuses tools.*Fix: Choose a model"),
        (but(lambda call: call.tools, {"conclusions": ["No."]}), "FAIL .*did not call the tool"),
        (but(lambda call: call.results, {"conclusions": ["No."]}), "FAIL .*lacks what the tool said"),
        (but(lambda call: call.results, "Hello!"), r"FAIL .*after a tool call failed \(bad answer.*stronger"),
        (but(lambda call: call.images, Error(400, "参数非法")), "warn .*pictures.*参数非法.*Fix: If m"),
        (but(lambda call: call.images, {"code": "1"}), "warn .*did not read the number"),
        (but(is_long, {"code": AT_END}), "warn .*both ends.*Fix: Give it a context"),
        (lambda call: (OLLAMA if is_long(call) else able)(call), "FAIL .*Ollama read only.*CONTEXT_LENGTH"),
        (
            but(lambda call: "upholds" in call.prompt, {"position": "x"}),
            "warn .*dispute's Ruling.*no upholds",
        ),
    ],
)
def test_each_fault_of_a_model_has_its_fix(patient, script, said):
    patient.main["provider"] = "openai"
    patient.model.script = script
    patient.shows(said, flags=LIVE)


def test_a_model_that_cannot_be_reached_is_asked_once(patient):
    patient.model.script = lambda call: services.BLOCKED_REGIONS["anthropic"]
    patient.shows("FAIL  models.main: .*Fix: .*region", flags=LIVE)
    assert len(patient.model.calls) == 1


def test_a_slow_model_keeps_what_was_found_in_time(patient):
    patient.model.script = lambda call: asyncio.Event().wait() if "upholds" in call.prompt else able(call)
    patient.shows("warn .*Not all was tried.*--timeout", flags=(*LIVE, "--timeout", "8s"))
    assert "calls a tool" in patient.output


def test_a_model_that_never_answers_fails(patient):
    patient.model.script = lambda call: asyncio.Event().wait()
    patient.shows("FAIL .*Not all was tried", flags=(*LIVE, "--timeout", "1s"))


def test_an_operator_who_has_not_pressed_start(patient):
    patient.settings["operators"].append(77)
    patient.shows("warn  operators: 77", "FAIL  posts: .*press Start", flags=(*LIVE, "--operator", "77"))
    assert patient.run("--live", "--operator", "78").exit_code == 2


def test_a_refused_card_stops_no_other_post_and_a_throttled_one_waits(patient):
    refusals = [Refusal(400, "Bad Request: ENTITIES_TOO_LONG"), Refusal(429, "Too Many", retry_after=1)]

    def refuse(call):
        if call.method.startswith("send") and refusals:
            raise refusals.pop(0)

    patient.telegram.before = refuse
    patient.shows("FAIL  posts: The fullest card failed.*Fix: .*Report it", flags=LIVE)
    assert len(patient.telegram.posts()) == 3


def test_a_server_of_ones_own_that_serves_no_file(patient):
    patient.telegram.host_yourself()
    patient.shows("FAIL  posts: A download .*Fix: Run the Bot API server with --local", flags=LIVE)


def test_the_json_has_every_finding_and_no_secret(patient):
    patient.main |= {"provider": "openai", "base_url": f"{patient.model.url}/hunter2"}
    leak = f"response_format is not for {KEY} or {patient.agents['brain']['token']}"
    patient.model.script = but(lambda call: call.schema, Error(400, leak))
    with capture_logs():  # with no set-up, they would go to stdout
        report = json.loads(patient.run("--live", "--json").stdout)
    assert (report["ok"], report["live"], report["models"]["main"]["host"]) == (True, True, "127.0.0.1")
    assert {"posts", "models.main", "redis"} <= {finding["subject"] for finding in report["findings"]}
    assert any("does without schema" in finding["text"] for finding in report["findings"])


def test_the_json_of_a_broken_config(patient):
    patient.settings["operators"] = "nobody"
    result = patient.run("--json")
    assert (result.exit_code, json.loads(result.stdout)["findings"][0]["level"]) == (1, "fail")


def test_a_private_authority_is_named_as_the_fix_and_then_trusted(patient, tmp_path, monkeypatch):
    patient.model.script = lambda call: {"ok": True}
    with TlsFront(patient.telegram.url, tmp_path, "IP:127.0.0.1") as front:
        patient.settings["telegram"]["api_root"] = front.url
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none.pem"))
        patient.shows("warn  SSL_CERT_FILE: .*No such file", "FAIL  telegram: .*Fix: .*set SSL_CERT_FILE")
        monkeypatch.setenv("SSL_CERT_FILE", str(front.certificate))
        patient.shows()
