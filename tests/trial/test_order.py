"""Who speaks when, and how often."""

import pytest

from config.runtime.courts import courts_in
from config.runtime.wording import languages
from protocol.core.steps import Status
from protocol.failure import Cause, Failure
from protocol.team import ENGLISH
from tests.meetings.table import BOB, DOWN, assert_retries_ask_only_the_stopped_turn
from tests.trial.courtroom import CASE, Courtroom

BOTH = ["plaintiff", "defendant"]


def test_a_civil_case_runs_one_turn_at_a_time_to_a_judgment(court):
    court.hear()
    assert court.order == ["judge", *BOTH, *BOTH, "judge", "judge", *BOTH, "judge", *BOTH, "judge"]
    assert all(len(batch) == 1 for batch in court.batches)
    assert court.posts[2].text.endswith("The court hears, in turn: Plaintiff → Defendant.\nI have finished.")
    assert court.last.startswith("[Router] T2 · Judgment: View 13.\nThis is practice, not legal advice.")
    assert "practice, not legal advice" in court.posts[0].text
    assert "practice, not legal advice" in court.said_by("Judge")[-1]
    assert [(each.meeting, each.outcome) for each in court.ledger] == [("trial", "judged")]


@pytest.mark.parametrize(
    ("language", "closing", "introduction"),
    [(ENGLISH, "I have finished.", "I am the "), ("zh", "发言完毕。", "我是")],
)
def test_code_introduces_each_role_once_and_closes_each_turn(court, language, closing, introduction):
    court.speak(language)
    court.answers("plaintiff", {"position": f"Pay. {closing}", "points": ["😀" * 900] * 30})
    turns = [post.text for post in court.hear().posts[1:-1]]
    assert all(text.endswith("\n" + closing) and text.count(closing) == 1 for text in turns)
    assert [n for n, text in enumerate(turns) if f"T2 · {introduction}" in text] == [0, 2, 3]


@pytest.mark.parametrize(
    ("case_type", "evidence", "closing", "standard"),
    [
        ("criminal", "prosecutor third_party defendant defendant2", "defendant2", "Beyond reasonable doubt"),
        (
            "administrative",
            "defendant defendant2 plaintiff third_party",
            "third_party",
            "authority must prove",
        ),
    ],
)
def test_each_procedure_has_its_own_roles_order_and_standard(court, case_type, evidence, closing, standard):
    court.answers("open", {"case_type": case_type, "defendants": ["Bolt", "Nut"], "third_party": "Cog"})
    court.hear()
    assert court.order[5:9] == evidence.split()
    assert court.order[-2] == closing
    assert standard in court.prompts("judgment")[0]
    assert "I am the Defendant 2, speaking for Nut" in court.said_by("Defendant 2")[0]


def test_a_prompt_holds_the_text_of_its_own_phase_only(court):
    phases = [phase.text for each in courts_in(ENGLISH).values() for phase in each.phases]
    prompts = [turn.call.prompt.system for turn in court.hear().turns]
    held = [[n for n, text in enumerate(phases) if text in prompt] for prompt in prompts]
    assert held == [[], [0], [0], [1], [1], [2], [3], [3], [3], [3], [4], [4], [5]]


@pytest.mark.parametrize("language", languages())
def test_every_court_lists_issues_before_it_argues_them_and_calls_every_role(language):
    for each in courts_in(language).values():
        kinds = [phase.kind for phase in each.phases]
        assert [kind for kind in kinds if kind != "statements"] == ["issues", "argument", "judgment"]
        assert kinds[-1] == "judgment"
        for phase in each.phases:
            assert set(phase.speakers) == (set() if phase.kind in ("issues", "judgment") else set(each.roles))


@pytest.mark.parametrize(
    ("importance", "direction", "rounds"),
    [
        ("core", "move_on", 2),
        ("core", "continue", 3),
        ("important", "sum_up", 1),
        ("important", "continue", 2),
        ("general", "continue", 1),
    ],
)
def test_the_grade_bounds_the_rounds_whatever_the_judge_wants(court, importance, direction, rounds):
    court.answers("grade", {"importance": importance})
    court.answers("direct", *[{"direction": direction}] * 9)
    assert court.hear().duties.count("direct") == rounds


def test_the_judge_names_who_opens_and_calls_a_speaker_back(court):
    court.answers("grade", {"speaker": "Defendant"})
    court.answers("direct", {"position": "Keep to delivery.", "direction": "call_back", "speaker": "原告"})
    assert court.hear().order[7:11] == ["defendant", "plaintiff", "judge", "plaintiff"]
    assert "Keep to delivery." in court.prompts("come_back")[0]


def test_the_judge_reroutes_once_and_the_trial_starts_clean(court):
    court.answers("plaintiff", {"position": "An old submission", "exhibits": ["plaintiff-mail.txt"]})
    court.answers("list_issues", {"case_type": "criminal"}, {"case_type": "civil"})
    court.hear(files={"plaintiff-mail.txt": "the mail"})
    assert court.heard.count("To every role: Judge re-routes the case to criminal") == 1
    assert court.order[6:9] == ["judge", "prosecutor", "defendant"]
    for prompt in court.prompts("plead")[4:]:
        assert "re-routed from civil to criminal" in prompt
        assert "An old submission" not in prompt
    assert ["the mail" in prompt for prompt in court.prompts("plead")[4:6]] == [True, False]
    assert court.heard.count("I am the Defendant") == 2
    assert court.status is Status.FINISHED


def test_a_member_reroutes_before_the_next_turn_and_the_judge_cannot_undo_it(court):
    court.answers(
        "plaintiff", court.interrupts("The seller was a city office.\nreroute: administrative", by=BOB)
    )
    court.answers("list_issues", {"case_type": "civil"})
    assert court.hear().order[:4] == ["judge", "plaintiff", "judge", "plaintiff"]
    assert court.heard.count("re-routes") == 1
    judgment = court.prompts("judgment")[0]
    assert "procedure is administrative" in judgment
    assert "a city office" in judgment
    assert "Bob" not in judgment


def test_a_case_with_no_facts_waits_for_them(court):
    court.answers("open", {"alleged": []})
    assert "the case has no facts yet" in court.hear("my neighbour").last
    assert (court.status, court.order) == (Status.WAITING, ["judge"])
    assert court.reply(CASE).status is Status.FINISHED
    assert CASE in court.prompts("open")[1]
    assert court.heard.count("is in session") == 1


def test_without_its_parties_nothing_is_decided_and_a_retry_goes_on(court):
    court.answers("plead", {}, {}, DOWN, DOWN)
    assert "only 0 of 2 seats answered" in court.hear().last
    assert not court.ledger
    assert court.retry().status is Status.FINISHED
    assert len(court.turns) == 13 + 2


def test_the_longest_trial_keeps_its_bounds(court):
    seating = {"defendants": ["A", "B", "C"], "third_party": "D"}
    court.answers("open", seating | {"defendants": list("ABCD")}, seating, seating)
    court.answers(
        "list_issues", {"case_type": "criminal"}, {"issues": list("abcde")}, {"issues": list("abcd")}
    )
    court.answers("grade", *[{"importance": "core"}] * 9)
    court.answers("direct", *[{"direction": "call_back", "speaker": "defendant3"}] * 99)
    court.answers("plead", *[{"points": ["word " * 500]}] * 200)
    court.hear(files={f"{n}.txt": "x" * 29_000 for n in range(12)})
    assert court.status is Status.FINISHED
    assert len([turn for turn in court.turns if "could not be used" not in turn.prompt]) == 118
    assert len(court.prompts("judgment")[0]) < 85_000
    assert "View 15." in court.prompts("judgment")[0]
    assert max(len(opening.model_dump_json()) for opening in court.openings) < 350_000


def test_a_retry_asks_only_the_turn_that_stopped(court):
    assert_retries_ask_only_the_stopped_turn(court, Courtroom.hear)


def test_a_role_that_is_taken_while_the_trial_has_stopped_is_the_members_at_once(court):
    court.answers("defendant", Failure(cause=Cause.DEADLINE))
    court.hear().reply("role: defendant")
    assert "the court waits for you as the Defendant" in court.retry().last
    assert court.order == ["judge", "plaintiff", "defendant"]
