"""What is invalid and optional costs no seat its turn, and known choices are in the schema."""

import pytest

from config.runtime.wording import words_in
from passto.doctor.live.specimens import forms
from tests.council.answers import CHURN, FLAW
from tests.council.test_rules import letter_of
from tests.team import GROUP

DROPPED = "Left out of the answer of Decider, as invalid: Words to strike (1)."


def miscopies(turn):
    letter = letter_of("delivery", turn)
    return {"struck": [{"statement": letter, "words": words} for words in ("Fire them all", "More churn")]}


def test_miscopied_words_go_back_once_and_are_then_dropped(chamber):
    chamber.answers("keep_order", *[miscopies] * 3)
    assert len(chamber.open().ledger) == 1
    assert len(chamber.prompts("keep_order")) == 2
    assert chamber.heard.count(DROPPED) == 1
    assert chamber.prompts("decide")[0].count("[struck]") == 1


def test_in_single_voice_the_card_says_what_was_dropped(chamber):
    chamber.configure(groups={GROUP: {"voice": "single"}})
    chamber.answers("keep_order", *[miscopies] * 3)
    assert DROPPED in chamber.open().last


@pytest.mark.parametrize(
    ("verdict", "field"),
    [
        ({"reasons": ["Rivals charge 49", "Churn is only 3%"]}, "Reasons"),
        ({"rests_on": ["A", "Z"]}, "Rests on"),
        ({"answers": [{"statement": "Z", "answer": "We hire"}]}, "Answers"),
        ({"lesson": ["Ask first"]}, "Lesson"),
    ],
)
def test_a_verdict_stands_without_its_invalid_part_and_the_card_says_so(chamber, verdict, field):
    chamber.answers("decide", *[verdict] * 3)
    assert chamber.open().ledger[0].grounds == ("Churn is only 3%",)
    assert f"as invalid: {field}" in chamber.last


def test_where_nothing_valid_is_left_the_seat_is_told_the_real_fault(chamber):
    chamber.answers("decide", *[{"reasons": ["Rivals charge 49"]}] * 2)
    last = chamber.open().prompts("decide")[2]
    assert "no source for 49" in last
    assert "give at least one" not in last


def test_too_many_facts_are_cut_to_the_most(chamber):
    chamber.answers("delivery/state", *[{"facts": [CHURN] * 10}] * 3)
    assert "as invalid: Facts (2)" in chamber.open().heard


def test_the_schema_lists_the_statements_and_the_options(chamber):
    chamber.answers("challenge", FLAW)
    chamber.open()
    verdict = chamber.schema("decide")
    assert chamber.schema("state")["properties"]["option"]["enum"] == [0, 1, 2]
    assert chamber.schema("challenge")["properties"]["challenged"]["items"]["enum"] == list("ABC")
    assert chamber.schema("keep_order")["$defs"]["Struck"]["properties"]["statement"]["enum"] == list("ABCD")
    assert verdict["properties"]["rests_on"]["items"]["enum"] == list("ABCD")
    assert verdict["$defs"]["Rejection"]["properties"]["option"]["enum"] == [1, 2]


def test_each_optional_field_has_a_heading():
    for form in (form for each in forms().values() for form in each):
        for name in set(form.optional) & form.model_fields.keys():
            assert f"meeting.field.{name}" in words_in("en").phrases
