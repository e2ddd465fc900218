"""What changes under a running task: the config's agents, and who speaks to it."""

import pytest

from protocol.attachments import Attachment
from protocol.core.steps import Status
from protocol.orders import Lane
from protocol.tools import Effect, ToolCall
from protocol.turn import Answer
from store.orders import LEASE
from store.presence import Bot
from tests.engine import rig as rigging
from tests.engine.rig import Fate, config_for
from tests.team import GROUP, MEMBER, OPERATOR, RELAY, STRANGER


@pytest.fixture
def rename(rig, tmp_path, monkeypatch):
    """Restarts with an agent under another name, or with none. The bot stays, unless another is given."""

    def rename(old, new, bot=None, **changes):
        bots = {new if name == old else name: number for name, number in rigging.BOTS.items()}
        bots.pop(None, None)
        monkeypatch.setattr(rigging, "BOTS", bots)
        rig.config = config_for(tmp_path, agents={new: {"role": old}} if new else {}, **changes)
        if new:
            rig.store.presence.introduce(new, bot or Bot(id=bots[new], username=f"{old}_bot"))
        rig.restart()

    return rename


def status(rig):
    return rig.store.tasks.get("T1").status


def until_posted(rig, count):
    """The next step is with its worker by then."""
    rig.run(until=lambda: len(rig.posts) == count)
    while rig.engine.step():
        pass


@pytest.mark.parametrize("posted", range(1, 6))
def test_a_task_outlives_a_new_name_for_the_router(rig, rename, posted):
    rig.say("@router_bot plan it")
    until_posted(rig, posted)
    rename("router", "chief")
    rig.recover()
    assert [each.replace("chief", "router") for each in rig.heard()] == RELAY
    assert status(rig) is Status.FINISHED


def test_a_task_outlives_a_new_name_and_a_new_bot_at_once(rig, rename):
    rig.store.presence.introduce("router", Bot(id=1, username="router_bot", is_router=True))
    rig.say("@router_bot plan it")
    until_posted(rig, 1)
    rename("router", "chief", Bot(id=9, username="chief_bot", is_router=True))
    rig.recover()
    assert rig.heard()[2::3] == ["chief", "chief"]


@pytest.mark.parametrize("attachment", [None, Attachment(account="router", file_id="1", name="plan.md")])
def test_a_request_in_the_inbox_is_taken_before_the_renamed_router_has_met_its_bot(rig, tmp_path, attachment):
    rig.store.presence.introduce("router", Bot(id=7000000001, username="router_bot"))
    rig.say("@router_bot plan it", attachment=attachment)
    token = rig.config.agents["router"].token.get_secret_value()
    chief = {"role": "router", "token": token, "group_policy": "open"}
    rig.config = config_for(tmp_path, agents={"router": None, "chief": chief})
    rig.restart()
    until_posted(rig, 1)
    assert rig.heard() == ["brain ACK"]
    assert rig.store.orders.queued("chief")[Lane.THINK] == bool(attachment)


def test_a_summary_that_may_be_out_is_marked_by_the_renamed_router(rig, rename):
    rig.say("@router_bot plan it")
    until_posted(rig, 2)
    rig.work(Fate.KILLED_AFTER)
    rename("router", "chief")
    rig.recover()
    assert rig.heard()[2:4] == ["router", "chief"]
    assert "(resent)" in rig.posts[3].text


def test_a_retry_takes_up_what_was_parked_under_the_old_name(rig, rename):
    rig.say("@router_bot plan it")
    until_posted(rig, 2)
    rig.work(Fate.REJECTED)
    rig.run()
    assert status(rig) is Status.PARKED
    rename("router", "chief")
    rig.say("/retry T1")
    rig.recover()
    assert rig.heard()[2:] == ["chief", "builder ACK", "builder DONE", "chief"]


@pytest.mark.parametrize("posted", [1, 3, 4])
@pytest.mark.parametrize(("name", "successor"), [("maker", "maker"), (None, "brain")])
def test_a_worker_that_left_is_named_as_such_and_a_retry_goes_to_its_successor(
    rig, rename, posted, name, successor
):
    rig.say("@router_bot plan it")
    until_posted(rig, posted)
    rename("builder", name)
    rig.recover()
    assert "Builder could not finish: its agent was renamed or removed in the config" in rig.posts[-1].text
    assert not any("offline" in post.text for post in rig.posts)

    before = len(rig.posts)
    rig.say("/retry T1")
    rig.recover()
    assert rig.heard()[before : before + 2] == [f"{successor} ACK", f"{successor} DONE"]


def test_the_group_is_told_in_its_language(rig, rename):
    rig.say("@router_bot 请制定发布计划")
    until_posted(rig, 4)
    rename("builder", None)
    rig.recover()
    assert "已在配置中改名或被移除" in rig.posts[-1].text


@pytest.fixture
def approval(rig):
    rig.say("@router_bot restock")
    until_posted(rig, 4)
    (claim,) = rig.claim_all()
    act = ToolCall(id="1", name="place_order", arguments={}, effect=Effect.ACT)
    rig.store.orders.settle(claim.order, Answer(fields=None, calls=(act,)))
    rig.run()
    return rig.posts[-1]


@pytest.mark.parametrize("change", ["removed", "disabled"])
def test_an_act_that_nobody_could_run_never_began(rig, rename, approval, tmp_path, change):
    if change == "removed":
        rename("builder", None)
    else:
        rig.config = config_for(tmp_path, agents={"builder": {"group_policy": "disabled"}})
    rig.press(approval, 0, OPERATOR)
    rig.recover()
    assert "place_order was stopped before it began" in rig.posts[-1].text


@pytest.mark.parametrize(("taken", "ending"), [(False, "before it began"), (True, "may or may not have")])
def test_an_act_may_have_happened_only_if_its_worker_took_it_before_it_left(
    rig, rename, approval, taken, ending
):
    rig.press(approval, 0, OPERATOR)
    rig.engine.step()
    if taken:
        rig.claim_all()
    rename("builder", None)
    rig.skip(LEASE + 1)
    rig.recover()
    assert ending in rig.posts[-1].text


@pytest.mark.parametrize("has_stopped", [True, False])
@pytest.mark.parametrize("owner", [MEMBER, OPERATOR])
def test_only_its_requester_or_an_operator_restarts_a_cancelled_task(rig, owner, has_stopped):
    rig.say("@router_bot plan it")
    until_posted(rig, 1)
    rig.say("/cancel T1", OPERATOR)
    rig.run(until=lambda: not has_stopped and len(rig.posts) == 2)
    rig.say("go on anyway", STRANGER, reply_to=rig.posts[0])
    rig.recover()
    assert any("T1 was cancelled. Only the member who asked" in post.text for post in rig.posts)
    assert (status(rig), rig.heard().count("brain ACK")) == (Status.CANCELLED, 1)

    rig.say("go on", owner, reply_to=rig.posts[0])
    rig.recover()
    assert status(rig) is Status.FINISHED
    rig.say("and a checklist", STRANGER, reply_to=rig.posts[-1])
    rig.recover()
    assert "and a checklist" in rig.thoughts[-1].prompt.user


@pytest.mark.parametrize("flag", ["--budget 0.90", "--deadline 7d"])
@pytest.mark.parametrize("request_", ["@router_bot plan it", "/explore the steel bottle"])
def test_only_they_change_its_budget_or_deadline(rig, request_, flag):
    rig.say(f"{request_} --budget 0.10")
    rig.run()
    thoughts = len(rig.thoughts)
    rig.say(f"@router_bot --task T1 more {flag}", STRANGER)
    rig.run()
    assert "may change its budget or deadline" in rig.posts[-1].text
    assert len(rig.thoughts) == thoughts
    assert [refused.chat for refused in rig.store.watch.refusals()] == [GROUP]
