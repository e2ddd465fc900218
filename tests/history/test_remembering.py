import pytest

from passto.rehearsal.models_api import Calls
from protocol.core.asking import PROPOSALS
from tests.history.asking import ask, results
from tests.relay.talk import ALONE
from tests.team import MEMBER, OPERATOR

EUROS = "We quote in euros."
JUDGED = {"same_as": [], "contradicts": [], "everywhere": True}


def remember(*rules):
    return Calls(*(("remember", {"rule": rule}) for rule in rules))


def test_an_operator_is_asked_at_once_and_the_rule_holds_only_after_their_yes(rig):
    rig.answers = [remember(EUROS), JUDGED, ALONE]
    rig.say("@router_bot remember that we quote in euros")
    rig.run()
    (card,) = (post for post in rig.posts if post.buttons)
    assert f"“{EUROS}”" in card.text
    assert "no rule until" in results(rig)[0]

    rig.press(card, 0, MEMBER)
    assert "[R0001]" not in ask(rig, "quote for ten cakes").user
    rig.restart()
    rig.press(card, 0, OPERATOR)
    rig.run()
    assert f"[R0001] {EUROS}" in ask(rig, "quote for ten cakes").user


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ({"rule": "x " * 200}, "Please shorten it"),
        ({"rule": "The model's key is key-of-the-model"}, "a password or a key"),
        ({"text": EUROS}, "do not fit remember"),
        (None, "one JSON object"),
    ],
)
def test_the_agent_hears_why_there_can_be_no_such_rule(rig, arguments, told):
    rig.answers = [Calls(("remember", arguments)), ALONE]
    rig.say("@router_bot remember this")
    rig.run()
    assert told in results(rig)[0]
    assert rig.heard() == ["brain ACK", "brain DONE", "router"]


def test_what_a_reply_has_overtaken_is_not_proposed(rig):
    rig.answers = [remember(EUROS), ALONE]
    rig.say("@router_bot remember that we quote in euros")
    rig.run(until=lambda: rig.posts)
    rig.engine.step()
    rig.say("no, wait: pounds", reply_to=rig.posts[0])
    rig.run()
    assert "a member wrote meanwhile" in results(rig)[0]
    assert not any(post.buttons for post in rig.posts)


def test_one_answer_puts_only_so_many_cards(rig):
    rig.answers = [remember(*(f"Rule number {n} holds." for n in range(PROPOSALS + 1)))]
    rig.say("@router_bot remember all this")
    rig.run()
    assert [text.startswith("Proposed") for text in results(rig)] == [True] * PROPOSALS + [False]


@pytest.mark.parametrize(
    "command",
    [
        "/learn Quote in euros",
        "/learn project: Quote in euros",
        "/learn seat cro: Be blunt",
        "/learn 通用：用欧元报价",
    ],
)
def test_a_learn_that_falls_short_says_how_to_make_it_count_now(rig, command):
    rig.answers = [JUDGED, JUDGED]
    rig.say(command)
    rig.run()
    rig.say("/learn" + rig.posts[-1].text.partition("/learn")[2])
    rig.run()
    assert rig.posts[-1].buttons
    assert "R0001" in rig.posts[-1].text
