import re

import pytest

from protocol.core.steps import Status
from protocol.meetings.board.arithmetic import NEVER, Accounts, accounts
from protocol.meetings.board.forms import Figures
from tests.meetings.answers import PLAIN
from tests.meetings.table import BOB, DOWN

VETO, REVISE = {"verdict": "veto"}, {"verdict": "REVISE", "changes": ["Drop the logo"]}
NO_FIGURES = {"unit_price": 0, "unit_cost": None, "figures_source": ""}


@pytest.mark.parametrize(
    ("sorting", "first"),
    [
        ({"intent_category": "NEW_CATEGORY", "high_risk": True}, "explore"),
        ({"intent_category": "complex_strategy", "stake": 1e6}, "explore"),
        ({"intent_category": "PRODUCT_LAUNCH"}, "propose"),
        ({"intent_category": "SOURCING", "stake": 10_000}, "propose"),
        ({"intent_category": "SOURCING", "stake": 10_000.01}, "attack"),
        ({"intent_category": "TECH_FIX"}, "propose"),
        ({"intent_category": "TECH_FIX", "high_risk": True}, "attack"),
    ],
)
def test_the_chair_sorts_and_says_which_way_it_goes(table, sorting, first):
    table.answers("sort", sorting)
    table.call("meeting")
    assert table.duties[1] == first
    assert {"explore": "exploration", "propose": "review", "attack": "hearing"}[first] in table.posts[0].text


def test_a_review_that_was_asked_for_is_held(table):
    table.answers("sort", {"intent_category": "NEW_CATEGORY"})
    assert table.call("review").duties[1] == "propose"
    assert "Category: a new market or line" in table.posts[0].text


@pytest.mark.parametrize(("unclear", "rounds"), [(0, 1), (2, 3), (9, 5)])
def test_an_exploration_ends_on_convergence_or_after_five_rounds(table, unclear, rounds):
    table.answers("take_stock", *[{"converged": False}] * unclear)
    table.call("explore")
    assert (table.duties.count("explore"), table.duties[-1]) == (4 * rounds, "sum_up")


def test_the_chair_reads_no_names_and_another_seat_first_each_round(table):
    table.answers("take_stock", *[{"converged": False}] * 3)
    table.answers("cro", {"points": ["CGO ignores returns"]})
    prompts = table.call("explore").prompts("take_stock")
    assert [re.search(r"seat-(c\w+)", prompt)[1] for prompt in prompts] == ["cro", "coo", "cto", "cgo"]
    assert not any(re.search("CGO|CRO|COO|CTO", prompt) for prompt in prompts)


@pytest.mark.parametrize(("choice", "tasks"), [("approve", 1), ("reject", 0)])
def test_the_proposal_goes_to_a_person_with_the_dissent_word_for_word(table, choice, tasks):
    table.answers("sum_up", {"dissenting": ["Z"]}, {"dissenting": ["statement d"]})
    table.call("explore")
    assert "Dissent, CRO: View 2 from seat-cro" in table.last
    (decided,) = table.press(choice).ledger
    assert (decided.outcome, decided.options, decided.assumptions) == (
        choice,
        ("Sell", "Wait"),
        ("Freight holds",),
    )
    assert [each.seat for each in decided.positions] == ["gm", "cgo", "cro", "coo", "cto"]
    assert len(table.work) == tasks


def test_reviewers_think_at_once_and_post_in_order(table):
    table.call("review")
    assert ["coo", "cro", "cto"] in table.batches
    assert table.speakers == ["GM", "CGO", "COO", "CRO", "CTO", "Router"]
    assert "Profit 37.5% · risk 2/5 · technology ready · approvals 3 of 3 · vetoes 0" in table.last
    assert table.ledger[0].decided_by is None
    assert table.work[0].endswith("The approved plan:\nOrder 500, list in March.")


@pytest.mark.parametrize(
    ("cost", "risk", "tech", "then"),
    [
        ({"unit_price": 100, "unit_cost": 79.99}, {}, {}, None),
        ({"unit_price": 100, "unit_cost": 80}, {}, {}, "propose"),
        ({"unit_price": 1.10, "unit_cost": 0.88}, {}, {}, "propose"),
        ({}, {"risk_score": 3}, {}, "propose"),
        ({}, {}, {"tech_ready": False}, "propose"),
        ({}, REVISE, {}, "propose"),
        ({}, VETO, {}, "propose"),
        ({}, {}, DOWN, "propose"),
        (DOWN, {}, {}, "propose"),
        (VETO, VETO, {}, "attack"),
        (VETO, VETO, VETO, "attack"),
    ],
)
def test_the_matrix(table, cost, risk, tech, then):
    for seat, answer in {"coo": cost, "cro": risk, "cto": tech}.items():
        table.answers(seat, answer)
    assert table.call("review").duties[5:6] == ([then] if then else [])


@pytest.mark.parametrize(("revisions", "hearing"), [(2, False), (3, True)])
def test_the_third_review_approves_or_goes_to_a_hearing(table, revisions, hearing):
    table.answers("review_risk", *[REVISE] * revisions)
    table.call("review")
    assert (table.duties.count("propose"), "attack" in table.duties) == (3, hearing)
    assert "Drop the logo" in table.prompts("propose")[1]


@pytest.mark.parametrize("rules", [{"profit_above": 40, "reviews": 1}, {"risk_at_most": 1, "reviews": 1}])
def test_the_thresholds_are_settings(table, rules):
    table.configure(meetings=rules)
    assert table.call("review").duties[5] == "attack"


def test_missing_figures_are_asked_for_and_only_coo_speaks_again(table):
    table.answers("review_cost", NO_FIGURES)
    table.call("review")
    assert "Ann, the review needs the price and the full cost of one unit" in table.last
    table.reply("24 and 15", BOB)
    assert table.duties[5:] == ["review_cost"]
    assert "Bob: 24 and 15" in table.prompts("review_cost")[1]
    assert table.status is Status.FINISHED


def test_a_review_with_no_price_asks_once_runs_once_and_never_passes(table):
    table.answers("review_cost", *[NO_FIGURES] * 2)
    table.answers("figures", NO_FIGURES)
    table.call("review").reply("nobody knows")
    assert "No review can pass without the price and the cost" in table.heard
    assert (table.duties.count("propose"), table.duties[-1], table.work) == (1, "advise", [])
    assert table.posts[-1].buttons


def test_a_tech_fix_has_no_profit_test(table):
    table.answers("sort", {"intent_category": "TECH_FIX"})
    table.answers("review_cost", NO_FIGURES)
    assert "Profit not tested" in table.call("review").last
    assert table.work


def test_figures_need_a_source(table):
    table.answers("review_cost", {"figures_source": None})
    assert "where the figures come from" in table.call("review").prompts("review_cost")[1]


def test_verdicts_are_chinese_on_chinese_cards(table):
    table.speak("zh")
    table.answers("review_risk", VETO, REVISE)
    table.call("review")
    assert all(f"结论：{word}" in table.heard for word in ("赞成", "否决", "需修改"))
    assert not re.search("APPROVE|VETO|REVISE", table.heard + table.minutes)


@pytest.mark.parametrize(
    ("figures", "found"),
    [
        ({"monthly_fixed_costs": 900, "monthly_units": 100}, Accounts(0, 100, 8500, NEVER)),
        ({"unit_cost": 24}, Accounts(-1000, NEVER, 13000, NEVER)),
        ({"unit_cost": "unknown"}, Accounts(None, None, None, None)),
        ({"unit_price": None}, Accounts(None, None, 8500, None)),
        ({"monthly_units": None}, Accounts(None, 112, 8500, None)),
        ({"upfront_cost": None}, Accounts(1700, 112, None, None)),
        ({"upfront_cost": 0, "stock_units": 0, "monthly_fixed_costs": 0}, Accounts(2700, 0, 0, 0)),
    ],
)
def test_the_arithmetic(figures, found):
    assert accounts(Figures(position="x", **PLAIN["figures"] | figures)) == found
