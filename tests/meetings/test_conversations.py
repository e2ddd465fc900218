"""Meetings through the whole daemon."""

import re

import pytest

from passto.rehearsal.models_api import Calls
from passto.rehearsal.telegram import File
from protocol.chat import Chat
from protocol.units import DAY
from tests.meetings.answers import PLAIN
from tests.team import GROUP, MEMBER, OTHER_GROUP, RELAY, STRANGER, Gate, report


class Seats:
    """Answers each turn by the fields that it is asked for."""

    def __init__(self, team):
        self.script, self.asked = {}, []
        for agent in ("router", "brain", "builder"):
            team.answers(agent, *[self._answer] * 60)

    def _answer(self, call):
        fields = call.schema["properties"].keys()
        if "conclusions" in fields:
            return report(call.model)
        duty = max(
            (duty for duty in PLAIN if PLAIN[duty].keys() <= fields), key=lambda duty: len(PLAIN[duty])
        )
        self.asked.append(duty)
        plain, answer = {"position": f"On {duty}"} | PLAIN[duty], (self.script.get(duty) or [{}]).pop(0)
        if isinstance(answer, Gate):
            answer.answer = plain
        return plain | answer if isinstance(answer, dict) else answer


@pytest.fixture
def seats(team):
    return Seats(team)


def labels(posts):
    return [re.match(r"\[(.+?)\]", post.text)[1] for post in posts]


def test_a_hearing_waits_days_and_a_restart_and_its_plan_goes_on_as_a_task(team, seats):
    (team.folder / "ads.md").write_text("3.2 No health claims.")
    team.configure(groups={GROUP: {"policies": ["ads.md"]}})
    seats.script["rebut"] = [{"clauses": ["3.2"]}]
    team.say("/hearing sell the steel bottle", file=File("quote.txt", b"The supplier asks 15."))
    *turns, card = team.posts()
    assert labels(turns) == ["CGO", "CRO", "COO", "CTO", "GM"]
    assert "found on file: ads 3.2" in card.text
    assert [button.label for button in card.buttons] == [
        "Bold plan",
        "Cautious plan",
        "Reject",
        "Ask for more",
    ]

    team.stop()
    team.start()
    team.skip(3 * DAY)
    assert "Only the member who asked" in team.press(card, 1, STRANGER)
    team.press(card, 1)
    assert team.heard()[-6:] == RELAY
    assert "no longer active" in team.press(card, 0)
    assert team.posts()[-7].text.startswith("[Router] T1 · Cautious plan approved by")
    assert len(seats.asked) == 5
    assert all(
        words in team.calls("brain")[-1].prompt for words in ("Order 150, with", "The supplier asks 15.")
    )
    assert team.store.ledger.get(Chat(id=GROUP), "D0001").decided_by.id == MEMBER
    assert team.store.ledger.get(Chat(id=OTHER_GROUP), "D0001") is None


def test_one_meeting_at_a_time_in_a_topic_and_no_relay_waits_for_it(team, seats):
    gate = Gate()
    seats.script["take_stock"] = [gate]
    team.say("/explore first")
    team.wait(gate.reached.is_set)
    team.say("/hearing second")
    team.say("/hearing third")
    assert all("T1 is meeting in this topic" in post.text for post in team.first(6)[4:])
    team.say("/cancel T2")
    assert "T2 · Nothing is decided: the meeting was cancelled" in team.first(7)[-1].text
    team.say("@router_bot write the plan")
    assert "Builder is done" in team.first(13)[-1].text
    team.say("/dispute elsewhere", topic=7)
    assert "T5 · Ruled for" in team.first(16)[-1].text

    gate.open()
    assert labels(team.posts()[16:]) == ["GM", "GM", "Router", "CGO", "CRO", "COO", "CTO", "GM", "Router"]


def test_the_deadline_ends_a_turn_frees_the_topic_and_a_retry_goes_on(team, seats):
    gate = Gate()
    seats.script["rebut"] = [gate]
    team.say("/hearing first --deadline 2m")
    team.wait(gate.reached.is_set)
    team.say("/dispute second")
    team.first(2)
    team.skip(121)
    stopped, *dispute = team.posts()[2:]
    assert stopped.text.startswith("[Router] T1 · Nothing is decided: the meeting’s deadline passed.")
    assert b"Sell the bottle" in stopped.file.content
    assert "T2 · Ruled for" in dispute[-1].text
    team.say("/retry T1")
    assert len(team.posts()[-1].buttons) == 4
    assert seats.asked[-5:] == ["ruling", "rebut", "figures", "feasibility", "advise"]


def test_reviewers_really_think_at_once_in_chinese_and_single_voice(team, seats):
    team.configure(groups={GROUP: {"voice": "single"}})
    gates = {duty: Gate() for duty in ("review_cost", "review_risk", "review_tech")}
    seats.script = {duty: [gate] for duty, gate in gates.items()}
    team.say("@router_bot 评审：上架不锈钢水杯")
    team.wait(lambda: all(gate.reached.is_set() for gate in gates.values()))
    for gate in gates.values():
        gate.open()
    closing, summary = team.posts()
    assert closing.text.startswith("[Router] T1 · 评审通过：")
    assert "## COO · 第 1 次评审" in closing.file.content.decode()
    assert (summary.bot, summary.text[:11]) == ("router", "[Router] T2")


def test_a_debated_file_and_its_minutes_outlast_the_task(team, seats):
    seats.script["adjudicate"] = [{"score": 60, "verdict": "revise", "changes": ["Say when"]}]
    team.say("/debate make it exact", file=File("refunds.md", b"Refunds are paid soon."))
    team.say("approve", reply_to=team.posts()[-1])
    assert team.posts()[-2].file == File("T1-v2-refunds.md", b"Refunds are paid in 5 days.")

    team.skip(40 * DAY)
    for command in ("/version T1 1", "/version T1 3", "/minutes", "/minutes T1", "/minutes 2020-01-01"):
        team.say(command)
    answers = {post.reply_to.text: post for post in team.posts() if post.reply_to}  # a reminder has none
    assert team.store.tasks.get("T1") is None
    assert answers["/version T1 1"].file.content == b"Refunds are paid soon."
    assert "has versions 1 to 2" in answers["/version T1 3"].text
    assert "T1 · Debate · make it exact" in answers["/minutes"].text
    assert b"Scores: 60" in answers["/minutes T1"].file.content
    assert "No minutes" in answers["/minutes 2020-01-01"].text
    team.say("/minutes T1", OTHER_GROUP)
    assert "no minutes of T1 in this chat" in team.posts(OTHER_GROUP)[0].text


def test_a_dispute_on_a_task_starts_from_what_its_agents_said(team, seats):
    team.say("@router_bot plan the launch")
    team.say("/dispute", reply_to=team.posts()[-1])
    assert labels(team.posts()[6:]) == ["Brain", "Builder", "Router"]
    for agent in ("brain", "builder"):
        assert f"<stance>\n{agent}'s conclusion\n" in team.calls(agent)[-1].prompt


def test_a_seat_reads_a_long_attachment_with_read_tools_only(team, seats):
    seats.script["plea"] = [Calls(("search_files", {"text": "needle"}))]
    team.say("/dispute is it there?", file=File("log.txt", b"hay\n" * 5000 + b"a needle\n"))
    assert "Ruled for" in team.posts()[-1].text
    assert any("a needle" in result for call in team.model.calls for result in call.results)
    assert not any("write_file" in call.tools or "shell" in call.tools for call in team.model.calls)


def test_bad_input_gets_one_clear_line_and_calls_no_model(team):
    team.configure(meetings={"document_length": 100})
    for text, file, line in [
        ("/meeting", None, "What is it about?"),
        ("/dispute T7", None, "There is no task T7"),
        ("/debate make it shorter", None, "A debate needs a document"),
        ("/debate shorter\n" + "x" * 101, None, "has 101 characters, and a debate takes 100"),
        ("/debate shorter", File("long.txt", b"word " * 50), "characters, and a debate takes 100"),
        ("/debate shorter", File("bad.pdf", b"%PDF-1.7 and then nothing"), "no attachment could be read"),
        ("/version", None, "Write /version T12 2"),
    ]:
        team.say(text, file=file)
        assert line in team.posts()[-1].text
    assert team.model.calls == []
