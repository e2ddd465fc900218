import pytest

from passto.rehearsal.models_api import Calls
from tests.needs import need_sandbox
from tests.relay.talk import field, held, taken
from tests.team import GROUP, RELAY

TOTAL = {"what": "The total is 42", "command": "cat total.txt; touch litter; grep -qx 42 total.txt"}
POLITE = {"what": "It is polite", "command": None}


def total(figure):
    return Calls(("write_file", {"path": "total.txt", "content": f"{figure}\n"}))


def word(number, says="met", where="the first line"):
    return {"checked": [{"number": number, "says": says, "where": where}]}


def plan(team, *checks):
    team.answers("brain", {"checks": list(checks)})


@pytest.mark.processes
@pytest.mark.timeout(600)
def test_a_failure_goes_back_with_its_output_and_the_done_keeps_seen_apart_from_claimed(team):
    plan(team, TOTAL, POLITE)
    team.answers("builder", total(41), word(2), total(42), word(2))
    team.say("@router_bot add it up")

    need_sandbox(team.live.current)
    assert team.heard() == RELAY
    _, brain, _, _, done, _ = team.posts()
    assert f"Checks (2)\n1. The total is 42 · {TOTAL['command']}\n2. It is polite" in brain.text
    assert "41\n[Exit code 1.]" in team.calls("builder")[2].messages[-1]["content"]
    assert (
        "Checks that code ran: 1 of 1 pass\n✓ 1. The total is 42\n"
        "Checks by Builder’s own word: 1 of 1 met\n✓ 2. It is polite · the first line"
    ) in done.text
    assert field(done, "Status") == "done"
    assert (done.file.name, done.file.content) == ("total.txt", b"42\n")  # and no litter


@pytest.mark.processes
@pytest.mark.timeout(600)
def test_work_that_still_fails_after_two_returns_is_not_done_whatever_builder_says(team):
    plan(team, TOTAL)
    team.answers("builder", total(41), word(1) | {"checks": []}, word(1), word(1))
    team.say("@router_bot add it up")

    need_sandbox(team.live.current)
    done, summary = team.posts()[4:]
    assert len(team.calls("builder")) == 4
    assert "0 of 1 pass\n✗ 1. The total is 42 · ended with 1 · 41\n" in done.text
    assert field(done, "Status") == "incomplete"
    assert "does not pass its checks" in summary.text
    assert team.store.tasks.get("T1").status == "failed"

    team.answers("builder", word(1, "wrong", "the figures add up to 41"))
    team.say("/retry T1")
    done = team.posts()[-2]
    assert len(team.calls("builder")) == 5
    assert "It failed when code last ran it:\n<output>\n41" in team.calls("builder")[-1].prompt
    assert "Builder disputes this check: the figures add up to 41" in done.text
    assert field(done, "Status") == "disputed"


@pytest.mark.timeout(600)
def test_a_pass_does_not_count_for_files_that_changed_before_a_further_answer_failed(team):
    plan(team, TOTAL)
    team.answers("builder", total(42))
    gate = held(team, "builder")
    team.answers("builder", total(43), 401)
    request = team.say("@router_bot add it up")
    need_sandbox(team.live.current)
    team.wait(gate.reached.is_set)
    taken(team, team.say("count the tip too", reply_to=request))
    gate.open()

    done = team.posts()[4]
    assert done.file.content == b"43\n"
    assert "0 of 1 pass\n? 1. The total is 42 · it passed, but the files have changed since" in done.text
    assert field(done, "Status") == "incomplete"


def test_a_command_that_nobody_ran_or_spoke_of_is_not_counted_as_builders_word(team):
    team.configure(agents={"builder": {"tools": ["files"]}})
    plan(team, TOTAL)
    team.say("@router_bot add it up")

    done = team.posts()[4]
    assert "own word" not in done.text
    assert "commands were not run: 1\n? 1. The total is 42" in done.text


def test_a_check_that_a_member_has_outdated_is_told_as_a_dispute_and_builder_is_reminded_of_it(team):
    plan(team, POLITE)
    outdated = word(1, "wrong", "Ann now wants it blunt")
    team.answers("builder", outdated, outdated | {"cannot": "send it"})
    team.say("@router_bot write to the client")
    done, summary = team.posts()[4:]
    assert field(done, "Blocking") == "a disputed check"
    assert "Builder is done, and disputes a check. Its result: builder's conclusion" in summary.text
    assert "Next: judge the disputed check." in summary.text

    team.say("now send it", reply_to=done)
    done = team.posts()[-2]
    assert "It was disputed: Ann now wants it blunt" in team.calls("builder")[1].prompt
    assert (field(done, "Status"), field(done, "Blocking")) == ("incomplete", "send it")


def test_passing_to_itself_does_not_spare_builder_the_checks(team):
    plan(team, POLITE)
    team.answers("builder", {"pass_to": "builder"}, word(1))
    team.say("@router_bot write to the client")
    assert field(team.posts()[4], "Status") == "done"


def test_the_output_of_work_that_is_only_a_file_is_that_file(team):
    team.answers("builder", total(42), {"deliverable": "", "files": ["total.txt"]})
    team.say("@router_bot add it up")
    assert field(team.posts()[4], "Output") == "total.txt"


def test_with_no_sandbox_the_done_says_that_no_command_ran(team):
    team.configure(agents={"builder": {"tools": ["files"]}})
    plan(team, TOTAL)
    team.answers("builder", word(1))
    team.say("@router_bot add it up")

    done = team.posts()[4]
    assert "own word: 1 of 1 met" in done.text
    assert "commands were not run: 1" in done.text
    assert "code ran" not in done.text
    assert len(team.model.calls) == 2


def test_a_check_that_builder_passes_over_goes_back_and_one_that_it_owns_up_to_does_not(team):
    plan(team, POLITE)
    team.answers("builder", {}, word(1, "unmet", "the client asked for bluntness"))
    team.say("@router_bot write to the client")

    done = team.posts()[4]
    assert "do not hold yet:\n1. It is polite" in team.calls("builder")[1].prompt
    assert len(team.calls("builder")) == 2
    assert "✗ 1. It is polite · the client asked for bluntness" in done.text
    assert field(done, "Status") == "incomplete"


def test_a_question_is_not_held_to_the_checks_and_the_work_after_its_answer_is(team):
    plan(team, POLITE)
    team.answers("builder", {"question": "Which client?"}, word(1))
    team.say("@router_bot write to the client")
    asked = team.posts()[4]
    team.say("Acme", reply_to=asked)

    assert "It is polite" not in asked.text
    assert "✓ 1. It is polite" in team.posts()[-2].text
    assert len(team.calls("builder")) == 2


def test_a_new_plan_replaces_the_checks_and_one_with_none_asks_builder_for_nothing_more(team):
    plan(team, POLITE)
    team.answers("builder", word(1))
    team.say("@router_bot write to the client")
    team.say("make it blunt", reply_to=team.posts()[1])

    assert "Checks" not in team.posts()[-2].text
    first, second = team.calls("builder")
    assert "- checked:" in first.prompt
    assert "- checked:" not in second.prompt
    assert "<checks" not in second.prompt


def test_in_single_voice_and_chinese_the_summary_holds_the_checks(team):
    team.configure(groups={GROUP: {"voice": "single"}})
    plan(team, {"what": "语气礼貌", "command": None})
    team.answers("builder", word(1, "unmet", "客户要求直说"))
    team.say("@router_bot 给客户写一封信")

    (summary,) = team.posts()
    assert "Builder 的成果未通过验收。" in summary.text
    assert "Builder 自述：1 项中 0 项满足\n✗ 1. 语气礼貌 · 客户要求直说" in summary.text
