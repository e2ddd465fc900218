"""Telegram's input and output go wrong, and the group still sees each task end properly."""

import asyncio
import threading

import pytest
from structlog.testing import capture_logs

from passto.rehearsal.models_api import Error
from passto.rehearsal.telegram import ErrorPage, HangUp, Refusal, Restart
from router.intake import polling
from tests.relay.talk import ALONE, ASKS, BRAIN, answer_to, failing, field, skip, while_thinking
from tests.team import BASIC_GROUP, GROUP, OPERATOR, OTHER_GROUP, RELAY, kind


def test_updates_that_are_early_repeated_or_of_unknown_shape(team):
    team.telegram.bots["router"].webhook = "https://example.invalid/hook"
    for update in ({"message": {"text": 5}}, {"novelty": {}}, {"callback_query": []}, {"message": None}):
        team.telegram.deliver("router", update)
    request = team.telegram.say("@router_bot write the launch plan", GROUP)
    team.telegram.redeliver(request)
    team.start()
    assert team.heard() == RELAY
    team.stop("router")
    team.telegram.redeliver(request)
    team.start()
    assert team.heard() == RELAY


def test_updates_out_of_order_are_all_taken(team):
    bot = team.telegram.bots["router"]
    earlier, later = (team.telegram.say(f"@router_bot plan {n}", GROUP) for n in (1, 2))
    bot.updates.drop()
    team.telegram.redeliver(later)
    team.start()
    team.posts()
    team.telegram.redeliver(earlier)
    assert team.heard() == RELAY * 2


def test_polls_that_hang_fail_or_meet_another_poller(team, monkeypatch):
    monkeypatch.setattr(polling, "POLL", -4)  # with its slack, a poll is given up after a second
    conflict = Refusal(409, "Conflict: terminated by other getUpdates request")
    troubles = [None, ErrorPage(502), conflict]

    async def trouble(call):
        if call[:2] == ("router", "getUpdates") and troubles:
            if error := troubles.pop(0):
                raise error
            await asyncio.Event().wait()

    team.telegram.before = trouble
    team.say("/start", OPERATOR, user=OPERATOR)
    team.say("@router_bot write the launch plan")
    assert team.heard() == RELAY
    assert any("Another program polls with its token" in post.text for post in team.posts(OPERATOR))


def test_a_revoked_token_is_named_and_stops_no_other_account(team):
    team.telegram.bots["builder"].token += "new"
    team.say("/start", OPERATOR, user=OPERATOR)
    team.say("@router_bot write the launch plan")
    assert team.heard() == [*BRAIN, "router"]
    assert "token is refused" in team.posts()[-1].text
    assert any("agents.builder.token" in post.text for post in team.posts(OPERATOR))


def test_a_bot_swapped_for_another_takes_over_its_tasks(team):
    team.answers("brain", ASKS)
    team.say("@router_bot plan the launch")
    summary = team.posts()[-1]
    team.stop()
    team.live = None
    team.configure(agents={"brain": {"token": team.telegram.add_bot("successor").token}})
    team.say("Europe", reply_to=summary)
    assert team.heard()[3:] == ["successor ACK", "successor DONE", *RELAY[2:]]


def test_a_send_that_surely_failed_is_tried_again_in_order_with_no_second_model_call(team):
    flood = Refusal(429, "Too Many Requests: retry after 1", retry_after=1)
    team.telegram.before = failing(
        "brain", "DONE", Refusal(500, "Internal Server Error"), ErrorPage(502), flood
    )
    team.say("@router_bot write the launch plan")
    assert team.heard() == RELAY
    assert len(team.model.calls) == 2
    assert not any("resent" in post.text for post in team.posts())


def test_a_throttled_chat_delays_no_other(team):
    team.telegram.before = failing("brain", "ACK", Refusal(429, "Too Many Requests", retry_after=300))
    team.say("@router_bot write the launch plan")
    team.wait(lambda: any(call[:2] == ("brain", "sendMessage") for call in team.telegram.calls))
    team.say("@router_bot write the launch plan", OTHER_GROUP)
    assert [kind(post) for post in team.first(6, OTHER_GROUP)] == RELAY
    assert team.telegram.posts(GROUP) == []
    skip(team, 300)
    assert team.heard() == RELAY


@pytest.mark.parametrize("arrived", [True, False])
def test_a_send_of_unknown_fate_is_never_just_repeated(team, arrived):
    hooks = [
        failing("brain", "ACK", HangUp()),
        failing("builder", "DONE", HangUp()),
        failing("router", "Builder is done", ErrorPage(504)),
    ]

    def drop(call):
        for hook in hooks:
            hook(call)

    setattr(team.telegram, "after" if arrived else "before", drop)
    team.say("@router_bot write the launch plan")
    assert team.heard() == ([*RELAY, "router"] if arrived else [*RELAY[1:4], "router"])
    (ack,) = (post for post in team.posts() if kind(post) == "builder ACK")
    assert ack.text.startswith("[Builder] DONE")
    assert [post for post in team.posts() if "(resent)" in post.text] == team.posts()[-1:]
    assert len(team.model.calls) == 2


def test_a_send_that_a_restart_of_the_server_overtook_is_marked_when_it_is_repeated(team):
    team.telegram.after = failing("router", "Builder is done", Restart())
    team.say("@router_bot write the launch plan")
    assert team.heard() == [*RELAY, "router"]
    assert "(resent)" in team.posts()[-1].text


def links_in(post):
    return [entity["url"] for entity in post.entities if "url" in entity]


def test_a_link_to_localhost_is_written_out_and_spoils_no_other(team):
    team.answers("brain", ALONE | {"deliverable": "[Docs](https://a.example), [app](http://localhost:3000)"})
    team.say("@router_bot how do I run it")
    assert "app (http://localhost:3000)" in team.posts()[1].text
    assert links_in(team.posts()[1]) == ["https://a.example"]


@pytest.mark.parametrize(
    ("reason", "padding", "kept"),
    [
        ("entity URL 'https://b.example/A' is invalid: Wrong HTTP URL", 0, ["https://a.example"]),
        ("can't parse entities", 0, []),
        ("can't parse entities", 2400, []),
    ],
)
def test_no_address_is_lost_with_a_refused_link(team, reason, padding, kept):
    addresses = [
        "https://a.example",
        "https://b.example/A",
        *([f"https://c.example/{'c' * 1500}"] * bool(padding)),
    ]
    body = " ".join(["Links\n\n", *(f"[this]({address})" for address in addresses), "x" * padding])
    team.answers("brain", ALONE | {"deliverable": body})
    team.telegram.before = failing("brain", "DONE", Refusal(400, f"Bad Request: {reason}"))
    team.say("@router_bot how do I run it")
    _, *ahead, done, _ = team.posts()
    assert (links_in(done), len(ahead)) == (kept, bool(padding))
    assert any(entity["type"] == "expandable_blockquote" for entity in done.entities)
    assert all(each in kept or each in (*ahead, done)[0].text for each in addresses)


def test_words_outlive_refused_markup_a_deleted_request_and_a_deleted_topic(team):
    team.telegram.before = failing(
        "brain",
        "DONE",
        Refusal(400, "Bad Request: can't parse entities: unsupported URL"),
        Refusal(400, "Bad Request: message thread not found"),
    )
    with while_thinking(team, "brain", "@router_bot write the launch plan", topic=7) as request:
        team.telegram.delete(request)
    assert team.heard() == RELAY
    assert (team.posts()[1].topic, field(team.posts()[1], "Status")) == (None, "done")


def test_a_bot_that_was_kicked_costs_no_model_call(team):
    team.telegram.before = failing(
        "brain", "ACK", Refusal(403, "Forbidden: bot was kicked from the group chat")
    )
    team.say("@router_bot write the launch plan")
    assert team.heard() == ["router"]
    assert "kicked" in team.posts()[0].text
    assert not team.model.calls


def test_an_upgrade_is_learnt_from_a_refused_post(team):
    with while_thinking(team, "brain", "@router_bot write the launch plan", chat=BASIC_GROUP):
        for bot in team.telegram.bots.values():
            bot.updates.add = lambda update, always=False: None
        team.telegram.upgrade(BASIC_GROUP, OTHER_GROUP)
    assert team.heard(OTHER_GROUP) == RELAY[1:]


def test_no_secret_reaches_a_log_a_chat_or_redis(team):
    secrets = [bot.token for bot in team.telegram.bots.values()] + ["key-of-the-model"]
    leak, polled = " ".join(secrets), threading.Event()
    sends = failing("router", "Brain", HangUp(), ErrorPage(502))

    def trouble(call):
        if call.method == "getUpdates" and not polled.is_set():
            polled.set()
            raise HangUp
        sends(call)

    team.telegram.before = trouble
    team.answers("brain", Error(401, leak), ALONE | {"conclusions": [leak], "deliverable": leak * 40})
    with capture_logs() as logs:
        team.telegram.deliver("router", {"message": {"text": leak}})
        for _ in range(2):
            team.say(f"@router_bot what is {leak}?")
            team.posts()
        assert "T1 · failed" in answer_to(team, "/status T1")

    readers = {"string": "GET", "hash": "HGETALL", "list": "LRANGE 0 -1", "stream": "XRANGE - +"}
    stored = [
        team.redis.execute_command(command[0], key, *command[1:])
        for key in team.redis.scan_iter()
        if (command := readers.get(team.redis.type(key).decode(), "").split())
    ]
    places = {
        "log": logs,
        "chat": [(post.versions, post.file) for post in team.posts()],
        "redis": stored,
        "prompts": [call.prompt for call in team.model.calls],
    }
    assert all(places.values())
    assert [name for name, held in places.items() for secret in secrets if secret in repr(held)] == []
