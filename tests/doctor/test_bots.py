import asyncio
import socket

import pytest

from passto.rehearsal.telegram import ErrorPage, Refusal
from tests.doctor.conftest import GROUP
from tests.proxies import HttpProxy


def test_a_healthy_team_passes_and_is_only_read(patient):
    patient.shows()
    assert patient.output.endswith("No failures, no warnings.\n")
    reads = {"getMe", "getWebhookInfo", "getChat", "getChatMember"}
    assert {call.method for call in patient.telegram.calls} == reads
    assert len(patient.model.calls) == 1


def test_a_mistake_in_the_config_is_a_failure(patient):
    patient.agents["brain"]["group_policy"] = "opne"
    patient.shows(r"FAIL  config: passto.yaml:\d+: .*Use open, allowlist or disabled")


def test_a_revoked_token(patient):
    patient.telegram.bots["brain"].token = "1:new"
    patient.shows("FAIL  brain: Telegram refuses the token.*Fix: .*agents.brain.token")


def test_privacy_mode_matters_unless_the_router_is_an_admin(patient):
    patient.telegram.bots["router"].reads_all = False
    patient.shows("FAIL  router: Privacy mode is on.*Fix: .*/setprivacy")
    patient.telegram.set_status("router", GROUP, "administrator")
    patient.shows()


@pytest.mark.parametrize("status", ["left", "kicked"])
def test_a_bot_outside_the_group(patient, status):
    patient.telegram.set_status("builder", GROUP, status)
    patient.shows(rf"FAIL  builder: It is not in group {GROUP}.*Fix: .*t.me/builder_bot\?startgroup")


def test_a_single_voice_needs_no_worker_in_the_group(patient):
    patient.telegram.set_status("builder", GROUP, "left")
    patient.settings["groups"] = {GROUP: {"voice": "single"}}
    patient.shows()


def test_a_bot_that_may_not_post(patient):
    patient.telegram.set_status("brain", GROUP, "restricted", may_post=False)
    patient.shows("FAIL  brain: It may not send messages.*Fix: .*Permissions")


def test_a_bot_that_may_not_send_files(patient):
    patient.telegram.set_status("brain", GROUP, "restricted")
    patient.telegram.bots["brain"].standing[GROUP]["can_send_documents"] = False
    patient.shows("FAIL  brain: It may not send files")


def test_a_bot_that_may_not_join_groups(patient):
    patient.telegram.bots["brain"].joins_groups = False
    patient.shows("warn  brain: It cannot be added to groups.*/setjoingroups")


def test_a_group_in_which_only_admins_post(patient):
    patient.telegram.muted.add(GROUP)
    patient.telegram.set_status("router", GROUP, "administrator")
    patient.shows("FAIL  brain: It may not send", "FAIL  builder: It may not send")


def test_a_webhook_is_named_without_its_path_and_left_alone(patient):
    patient.telegram.bots["router"].webhook = "https://old.example/hunter2"
    patient.shows("warn  router: A webhook sends its messages to old.example")
    assert patient.telegram.bots["router"].webhook


def test_an_upgraded_group_fails_unless_passto_saw_it(patient):
    for agent in patient.agents.values():
        agent["groups"] = [-5001]
    patient.telegram.upgrade(-5001, GROUP)
    patient.shows(f"FAIL  policy: .*Fix: Replace -5001 with {GROUP}")
    with patient.store.transaction() as tx:
        patient.store.chats.upgrade(tx, -5001, GROUP)
    patient.shows("warn  policy: Group -5001 is now")


def test_a_worker_that_the_policy_keeps_out(patient):
    patient.agents["builder"]["groups"] = [-7]
    patient.shows(
        rf"FAIL  policy: builder cannot work .*agents.builder, set: groups: \[-7, {GROUP}\]",
        "warn  policy: Group -7 is on a worker's list",
    )


def test_a_router_with_nowhere_to_work(patient):
    patient.settings["operators"] = []
    for agent in patient.agents.values():
        agent["groups"] = []
    assert patient.examine()[0].startswith("FAIL  policy: The Router is admitted to no group")


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (ErrorPage(502), ["FAIL  telegram: It cannot be reached.*Fix: .*telegram.proxy"]),
        (Refusal(429, "Too Many Requests: retry after 5", retry_after=5), ["warn .*throttling"] * 3),
    ],
)
def test_trouble_with_telegram(patient, fault, said):
    def fail(call):
        raise fault

    patient.telegram.before = fail
    patient.shows(*said)


def test_a_silent_telegram_hides_no_other_finding(patient, monkeypatch):
    monkeypatch.setattr("passto.doctor.accounts.SECONDS", 0.2)
    patient.telegram.before = lambda call: asyncio.sleep(1)
    patient.shows(*["FAIL .*Telegram gave no answer within 0.2 s"] * 3)
    assert "ok    models.main" in patient.output


def test_a_proxy_is_used(patient):
    with HttpProxy() as proxy:
        patient.settings["telegram"]["proxy"] = proxy.url
        patient.shows()
    assert "ok    proxy" in patient.output
    assert proxy.targets


def test_a_dead_proxy(patient):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        port = unheard.getsockname()[1]
        patient.settings["telegram"]["proxy"] = f"socks5://me:hunter2@127.0.0.1:{port}"
        patient.shows(f"FAIL  proxy: 127.0.0.1:{port} takes no connection", "FAIL  telegram")


def test_a_proxy_variable_that_cannot_be_used(patient, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "socks://127.0.0.1:1")
    patient.shows(
        "FAIL  proxy: .*Use http:// or socks5://", "FAIL  telegram: .*ALL_PROXY", "FAIL  models.main"
    )
