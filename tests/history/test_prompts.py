import pytest

from passto.rehearsal.models_api import Calls
from passto.rehearsal.telegram import File
from protocol.chat import Chat, Person
from protocol.units import DAY
from router.features import ABILITIES
from router.history.dossiers import ids_in
from tests.engine.rig import config_for
from tests.history.asking import ask, decide, say
from tests.relay.talk import ALONE
from tests.team import OPERATOR

ANN, BO = Person(id=7, name="Ann"), Person(id=8, name="Bo")
POSTER = {"conclusions": ["The poster is ready."], "deliverable": "# Summer\nIced tea, 2 euros."}


def test_agents_and_seats_know_the_day_and_the_cached_part_does_not_change_with_it(rig, tmp_path):
    rig.config = config_for(tmp_path, timezone="Pacific/Honolulu")
    first = ask(rig, "plan the week")
    rig.skip(DAY)
    second = ask(rig, "plan the month", user=ANN)
    assert "2027-01-14 (Thursday) 22:00 Pacific/Honolulu" in first.user
    assert "2027-01-15 (Friday)" in second.user
    assert (first.system, first.tools) == (second.system, second.tools)
    say(rig, "/review buy a van", user=BO)
    assert "2027-01-15 (Friday) 22:00 Pacific/Honolulu\nCalled by: Bo" in rig.thoughts[2].prompt.user


def test_each_request_and_reply_has_its_author(rig):
    assert "From Ann:\n<request>\nremind me" in ask(rig, "remind me", user=ANN).user
    prompt = ask(rig, "and me too --task T1", user=BO).user
    assert "From Ann:\n<first_request>" in prompt
    assert "From Bo:\n<request>\nand me too" in prompt


def test_brain_is_told_what_the_others_can_do_and_which_commands_there_are(rig, tmp_path):
    servers = {"git": {"url": "http://127.0.0.1:1/mcp"}}
    rig.config = config_for(tmp_path, mcp_servers=servers, agents={"builder": {"tools": ["shell", "git"]}})
    system = ask(rig, "make a video").system
    assert '"builder" (builder; runs bash and Python offline; uses the server git' in system
    assert '"renderer" (renderer; only writes text)' in system
    assert all(f"/{verb.name}" in system for verb in ABILITIES.verbs if verb.help)


def test_builder_gets_all_that_the_group_saw_of_brain(rig):
    rig.answers = [{"evidence": ["Assumption: 40 guests"], "next_steps": ["Builder prices the cake"]}]
    say(rig, "@router_bot quote for the wedding")
    assert "Assumption: 40 guests" in rig.thoughts[1].prompt.user
    assert "Builder prices the cake" in rig.thoughts[1].prompt.user


def test_agents_follow_the_language_of_the_latest_words(rig):
    assert "Chinese" in ask(rig, "写一份发布计划").system
    assert "Chinese" in ask(rig, "as PDF --task T1").system
    assert "Chinese" not in ask(rig, "please make it shorter --task T1").system
    assert "Chinese" in ask(rig, "再加上预算 --task T1").system


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("the same as T1, but see t12 and D3.", ["T1", "T12", "D0003"]),
        ("跟Ｔ1一样，按D0003办", ["T1", "D0003"]),
        ("GPT4, T1000X, 2027-01-04T10:00, T0 and example.com/t5", []),
    ],
)
def test_ids_are_read_as_people_write_them(text, ids):
    assert ids_in(text) == ids


@pytest.mark.parametrize("request_", ["the same as T1, but for winter, within D0001", "跟T1一样，按D0001办"])
def test_a_request_that_names_earlier_work_is_a_new_task_that_is_given_it(rig, request_):
    ask(rig, "make the summer poster", POSTER)
    decide(rig, "How low may prices go?", "Never under 2 euros")
    prompt = ask(rig, request_).user
    assert rig.thoughts[-1].task == "T2"
    assert all(words in prompt for words in ("make the summer poster", "Iced tea", "Never under 2 euros"))


def test_a_prompt_lists_the_last_tasks_of_its_own_topic(rig):
    for n in range(6):
        ask(rig, f"job {n}", POSTER, topic=7, user=ANN)
    assert "job" not in ask(rig, "anything new?", topic=8).user
    prompt = ask(rig, "anything new?", topic=7).user
    assert "T6 2027-01-15 Ann: job 5 → The poster is ready." in prompt
    assert "job 0" not in prompt
    assert "Iced tea" not in prompt


def test_a_private_chat_is_a_conversation(rig):
    ask(rig, "draft a note to the landlord", {"deliverable": "# Note\nFix the roof now."}, chat=OPERATOR)
    assert "Fix the roof now." in ask(rig, "make it politer", chat=OPERATOR).user
    assert rig.store.tasks.get("T2").chat == Chat(id=OPERATOR)


def test_a_long_request_and_conclusion_leave_room_for_the_draft(rig):
    draft = {"conclusions": ["信已经写好。" * 40 + "请过目。"], "deliverable": "# 信\n请马上修屋顶。"}
    ask(rig, "给房东写一封信，" * 30, draft, chat=OPERATOR)
    assert "请马上修屋顶。" in ask(rig, "客气一点", chat=OPERATOR).user
    assert "请过目。" in ask(rig, "跟T1一样", chat=OPERATOR).user


def test_files_go_on_to_a_task_that_names_theirs_and_outlive_it(team):
    sales = "day,item,euros\n" + "".join(f"{n},loaf {n},4\n" for n in range(3000))
    team.answers("builder", Calls(("write_file", {"path": "poster.txt", "content": "Summer"})))
    team.say("@router_bot make the poster", file=File("sales.csv", sales.encode()))
    team.posts()
    brain, builder = team.calls("brain")[0].prompt, team.calls("builder")[0].prompt
    assert "day,item,euros\n0,loaf 0,4\n" in brain
    assert "3000 lines follow" in brain
    assert "loaf 9," not in brain
    assert ("compute on it" in brain, "compute on it" in builder) == (False, True)

    team.answers("brain", ALONE)
    team.say("@router_bot the same as T1, but for winter")
    assert not team.posts()[-2].file
    team.answers("brain", ALONE)
    team.say("@router_bot something else", file=File("poster.txt", b"Autumn"))
    team.posts()
    with team.store.transaction() as tx:
        team.store.tasks.delete(tx, team.store.tasks.get("T1"))
    team.store.holdings.sweep()

    team.answers(
        "brain", Calls(*(("read_file", {"path": path}) for path in ("poster.txt", "T2/poster.txt"))), ALONE
    )
    team.say("@router_bot merge it with T2 --task T3")
    team.posts()
    assert team.calls("brain")[-1].results == ["Autumn", "Summer"]


def test_a_small_change_to_a_long_plan_posts_only_its_line(rig):
    shots = (f"{n}. A baker lifts a tray of summer tarts into the light." for n in range(1, 21))
    storyboard = "\n".join(("# Storyboard", *shots))
    changed = storyboard.replace("7. A baker lifts a tray of summer", "7. A child lifts a tray of winter", 1)
    ask(rig, "write the storyboard", {"deliverable": storyboard})
    rig.answers = [{"deliverable": changed}, {"deliverable": storyboard}]
    say(rig, "@router_bot make shot 7 a child in winter --task T1")
    done = rig.posts[4].text
    assert "A child lifts" in done
    assert "A baker" not in done
    assert "Links/Artifacts: “Storyboard”, whose changed lines are in the DONE" in done
    assert changed in rig.thoughts[-1].prompt.user

    rig.answers = [{"deliverable": changed}]
    say(rig, "@router_bot @Builder and in yours --task T1")
    assert "A baker" in rig.posts[-2].text
