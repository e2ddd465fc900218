"""From the stand-in to the inbox, and on to the agent."""

import asyncio

from structlog.testing import capture_logs

from passto.rehearsal.telegram import ErrorPage, Refusal
from tests.intake.messages import CHANNEL, LISBON, POLL, paragraph, span
from tests.proxies import SocksProxy
from tests.team import BASIC_GROUP, GROUP, OTHER_GROUP, RELAY, STRANGER

REQUEST = "@router_bot write the launch plan"


def polls_of(team, bot):
    return [call for call in team.telegram.calls if call[:2] == (bot, "getUpdates")]


def test_a_rich_request_by_display_name_reaches_the_agent_with_the_poll_it_replies_to(team):
    router = span("text_mention", "Team Desk", user=team.telegram.bots["router"].user)
    poll = team.say("", poll=POLL)
    team.say(
        "", rich_message={"blocks": [paragraph([router, " pick a ", span("bold", "day")])]}, reply_to=poll
    )
    assert team.heard() == RELAY
    assert all(words in team.calls("brain")[0].prompt for words in ("pick a **day**", "Mon (3), Tue (1)"))


def test_a_quote_reaches_the_agent_though_the_library_could_not_decode_its_origin(team):
    team.say(REQUEST, external_reply={"origin": {"type": "channel", "chat": CHANNEL}}, quote={"text": "35%"})
    assert team.heard() == RELAY
    assert all(words in team.calls("brain")[0].prompt for words in ("Trade News", "35%"))


def test_what_is_not_admitted_is_noted_and_its_words_are_never_stored(team, monkeypatch):
    stored, add = [], team.store.inbox.add
    monkeypatch.setattr(
        team.store.inbox, "add", lambda events, *tx: add([stored.append(it) or it for it in events], *tx)
    )
    team.configure(agents={"router": {"group_policy": "allowlist", "groups": [GROUP]}})
    with capture_logs() as logs:
        team.say("our secret plans", OTHER_GROUP)
        team.say("", OTHER_GROUP, location=LISBON)
        team.say("@router_bot our secret plans", OTHER_GROUP)
        team.say("", STRANGER, user=STRANGER, rich_message={"blocks": [paragraph("my secret plans")]})
        assert team.posts(None) == []
    assert [log["chat"] for log in logs if log["event"] == "chat.not_admitted"] == [OTHER_GROUP, STRANGER]
    assert [event.text for event in stored] == ["@router_bot"] * 2


def test_a_request_right_behind_an_upgrade_is_read_whole(team):
    team.configure(agents={"router": {"group_policy": "allowlist", "groups": [BASIC_GROUP]}})
    team.telegram.upgrade(BASIC_GROUP, GROUP)
    team.telegram.say(REQUEST, GROUP)
    team.start()
    assert team.heard() == RELAY
    team.stop("router")
    team.start()
    team.say(REQUEST)
    assert team.heard() == RELAY * 2


def test_a_flood_is_waited_out_and_a_gateways_page_stays_out_of_the_log(team, caplog):
    troubles, moments = [Refusal(429, "Too Many Requests: retry after 1", retry_after=1), ErrorPage(502)], []

    def trouble(call):
        if call[:2] == ("router", "getUpdates"):
            moments.append(asyncio.get_running_loop().time())
            if troubles:
                raise troubles.pop(0)

    team.telegram.before = trouble
    with capture_logs() as logs:
        team.say(REQUEST)
        assert team.heard() == RELAY
    assert moments[1] - moments[0] >= 1
    (problem,) = (log["problem"] for log in logs if log["event"] == "bot.not_heard")
    assert "cannot be reached (NetworkError: Bad Gateway (502))" in problem
    assert "<html>" not in caplog.text


def test_polls_go_through_the_proxy_and_a_dead_one_is_named(team):
    with SocksProxy() as proxy:
        team.configure(telegram={"proxy": proxy.url})
        team.start("router")
        team.wait(lambda: polls_of(team, "builder"))
        assert len(proxy.targets) >= 3
        team.stop("router")
    team.start("router")
    assert "telegram.proxy" in team.wait(lambda: team.store.presence.polls()["router"].problem)
