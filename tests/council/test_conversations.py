"""The council and the ledger through the whole daemon."""

import csv
import io
import json

import pytest

from passto.rehearsal.models_api import Calls
from passto.rehearsal.search_api import Result, SearchApi
from protocol.chat import Chat
from protocol.ledger.decisions import Decision, Position
from protocol.units import DAY
from router.features import council
from tests.council.answers import COUNCIL, HOLD, SUBJECT
from tests.team import GROUP, OPERATOR, OTHER_GROUP

CHAT = Chat(id=GROUP)
DRAFT = {
    "diagnosis": "It trusts forecasts",
    "label": "Sceptic",
    "remit": "You check base rates.",
    "questions": ["How often?"],
}
OTHERS = {"draft": DRAFT, "compare": {"same_as": [], "contradicts": []}}


@pytest.fixture
def script(team):
    """Each turn is known by the fields that it is asked for."""
    script, plain = {}, COUNCIL | OTHERS

    def answer(call):
        turn = next(turn for turn in plain if plain[turn].keys() <= call.schema["properties"].keys())
        return {"position": f"On {turn}"} | plain[turn] | (script.get(turn) or [{}]).pop(0)

    for agent in ("router", "brain", "builder"):
        team.answers(agent, *[answer] * 60)
    return script


def ask(team, text, chat=GROUP, **more):
    team.say(text, chat, **more)
    return team.posts(chat)[-1].text


def enter(team, question="Raise?", count=1, outcome="decided"):
    backer, dissenter = (
        Position(seat=seat, label=label, text="Words")
        for seat, label in (("strategist", "Strategist"), ("red_team", "Red Team"))
    )
    decision = Decision(
        task="T1",
        meeting="council",
        question=question,
        outcome=outcome,
        action="Raise",
        positions=(backer, dissenter),
        dissent=(dissenter,),
        review_at=team.store.now() + DAY,
    )
    for _ in range(count):
        with team.store.transaction() as tx:
            team.store.ledger.enter(tx, CHAT, decision)


def test_a_later_council_reads_a_rejected_plans_outcome_as_that_of_rejecting_it(team, script):
    team.start()
    enter(team, outcome="reject")
    ask(team, "/outcome D0001 win")
    ask(team, "/council Raise?")
    assert "Rejected: Raise Outcome of rejecting it: win" in team.calls("router")[0].prompt


def test_score_says_what_the_clash_changed_and_what_it_cost(team, script):
    script["decide"] = [{"option": 2, "rejected": [{"option": 1, "why": "Accounts would leave"}]}]
    ask(team, f"/council {SUBJECT}")
    ask(team, "/outcome D0001 win Read the contracts first.")
    score = ask(team, "/score")
    for words in ("choice in 1 of 1", "changed the choice: won 1, lost 0", "A decision cost $", "Too few to"):
        assert words in score


def test_a_decision_comes_up_for_review_after_a_restart_and_gets_one_outcome(team, script):
    assert "Recorded as D0001" in ask(team, f"/council {SUBJECT}")
    assert "Suspected collapses, not yet reviewed: 1" in ask(team, "/health")
    assert "No decision is due" in ask(team, "/due")
    team.stop()
    team.skipped += 15 * DAY
    team.start()
    team.wait(lambda: "Due for review: 1" in team.telegram.posts(GROUP)[-1].text)
    assert team.store.ledger.reminders(team.store.now(), 5) == []

    script["frame"] = [{"worth_deciding": False}]
    ask(team, "/council rename the channel?")
    assert "First, due for review (1): D0001" in team.posts()[-3].text
    assert "no decision D0001" in ask(team, "/ledger D1", OTHER_GROUP)
    for text, line in {
        "D9 win": "no decision D0009",
        "D0001 great": "win, lose or partial",
        "D0001 win right: CFO": "“CFO” is none of these seats",
        "D0001 win right: delivery; wrong: Delivery": "both right and wrong",
        "D0001 win the password is hunter22": "secret",
    }.items():
        assert line in ask(team, f"/outcome {text}")
    assert "D0001" in ask(team, "/due")

    assert "Did the assumptions hold? (Churn stays low)" in ask(team, "/outcome d1 lose")
    questions = team.posts()[-1]
    assert "Red Team: right in 0 of 1" in ask(team, "/score")
    assert "none of these seats" in ask(team, "right: Blue Team", reply_to=questions)
    assert "secret" in ask(team, "the password is hunter22", reply_to=questions)
    journal = team.store.forgetting.journal(questions.text.split()[1])
    assert journal
    assert b"hunter22" not in b"".join(journal)
    ask(team, "right: the red team; wrong: 战略官; Read the contracts first", reply_to=questions)
    records = team.store.ledger.records(CHAT)
    assert {seat: each.percent for seat, each in records.items()} == {"red_team": 100, "strategist": 0}
    assert [rule.text for rule in team.store.memory.rules(CHAT)] == ["Read the contracts first"]
    assert "already has its outcome: a loss" in ask(team, "/outcome D0001 win")
    assert "D0001 · loss" in ask(team, "/ledger CONTRACT")
    assert "Decided: Raise the price in April\nOutcome: loss" in ask(team, "/ledger D0001").replace("\n•", "")

    assert "recorded as a win" in ask(team, "/outcome D0001 win", user=OPERATOR)
    records = team.store.ledger.records(CHAT)
    assert {(each.right, each.wrong) for each in records.values()} == {(1, 0)}


def test_a_seat_that_is_down_weighted_twice_running_is_replaced_by_an_operator(team, script):
    enter(team, count=4)
    for number in range(1, 5):
        assert not any(post.buttons for post in team.telegram.posts(GROUP))
        ask(team, f"/outcome D{number} lose")
    offer = next(post for post in team.posts() if post.buttons)
    assert "You check base rates." in offer.text
    assert "Strategist: right in 0 of 4 (0%) · down-weighted" in ask(team, "/health")
    team.press(offer, 0)
    assert team.store.ledger.seats(CHAT) == {}
    team.press(offer, 0, OPERATOR)

    before = len(team.posts())
    script["frame"] = [{"reversibility": "EASY"}]
    ask(team, f"/council {SUBJECT}")
    assert [post.text.split("]")[0] for post in team.posts()[before + 1 :][:2]] == ["[Red Team", "[Sceptic"]
    assert "strategist" not in team.store.ledger.records(CHAT)
    assert "Only an operator" in ask(team, "/score reset Sceptic")
    ask(team, "/score reset Sceptic", user=OPERATOR)
    assert team.store.ledger.seats(CHAT) == {}


def test_an_unknown_industry_is_asked_for_its_roles_once_in_chinese(team, script):
    team.configure(groups={GROUP: {"industry": "宠物医院"}})
    script |= {"frame": [{"reversibility": "IRREVERSIBLE"}, {"worth_deciding": False}], "state": [HOLD]}
    script["decide"] = [{"reasons": ["客流稳定"]}]
    assert "关键角色" in ask(team, "@router_bot 决策会：要不要开第二家店？")
    closing = ask(team, "兽医、店长", reply_to=team.posts()[-1])
    assert "已决定" in closing
    assert any(post.text.startswith("[专家：兽医]") for post in team.posts())
    assert [name.isascii() for name in team.store.ledger.seats(CHAT)] == [True, True]
    assert "就此休会" in ask(team, "/council 要不要换招牌？")
    assert "D0001 已记为部分成功" in ask(team, "/outcome D1 部分成功 对：兽医；错：红队")
    assert "专家：兽医：1 次中正确 1 次" in ask(team, "/score 兽医")


def test_the_ledger_is_paged_and_opening_a_council_reads_only_a_few_decisions(team, script, monkeypatch):
    enter(team, count=40)
    assert "More: /ledger page 2" in ask(team, "/ledger")
    assert ask(team, "/ledger raise page 3").count("→") == 10
    assert "There is no page 4. /ledger raise gives" in ask(team, "/ledger raise page 4")
    read, validate = [], Decision.model_validate_json
    monkeypatch.setattr(Decision, "model_validate_json", lambda raw: read.append(raw) or validate(raw))
    script["frame"] = [{"worth_deciding": False}]
    ask(team, "/council again?")
    assert len(read) == council._PRECEDENTS


def test_exports_keep_a_members_text_as_text(team, passto):
    texts = ["=HYPERLINK(1)", " \u200b＠SUM(A1)", "1/2", '涨价, "现在"\n# <b>吗']
    for text in texts:
        enter(team, text)
    table = passto("ledger", "--format", "csv").stdout_bytes.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(table)))
    assert [row["question"] for row in rows] == [*(f"'{text}" for text in texts[:3]), texts[3]]
    assert [each["question"] for each in json.loads(passto("ledger", "--format", "json").stdout)] == texts
    assert '- 涨价, "现在" \\# \\<b\\>吗' in passto("ledger", "--group", GROUP).stdout
    assert "has no decisions" in passto("ledger", "--group", OTHER_GROUP).output


def test_a_moot_courts_judgment_is_listed_as_practice_and_never_falls_due(team):
    judgment = Decision(
        task="T1", meeting="trial", question="Acme v Bolt", outcome="judged", action="Bolt pays"
    )
    with team.store.transaction() as tx:
        team.store.ledger.enter(tx, CHAT, judgment)
    assert "D0001 · practice · Acme v Bolt" in ask(team, "/ledger")
    assert "No decision is due" in ask(team, "/due")
    assert not any("Due for review" in post.text for post in team.posts())


def test_a_search_result_is_a_source_with_any_model_and_the_query_is_none(team, script):
    facts = [
        {"claim": "Rivals charge 49", "source": "Tea & Co's plan costs 49"},
        {"claim": "The market is 73 million", "source": "market 73 million"},
    ]
    script["state"] = [{"facts": facts}] * 10

    def searching(call):
        is_statement = "facts" in call.schema["properties"] and "guesses" in call.schema["properties"]
        if is_statement and "web_search" in call.tools and not call.results:
            return Calls(("web_search", {"query": "market 73 million"}))
        return answer(call)

    answer, team.model.script = team.model.script, searching
    with SearchApi(Result("Prices", "https://example.com/prices", "Tea & Co's plan costs 49.")) as api:
        team.configure(
            search={"provider": "brave", "url": api.url, "api_key": api.key},
            models={"brain": {"provider": "openai"}},
            agents={name: {"tools": ["search"]} for name in ("brain", "builder")},
        )
        assert "Recorded as D0001" in ask(team, f"/council {SUBJECT}")
    unsourced = [line for post in team.posts() for line in post.text.splitlines() if "Unsourced" in line]
    assert unsourced
    assert all("73 million" in line and "Rivals" not in line for line in unsourced)
