import pytest

from protocol.core.steps import Status
from protocol.meetings.debate.editing import Edit, applied
from protocol.meetings.debate.state import trend
from router.features.debate import aim_and_document
from tests.meetings.table import DOWN


def revise(score, *changes):
    return {"score": score, "verdict": "revise", "changes": list(changes)}


def test_a_person_approves_the_diff_and_the_next_round_reads_the_new_version(table):
    table.answers("adjudicate", revise(60, "Say when") | {"position": "Too vague"})
    table.call("debate", "make it exact")
    assert table.batches[0] == ["affirmative", "negative"]
    assert table.last.endswith("debate.\n-Refunds are paid soon.\n+Refunds are paid in 5 days.")
    assert table.versions == {1: "Refunds are paid soon."}

    table.press("approve")
    assert table.versions[2] == "Refunds are paid in 5 days."
    for prompt in table.prompts("argue")[2:]:
        assert "<instructions>\nmake it exact\n" in prompt
        assert "<target_material>\nRefunds are paid in 5 days.\n" in prompt
        assert "<history_summary>\nRound 1 scored 60. Too vague Changed since: Say when\n" in prompt
        assert "<current_loop>\n2\n" in prompt
    assert table.posts[-2].file.content == b"Refunds are paid in 5 days."
    assert "Scores: 60 → 95, converging" in table.last
    assert max(post.text.count("Score: 60") for post in table.posts) == 1
    assert "+Refunds are paid in 5 days." in table.minutes
    assert table.work == []


def test_the_card_marks_the_lines_that_it_leaves_out(table):
    table.answers("adjudicate", revise(60, "Say when"))
    table.answers("operate", {"edits": [{"find": "one", "replace": "1"}, {"find": "six", "replace": "6"}]})
    table.call("debate", document="one\n@@ two\nthree\nfour\nfive\nsix")
    assert table.last.splitlines()[2:] == ["-one", "+1", " @@ two", " ⋯", " five", "-six", "+6"]


def test_a_rejection_ends_the_debate_with_the_document_unchanged(table):
    table.answers("adjudicate", revise(60, "Say when"))
    table.call("debate").press("reject")
    assert table.last.startswith("[Router] T2 · The edits were rejected. The result is version 1.")
    assert (table.status, list(table.versions)) == (Status.FINISHED, [1])


@pytest.mark.parametrize(
    ("judgments", "outcome"),
    [
        ([revise(90)], "scored"),
        ([revise(89), revise(90)], "scored"),
        ([{"score": 50, "verdict": "Approved"}], "approved"),
        ([revise(50), revise(60), revise(89)], "out_of_rounds"),
    ],
)
def test_how_it_ends_and_no_surgeon_works_where_no_change_is_wanted(table, judgments, outcome):
    table.answers("adjudicate", *judgments)
    table.call("debate")
    assert (table.duties.count("adjudicate"), table.ledger[0].outcome) == (len(judgments), outcome)
    assert "operate" not in table.duties


def test_changes_wanted_in_the_last_round_are_still_offered(table):
    table.answers("adjudicate", revise(92, "Say when"))
    table.call("debate").press("approve")
    assert "The last edits came after the last score." in table.last


def test_an_edit_that_does_not_match_once_goes_back_for_repair(table):
    table.answers("adjudicate", revise(60, "Say when"))
    table.answers("operate", *({"edits": [{"find": find, "replace": "x"}]} for find in ("later", "a")))
    table.call("debate")
    assert "is not in the document" in table.prompts("operate")[1]
    assert "more than once" in table.prompts("operate")[2]
    assert table.status is Status.WAITING


def test_without_the_surgeon_the_version_is_kept(table):
    table.answers("adjudicate", revise(60, "Say when"))
    table.answers("operate", DOWN)
    assert "cannot go on without Surgeon" in table.call("debate").last
    assert list(table.versions) == [1]


def test_a_diff_too_long_for_a_message_comes_whole_as_a_file(table):
    table.answers("adjudicate", revise(60, "Say when"))
    table.call("debate", document="word " * 1000 + "soon")
    assert table.posts[-1].file.content.endswith(b"word in 5 days")


def test_edits_refer_to_the_document_as_it_was():
    assert applied("a b", [Edit(find="b", replace="a"), Edit(find="a ", replace="b")]) == "ba"


@pytest.mark.parametrize(
    ("finds", "problem"), [(["aa"], "more than once"), ([""], "not in"), (["ab", "bc"], "overlap")]
)
def test_an_edit_that_reads_two_ways_is_refused(finds, problem):
    with pytest.raises(ValueError, match=problem):
        applied("aaabc", [Edit(find=find, replace="") for find in finds])


@pytest.mark.parametrize(
    ("scores", "found"),
    [
        ([60], None),
        ([60, 63], "converging"),
        ([60, 62], "stalled"),
        ([60, 58], "stalled"),
        ([60, 57], "swinging"),
        ([70, 50, 75], "swinging"),
        ([70, 50, 60, 70], "converging"),
    ],
)
def test_the_trend(scores, found):
    assert trend(scores) == found


@pytest.mark.parametrize(
    ("typed", "aim", "document"),
    [
        ("shorter\nOne.\nTwo.", "shorter", "One.\nTwo."),
        ("\nOne.\nTwo.", "", "One.\nTwo."),
        ("# Title\nOne.", "", "# Title\nOne."),
        ("更简洁：尽快退款。", "更简洁", "尽快退款。"),
        ("x" * 100, "", "x" * 100),
        ("make it shorter", "make it shorter", ""),
    ],
)
def test_a_typed_document(typed, aim, document):
    assert aim_and_document(typed) == (aim, document)


def test_the_verdict_is_chinese_on_a_chinese_card(table):
    table.speak("zh")
    table.answers("adjudicate", {"score": 60, "verdict": "revise", "changes": ["写明天数"]})
    assert "结论：需修改" in table.call("debate").heard
    assert "revise" not in table.heard
