"""Numbers as people write them, and the sums that code checks."""

import pytest

from protocol.meetings.council.sources import Evidence, Fact, Sources
from protocol.meetings.sums import mistakes_in
from tests.council.answers import FLAW

ORDER = "Take an order of 2,000 cups at 120 that cost 70? 现金 30 万，账期 60 天，每月固定支出八万。"
SOURCES = Sources(Evidence((ORDER,)))
PROFIT = "2000 × (120 − 70) = 10 万"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("30 万", "300000"),
        ("三十万", "300,000"),
        ("30w", "$300k"),
        ("３０万元", "three hundred thousand"),
        ("一万五", "15000"),
        ("3万5千", "35,000"),
        ("两千零五十", "2050"),
        ("1.2 亿", "120 million"),
        ("1.5m", "150 万"),
        ("百分之三十", "30%"),
        ("三成", "30 percent"),
        ("八五折", "85%"),
    ],
)
def test_two_ways_to_write_one_number(one, other):
    assert Sources(Evidence((one,))).lack(other) == Sources(Evidence((other,))).lack(one) == []
    assert all(Sources().lack(each) for each in (one, other))


@pytest.mark.parametrize(
    ("known", "other"), [("30 万", "30"), ("30", "30%"), ("30 万", "3 万"), ("5 千克", "5000")]
)
def test_two_numbers_that_look_alike(known, other):
    assert Sources(Evidence((known,))).lack(other) == [other]


def test_everyday_words_and_names_are_no_figures():
    assert (
        Sources().lack(
            "千万不要，万一违约就十分被动，一成不变", "One of them, in Q3, as D0007 and option 2 say"
        )
        == []
    )


@pytest.mark.parametrize(
    "text",
    [
        PROFIT,
        "2,000 cups x ($120 - $70) = $100k",
        "利润：2000 杯 ×（120 − 70）元/杯＝100,000 元",
        "10 万 = 2000 * (120 - 70)",
        "(120 − 70) ÷ 120 ≈ 42%",
        "垫资 2000 × 70 = 14 万，剩 30 万 − 14 万 = 16 万，够 16 万 ÷ 8 万 = 2 个月",
        "60 天 ÷ 30 × 8 万 = 16 万",
        "一年支出：8 万 × 12 = 96 万",
        "2000 × 70 = 14 万，剩 30 − 14 = 16 万",
        "60 天 ÷ 30 = 2 个月，剩 30 万 − 8 × 2 = 14 万",
        "(30 − 8) ÷ 2000 = 0.011 万",
        "300 − 80 = $220k",
    ],
)
def test_a_right_sum_of_sourced_inputs_is_a_source(text):
    assert (SOURCES.lack(text), mistakes_in(text)) == ([], ())
    assert SOURCES.bear_out(Fact(claim=text))


@pytest.mark.parametrize(
    ("text", "lacking"),
    [
        ("Profit is 100,000", ["100000"]),
        ("2000 × (150 − 70) = 16 万", ["150", "16 万"]),
        ("2000 × 100 = 20 万", ["100", "20 万"]),
        ("30 − 14 = 16 万", ["14", "16 万"]),
        ("120 − 70 = 50 万", ["50 万"]),
        ("2 × (30 − 8) = 44 万", ["2", "30", "8", "44 万"]),
        ("120 − 70 − 10% = 38", ["10%", "38"]),
        ("120 − 10% = 108", ["10%", "108"]),
    ],
)
def test_no_sum_or_one_of_invented_inputs_is_no_source_and_no_mistake(text, lacking):
    assert (SOURCES.lack(text), mistakes_in(text)) == (lacking, ())


@pytest.mark.parametrize("result", ["12 万", "104,000", "100,001", "1 万", "1000 万"])
def test_a_wrong_sum_is_told_with_the_right_result(result):
    (mistake,) = mistakes_in(f"2000 × (120 − 70) = {result}")
    assert "comes to 100,000" in mistake


@pytest.mark.parametrize(
    "text",
    ["120 − 10% = 108", "70 + 10% = 77", "120 − 120 × 10% = 108", "1 − 10% − 10% = 80%", "150% − 10% = 140%"],
)
def test_a_percentage_changes_an_amount_and_is_points_of_a_share(text):
    assert SOURCES.proposing("10% off, and a target of 150%").lack(text) == []


def test_a_wrong_sum_with_one_unit_for_all_is_told_in_that_unit():
    (mistake,) = mistakes_in("30 − 14 = 18 万")
    assert "comes to 160,000" in mistake


@pytest.mark.parametrize("text", ["1 ÷ 0 = 5", "(" * 5000 + "1 = 2", "9" * 5000 + " × = 万万万", "= = -"])
def test_what_is_no_sum_is_passed_over(text):
    assert mistakes_in(text) == ()


def test_a_seats_sum_grounds_the_verdict(chamber):
    chamber.answers("state", *[{"facts": [{"claim": "Profit is 100,000", "source": PROFIT}]}] * 4)
    chamber.answers("decide", {"reasons": ["Profit is 100,000, and we hold 300000"]})
    assert chamber.open(ORDER).ledger[0].grounds == ("Profit is 100,000, and we hold 300000",)
    assert "Unsourced" not in chamber.heard


def test_a_verdicts_wrong_sum_goes_back(chamber):
    chamber.answers("decide", {"reasons": ["2000 × (120 − 70) = 12 万"]}, {"reasons": [PROFIT]})
    assert chamber.open(ORDER).ledger[0].grounds == (PROFIT,)
    assert "12 万 comes to 100,000" in chamber.prompts("decide")[1]


def test_a_seats_wrong_sum_goes_back_once_and_is_then_marked(chamber):
    chamber.answers("challenge", *[FLAW | {"position": "It ties up 2000 × 70 = 24 万"}] * 2)
    chamber.answers("decide", {"reasons": [PROFIT]})
    assert "A sum is wrong: it comes to 140,000, not 24 万." in chamber.open(ORDER).heard
    assert len(chamber.prompts("challenge")) == 2


def test_a_figure_that_the_verdict_proposes_needs_no_source(chamber):
    reasons = ["The deposit is 2000 × 120 × 50% = 12 万"]
    chamber.answers("decide", {"position": "Take it, with a deposit of 50%", "reasons": reasons})
    assert chamber.open(ORDER).ledger[0].unsourced == ()
    assert "Unsourced" not in chamber.last


def test_a_seats_terms_are_not_marked_and_ground_no_verdict(chamber):
    blind = {"position": "Ask for 45% down. 73% of buyers pay it", "terms": ["45% down"]}
    chamber.answers("strategist/state", blind)
    chamber.answers("decide", {"reasons": ["45% of buyers default"]})
    assert "no ground for the verdict: 73%\n" in chamber.open().heard
    assert "no source for 45%" in chamber.prompts("decide")[1]
