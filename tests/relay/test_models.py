"""A model that fails ends in a DONE that names the cause."""

from passto.rehearsal.models_api import Calls, Error, Stream
from tests.relay.talk import ALONE, BRAIN, field
from tests.team import RELAY, report


def test_a_bad_answer_is_repaired_and_then_left_to_the_fallback(team):
    team.configure(models={"spare": team.settings["models"]["brain"] | {"model": "spare"}})
    team.configure(models={"brain": {"fallback": "spare"}})
    team.answers("brain", "Happy to help!", {"pass_to": "nobody"}, Error(401))
    team.answers("spare", {"ready_for_build": True})
    team.say("@router_bot write the launch plan")
    assert team.heard() == RELAY
    assert "Happy to help!" in team.calls("brain")[1].prompt
    assert "pass_to: use null or one of: brain, builder" in team.calls("spare")[0].prompt
    assert "spare's conclusion" in team.posts()[1].text

    team.say("@router_bot and again")
    assert field(team.posts()[7], "Status") == "done"


def test_each_failure_is_a_done_with_its_cause(team):
    for answers, cause in (
        ([Error(401)], "refused the key"),
        ([Error(403, "Request not allowed")], "set a proxy"),
        ([Error(404)], "rejected the request"),
        ([Error(400, "prompt is too long: 300000 tokens > 200000 maximum")], "too long for the model"),
        ([Stream(stop="refusal")], "declined to answer"),
        ([Stream('{"conclusions": ["a', stop="max_tokens")] * 6, "cut off"),
        (["prose", {"conclusions": []}, {"conclusions": list("abcd")}], "no usable report"),
    ):
        team.answers("brain", *answers)
        team.say("@router_bot write the launch plan")
        done, summary = team.posts()[-2:]
        assert (field(done, "Status"), field(done, "READY_FOR_BUILD")) == ("failed", "false")
        assert cause in done.text
        assert cause in summary.text
    assert team.heard() == BRAIN * 7


def test_an_agent_that_was_cut_off_with_all_its_room_keeps_its_tools(team):
    team.answers("brain", *[Stream(stop="max_tokens")] * 2, Calls(("list_files", {})), ALONE)
    team.say("@router_bot write the launch plan")
    assert field(team.posts()[1], "Status") == "done"
    assert "did not run. Write it in parts of a few hundred lines" in team.calls("brain")[2].prompt
    assert team.calls("brain")[3].results


def test_an_overload_is_tried_again_and_reasoning_never_reaches_the_group(team):
    answer = report("brain", **ALONE)
    team.answers(
        "brain", 529, Stream(answer, fault="ends_early"), Stream(answer, reasoning="private musings")
    )
    team.say("@router_bot write the launch plan")
    assert team.heard() == BRAIN
    assert field(team.posts()[1], "Status") == "done"
    assert not any("musings" in post.text for post in team.posts())
