import re

import pytest

from protocol.core.steps import Status
from protocol.ledger import pages
from protocol.ledger.decisions import Decision
from protocol.meetings.council.state import Precedent
from tests.meetings.table import BOB, DOWN
from tests.team import GROUP

POLICY = "3.2 No health claims.\n4. No rival's name."
BOLD, CAUTIOUS = "Order 500, list in March.", "Order 150, with no health claim."


def test_the_card_recommends_and_sets_both_plans_side_by_side(table):
    assert table.call("hearing").last.splitlines() == [
        "[Router] T2 · To decide. The chair recommends the cautious plan.",
        "Demand is a guess",
        "",
        "Bold plan",
        "Sell the bottle",
        "",
        "Cautious plan",
        "Sell 150 first",
        "Go back if: Half are left",
        "",
        "Bold | cautious",
        "Margin: 37.5% | 37.5%",
        "Units a month: 300 | 150",
        "Break-even units: 112 | 112",
        "Profit a month: 1,700 | 350",
        "Capital tied up: 8,500 | 2,250",
        "Payback: 5 months | 6.43 months",
        "Profit if the stock sells out: 3,500 | 1,350",
        "Units to get the capital back: 355 | 94",
        "The cautious figures: the request",
        "CRO: View 2 from seat-cro",
        "COO: View 3 from seat-coo",
        "CTO: View 4 from seat-cto",
        "This group has no policy on file, so no clause was checked.",
    ]


def test_a_single_order_has_its_profit_and_no_row_for_a_month(table):
    order = {"unit_price": 120, "unit_cost": 70, "upfront_cost": 20000}
    order |= {"monthly_units": None, "monthly_fixed_costs": 0}
    table.answers("figures", *[order | {"stock_units": 2000}] * 2)
    table.answers("advise", order | {"stock_units": 300})
    assert table.call("hearing").reply("It is one order").last.splitlines()[11:15] == [
        "Margin: 41.67% | 41.67%",
        "Capital tied up: 160,000 | 41,000",
        "Profit if the stock sells out: 80,000 | -5,000",
        "Units to get the capital back: 1,334 | never",
    ]
    assert "sells out, before fixed costs: 80,000" in table.prompts("advise")[0]


def test_long_words_give_way_to_the_figures(table):
    long = {"position": "word " * 200}
    for duty in ("attack", "rebut", "figures", "feasibility"):
        table.answers(duty, long)
    table.answers("advise", long | {"why": "word " * 200})
    card = table.call("hearing").last
    assert "Payback: 5 months | 6.43 months" in card
    assert card.endswith("so no clause was checked.")


@pytest.mark.parametrize(
    ("choice", "plans", "dissent"),
    [("bold", [BOLD], ["cro", "coo"]), ("cautious", [CAUTIOUS], ["cgo"]), ("reject", [], ["cgo"])],
)
def test_three_buttons_end_it(table, choice, plans, dissent):
    (decided,) = table.call("hearing").press(choice).ledger
    assert [re.search("The approved plan.*\n(.*)", work)[1] for work in table.work] == plans
    assert (decided.outcome, [each.seat for each in decided.dissent]) == (choice, dissent)
    assert decided.options == ("Sell the bottle", "Sell 150 first")


def test_the_chair_makes_one_cautious_plan_of_changes_that_conflict(table):
    table.answers("rebut", {"changes": ["Order 150 first"]})
    (decided,) = table.call("hearing").press("cautious").ledger
    assert all(words in table.prompts("advise")[0] for words in ("Order 150 first", "Order 200 first", BOLD))
    assert table.last.partition("\n")[0].endswith("Cautious plan approved by Ann: Sell 150 first")
    assert (decided.action, decided.go_back_if) == (f"Sell 150 first\n\n{CAUTIOUS}", "Half are left")
    assert not re.search("200|500", table.work[0])


@pytest.mark.parametrize(("language", "row"), [("en", "→ Rejected: Sell"), ("zh", "→ 已否决：Sell")])
def test_a_rejected_plan_reads_as_rejected_in_the_ledger(table, language, row):
    table.speak(language)
    (decided,) = table.call("hearing").press("reject").ledger
    assert pages.row(decided, table.words, "UTC").endswith(f"{row} the bottle")


def test_a_cautious_plan_of_the_first_release_is_listed_without_the_offer_that_it_removed(table):
    action = "Sell five years\n\nSell it forever"
    stored = Decision(task="T1", meeting="hearing", question="Sell?", outcome="cautious", action=action)
    assert pages.row(stored, table.words, "UTC").endswith("Cautious plan approved: Sell five years")
    assert Precedent.of(stored).action == "Sell five years"


def test_a_missing_input_is_asked_for_and_goes_into_the_sums(table):
    table.answers("figures", {"monthly_units": None, "upfront_cost": None})
    assert "need the units sold a month, the upfront cost." in table.call("hearing").last
    table.reply("300 a month, and 1,000 upfront", BOB)
    assert table.duties[4:] == ["figures", "advise"]
    assert "Bob: 300 a month" in table.prompts("figures")[1]
    assert "Profit a month: 1,700 | 350" in table.last


def test_an_input_that_stays_missing_is_not_asked_for_again(table):
    table.answers("figures", *[{"monthly_units": None}] * 3)
    table.call("hearing").reply("nobody knows").press("more")
    assert table.heard.count("sums need") == 1
    assert "Profit a month: missing | 350" in table.last
    assert "Not known: the units sold a month." in table.last


@pytest.mark.parametrize(
    ("advice", "doubt"),
    [
        ({"monthly_units": 100}, "loses 100 a month"),
        ({"unit_cost": None}, "unit_cost: the bold plan has 15"),
        ({"why": "It ties up 150 × 15 = 1,500"}, "comes to 2,250"),
    ],
)
def test_advice_that_its_figures_do_not_bear_out_goes_back_once(table, advice, doubt):
    table.answers("advise", advice, advice)
    _, again = table.call("hearing").prompts("advise")
    assert doubt in again
    assert table.status is Status.WAITING


def test_without_the_chair_it_stops_and_a_retry_asks_only_the_chair(table):
    table.answers("advise", DOWN)
    assert "Nothing is decided" in table.call("hearing").last
    assert table.retry().duties[4:] == ["advise", "advise"]


def test_the_fourth_button_starts_it_again_with_what_was_asked(table):
    table.call("hearing").reply("more: what about returns?")
    assert table.duties == ["attack", "rebut", "figures", "feasibility", "advise"] * 2
    assert "what about returns?" in table.prompts("attack")[1]
    assert (table.status, table.ledger) == (Status.WAITING, [])


def test_a_cited_clause_must_exist_and_the_schema_lists_them(table):
    table.configure(files={"ads.md": POLICY}, groups={GROUP: {"policies": "ads.md"}})
    table.answers("rebut", {"clauses": ["ads 9"]}, {"clauses": []}, {"clauses": ["§3.2", "[Ads.md 4]"]})
    table.call("hearing")
    assert table.schema("rebut")["properties"]["clauses"]["items"]["enum"] == ["ads 3.2", "ads 4"]
    assert "no such clause: ads 9" in table.prompts("rebut")[1]
    assert "cite at least one" in table.prompts("rebut")[2]
    assert "Clause ads 3.2: No health claims." in table.posts[1].text
    assert "found on file: ads 3.2, ads 4" in table.last


def test_with_no_policy_an_invented_clause_is_dropped(table):
    table.answers("rebut", {"clauses": ["Handbook 7"]})
    assert "Handbook" not in table.call("hearing").minutes
