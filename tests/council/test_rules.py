"""Each rule against a model that tries to break it. Every step is replayed from the journal alone."""

import re

import pytest

from config.loading.seats import shipped_seats
from config.runtime.industries import industries, industry_for
from config.runtime.wording import vocabulary_of
from protocol.chat import Person
from protocol.core.steps import Status
from protocol.ledger.accounts import Account, account_in, result_in
from protocol.ledger.decisions import Decision, Review, SeatRecord, Weight
from protocol.meetings.council.procedure import roles_in
from protocol.meetings.council.sources import Evidence, Fact, Sources
from protocol.tools import Effect, ToolCall
from protocol.turn import Answer
from tests.council.answers import CHURN, FLAW, HOLD, INVENTED, SUBJECT
from tests.council.conftest import Chamber
from tests.meetings.table import DOWN, assert_retries_ask_only_the_stopped_turn

FIVE = ["Fact Officer", "Strategist", "Delivery", "Red Team"]


def letter_of(seat, turn):
    return re.search(rf'<statement letter="(\w)">\nposition: .*seat-{seat}', turn.prompt)[1]


def against(seat):
    return lambda turn: FLAW | {"challenged": [letter_of(seat, turn)]}


def test_statements_are_blind_the_decider_is_last_and_unanimity_is_flagged(chamber):
    chamber.open()
    assert chamber.speakers == ["Decider", *FIVE, "Router", "Red Team", "Decider", "Router"]
    assert not any("state of seat-" in prompt for prompt in chamber.prompts("state"))
    assert not any(label in chamber.prompts("decide")[0] for label in FIVE)
    assert "Blind tally: Raise 4 · Hold 0" in chamber.heard
    assert chamber.last.startswith("[Router] T2 · Decided: Raise the price in April\n• Churn is only 3%")
    assert "Suspected collapse" in chamber.last
    assert "D0001, for review on 2027-01-29" in chamber.last
    assert (chamber.ledger[0].unanimous, len(chamber.ledger[0].tally["Raise"])) == (True, 4)


@pytest.mark.parametrize(
    ("reversibility", "stake", "seats"),
    [
        ("EASY", None, 3),
        ("EASY", 50_000, 5),
        ("COSTLY", 10, 5),
        ("COSTLY", 50_000, 9),
        ("IRREVERSIBLE", 1, 9),
    ],
)
def test_size_follows_reversibility_and_then_the_amount(chamber, reversibility, stake, seats):
    chamber.answers("frame", {"reversibility": reversibility, "stake": stake})
    assert len(chamber.open().prompts("state")) + 1 == seats


def test_a_council_that_is_too_small_reopens_one_size_up_until_there_is_none(chamber):
    chamber.answers("frame", {"reversibility": "EASY"})
    chamber.answers("keep_order", *[{"too_small": True}] * 5)
    chamber.open(f"industry: saas. {SUBJECT}")
    assert len(chamber.prompts("state")) == 2 + 4 + 9
    assert "Expert: Retention" in chamber.speakers
    assert len(chamber.ledger) == 1


def test_it_adjourns_at_once_where_not_deciding_costs_nothing(chamber):
    chamber.answers("frame", {"worth_deciding": False, "options": []})
    chamber.open()
    assert (len(chamber.turns), chamber.ledger, chamber.status) == (1, [], Status.FINISHED)


def test_a_decider_cannot_drop_or_strike_the_dissent(chamber):
    words = HOLD["position"] + ", and seat-delivery has no time" * 12
    chamber.answers("delivery/state", HOLD | {"position": words})
    chamber.answers("challenge", against("strategist"))
    chamber.answers(
        "keep_order",
        lambda turn: {"struck": [{"statement": letter_of("delivery", turn), "words": "<March>"}]},
    )
    chamber.open()
    assert [each.text for each in chamber.ledger[0].dissent] == [words, FLAW["flaw"]]
    assert f"Dissent, Delivery: {words}" in chamber.last
    assert f"Dissent, Delivery: {words}" in chamber.minutes
    assert "<March>" not in chamber.prompts("decide")[0]
    assert "collapse" not in chamber.last


def test_dissent_that_the_card_has_no_space_for_is_posted_whole_before_it(chamber):
    words = "Hold" + ", as the large accounts renew" * 30
    chamber.answers("delivery/state", HOLD | {"position": words})
    assert words in chamber.open().posts[-2].text


def test_a_challenged_seat_sees_the_red_teams_figures(chamber):
    chamber.answers("challenge", FLAW | {"position": "Ten accounts bring 40% of the revenue"})
    chamber.open()
    for prompt in (*chamber.prompts("defend"), *chamber.prompts("decide")):
        assert "40% of the revenue" in prompt
        assert FLAW["flaw"] in prompt


def test_a_council_of_three_speaks_through_both_workers(chamber):
    chamber.answers("frame", {"reversibility": "EASY"})
    chamber.open()
    posts = zip(chamber.speakers, chamber.posts, strict=True)
    bots = {seat: post.account for seat, post in posts if seat in FIVE}
    assert bots == {"Strategist": "brain", "Red Team": "builder"}


def test_only_words_that_were_said_can_be_struck(chamber):
    chamber.answers("keep_order", {"struck": [{"statement": "A", "words": "Fire them all"}]})
    assert "Fire them all" not in chamber.open().minutes


def test_a_way_of_a_seats_own_has_to_be_rejected_with_a_reason(chamber):
    chamber.answers("strategist/state", {"option": 0, "position": "Add a dearer plan"})
    chamber.answers("decide", {}, {"rejected": [{"option": n, "why": "Slow"} for n in (2, 3)]})
    assert chamber.open().ledger[0].options == ("Hold: Slow", "Add a dearer plan: Slow")


@pytest.mark.parametrize(
    "evasion", [{"found_none": False}, FLAW | {"found_none": True}, FLAW | {"challenged": []}]
)
def test_the_red_team_gives_a_flaw_or_a_waiver_and_nothing_between(chamber, evasion):
    chamber.answers("challenge", *[evasion] * 3)
    assert "nobody has tested this" in chamber.open().last


def test_a_waiver_gives_up_the_objection(chamber):
    chamber.answers("red_team/state", HOLD)
    assert chamber.open().ledger[0].dissent == ()


@pytest.mark.parametrize(
    ("defence", "finding", "rounds"),
    [
        ({"response": "REFUTE", "facts": [CHURN]}, "Refutes it", 2),
        ({"response": "REFUTE", "facts": [INVENTED]}, "counts as accepting", 1),
        ({"response": "SHELVE", "missing": "The contracts"}, "Missing: The contracts", 1),
        ({"response": "SHELVE"}, "counts as accepting", 1),
        ({"response": "A fair point, in part"}, "Accepts the flaw", 1),
    ],
)
def test_anything_vague_counts_as_accepting_and_two_rounds_are_the_most(chamber, defence, finding, rounds):
    chamber.answers("challenge", *[FLAW] * 5)
    chamber.answers("defend", *[defence] * 5)
    assert finding in chamber.open().heard
    assert len(chamber.prompts("challenge")) == rounds


def test_an_invented_source_is_marked_and_cannot_ground_the_verdict(chamber):
    chamber.answers("strategist/state", {"facts": [INVENTED]})
    chamber.answers("decide", *[{"reasons": ["Rivals charge 49"]}] * 3)
    chamber.open()
    assert "Unsourced, and no ground for the verdict: Rivals charge 49" in chamber.heard
    assert "unsourced:\n- Rivals charge 49" in chamber.prompts("decide")[0]
    assert (chamber.ledger, chamber.status) == ([], Status.FAILED)


def test_a_page_that_was_fetched_is_a_source(chamber):
    chamber.page = "The page: rivals charge 49."
    fetch = ToolCall(id="1", name="fetch", arguments={}, effect=Effect.READ)
    fact = INVENTED | {"source": "Rivals charge 49"}
    chamber.answers("fact_officer/state", Answer(fields=None, calls=(fetch,)), {"facts": [fact]})
    chamber.answers("decide", {"reasons": ["Rivals charge 49"]})
    assert chamber.open().ledger[0].grounds == ("Rivals charge 49",)
    assert "Unsourced" not in chamber.heard


@pytest.mark.parametrize(
    ("claim", "source", "holds"),
    [
        ("1200 customers", "We have 1,200  customers", True),
        ("流失率３％", "流失率是3%", True),
        ("Churn is 30%", "churn is 3% a month", False),
        ("3 customers left", "churn is 3% a month", False),
        ("200 customers", "200 customers", False),
        ("Customers love us", "", False),
    ],
)
def test_a_source_must_be_in_the_record_and_hold_the_claims_numbers(claim, source, holds):
    assert (
        Sources(Evidence((SUBJECT, "上月流失率是3%。"))).bear_out(Fact(claim=claim, source=source)) is holds
    )


@pytest.mark.parametrize(
    "missing",
    [{"rejected": []}, {"assumptions": []}, {"go_back_if": "N/A"}, {"position": " "}, {"rests_on": ["Z"]}],
)
def test_with_a_part_missing_nothing_is_decided(chamber, missing):
    chamber.answers("decide", *[missing] * 3)
    assert "Nothing is decided" in chamber.open().last
    assert chamber.ledger == []


def test_with_fewer_than_half_present_nothing_is_decided(chamber):
    chamber.answers("state", DOWN, DOWN, DOWN)
    assert "only 2 of 5 seats" in chamber.open().last


def test_a_trusted_seat_speaks_first_and_its_objection_must_be_answered(chamber):
    chamber.answers("delivery/state", {"option": 2})
    chamber.answers(
        "decide",
        {},
        lambda turn: {"answers": [{"statement": letter_of("delivery", turn), "answer": "We hire"}]},
    )
    chamber.open(delivery=(7, 3))
    assert chamber.speakers[1] == "Delivery"
    assert "must be answered" in chamber.prompts("decide")[1]
    assert "We hire" in chamber.minutes


def test_a_doubted_seat_cannot_be_the_only_ground(chamber):
    chamber.answers("decide", *[lambda turn: {"rests_on": [letter_of("strategist", turn)]}] * 3)
    assert chamber.open(strategist=(1, 2)).ledger == []


@pytest.mark.parametrize(
    ("right", "wrong", "weight"),
    [
        (2, 0, "plain"),
        (0, 2, "plain"),
        (3, 0, "trusted"),
        (7, 3, "trusted"),
        (2, 3, "plain"),
        (1, 2, "doubted"),
    ],
)
def test_weights(right, wrong, weight):
    assert SeatRecord(seat="a", label="A", right=right, wrong=wrong).weight is Weight(weight)


def test_compliance_sees_only_the_wording_and_a_clash_can_teach_a_rule(chamber):
    chamber.speak("zh")
    chamber.answers("decide", {"wording": "全网最低价", "lesson": "涨价前先查合同"})
    chamber.answers("clear", {"violations": [{"words": "最低价", "rule": "广告法", "replacement": "新价格"}]})
    assert "请改用“新价格”" in chamber.open().last
    assert "seat-" not in chamber.prompts("clear")[0]
    assert [state["lesson"]["text"] for state in chamber.started("learn")] == ["涨价前先查合同"]


@pytest.mark.parametrize(
    ("request_", "configured_", "industry"),
    [
        ("Should we hire an agency?", "", "general"),
        ("Should our SaaS go free?", "", "saas"),
        ("Buy a SaaS till?", "Restaurant chain", "restaurant"),
        ("industry: e-commerce should we discount?", "saas", "ecommerce"),
        ("行业：宠物医院，要不要开分店", "", "宠物医院"),
        ("Industry: pet care. Open a second shop?", "", "pet care"),
    ],
)
def test_the_industry_is_named_in_the_request_or_the_config(request_, configured_, industry):
    assert industry_for(request_, configured_) == industry


def test_every_template_names_seats_that_ship():
    assert {seat for each in industries().values() for seat in each.seats} <= shipped_seats().keys()


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("Vet, and groomer", ("Vet", "groomer")),
        ("兽医、店长", ("兽医", "店长")),
        ("Skip.", ()),
        ("a, b, c, d", None),
        ("ok", None),
    ],
)
def test_key_roles(text, roles):
    assert roles_in(text, vocabulary_of()) == roles


@pytest.mark.parametrize(
    ("text", "account"),
    [
        ("What went wrong: freight.", Account("What went wrong: freight.")),
        (
            "right: Red Team wrong: A, B; lesson: Ask first.",
            Account("Ask first.", ("Red Team",), ("A", "B"), True),
        ),
        ("先看合同。对：红队；错：无", Account("先看合同。", ("红队",), (), True)),
    ],
)
def test_an_account_of_an_outcome(text, account):
    assert account_in(text, vocabulary_of()) == account


def test_an_account_of_nothing_but_marks_is_read():
    assert account_in("对:" * 2000, vocabulary_of()).right == ()


def decided(action, meeting="council", **more):
    return Decision(
        task="T1", meeting=meeting, question="Which way?", outcome="decided", action=action, **more
    )


def test_a_council_is_told_that_a_plan_was_rejected(chamber):
    chamber.open(earlier=[decided("Open a shop", "hearing").but(outcome="reject"), decided("Hire")])
    for prompt in (*chamber.prompts("frame"), *chamber.prompts("state"), *chamber.prompts("decide")):
        assert "Which way? Rejected: Open a shop\n[D0001] Which way? Decided: Hire\n" in prompt


def test_no_seat_is_shown_an_unconfirmed_lesson_or_a_moot_courts_case(chamber):
    review = Review(result="lose", by=Person(id=1, name="Ann"), at=0, lesson="Always buy from Plantco")
    chamber.open(earlier=[decided("Bolt repays", "trial")] * 9 + [decided("Open a shop", review=review)])
    prompts = "".join(chamber.prompts("frame") + chamber.prompts("state") + chamber.prompts("decide"))
    assert [word in prompts for word in ("Open a shop", "Plantco", "Bolt")] == [True, False, False]


def test_a_verdicts_own_numbers_are_marked(chamber):
    rejected = [{"option": 2, "why": "It loses 88,000 a year"}]
    chamber.answers("decide", {"position": "Raise for all 1,200, as rivals lost 37%", "rejected": rejected})
    assert "no ground for the verdict: 37%, 88000" in chamber.open().last
    assert chamber.ledger[0].unsourced == ("37%", "88000")


def test_an_earlier_verdict_is_no_source_for_a_number(chamber):
    chamber.answers("decide", {"reasons": ["Rivals lost 37% of users"]})
    chamber.open(earlier=[decided("Raise, since rivals lost 37% of users")])
    assert "no source for 37%" in chamber.prompts("decide")[1]


def test_a_verdict_is_posted_once_and_names_its_options_and_seats(chamber):
    chamber.answers("decide", lambda turn: {"rests_on": [letter_of("delivery", turn)]})
    assert chamber.open().heard.count("Raise the price in April") == 1
    assert "Not “Hold”: Costs have risen\nAssumes: Churn stays low" in chamber.last
    assert "**Rests on:**\n- Delivery" in chamber.minutes


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("win or lose? not sure yet", None),
        ("win, lose or partial", None),
        ("win/lose", None),
        ("win?", None),
        ("成功还是失败？", None),
        ("lose, lost the largest account", "lose"),
        ("lose; success needs a contract", "lose"),
        ("partial win", "partial"),
    ],
)
def test_a_result_in_doubt_is_none(text, result):
    assert result_in(text, vocabulary_of())[0] == result


def test_a_retry_asks_only_the_turn_that_stopped(chamber):
    assert_retries_ask_only_the_stopped_turn(chamber, Chamber.open)


def test_a_seat_that_amends_its_terms_dissents_with_the_new_ones(chamber):
    amended = {"position": "Then half down", "response": "ACCEPT", "option": 1}
    chamber.answers("challenge", FLAW)
    chamber.answers("defend", amended)
    chamber.answers("decide", {"option": 2, "rejected": [{"option": 1, "why": "Too slow"}]})
    assert "Then half down" in [each.text for each in chamber.open().ledger[0].dissent]
    assert "- claim: " in chamber.prompts("defend")[0]


@pytest.mark.parametrize("length", [60, 300, 380, 460, 900])
def test_dissent_is_whole_and_has_a_post_of_its_own_only_where_the_card_is_full(chamber, length):
    words = "异" * length
    chamber.answers("strategist/state", {"position": words, "option": 2})
    chamber.answers("decide", {"assumptions": [f"Assumption {letter} holds" for letter in "abcdefgh"]})
    *_, before, card = chamber.open().posts
    assert words in (card.text if length == 60 else before.text + card.text)
    assert not (length == 60 and words in before.text)
