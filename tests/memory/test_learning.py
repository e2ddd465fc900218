from tests.memory.teaching import learn, press, prompt_for, rules, stored
from tests.team import MEMBER, OTHER_GROUP

DISCOUNTS = "Never discount by more than 20%"


def test_repeats_add_up_and_the_confirmed_words_reach_only_the_requests_that_they_bear_on(team):
    assert "1 of 3 points" in learn(team, DISCOUNTS).text
    card = learn(team, "mid: Cap discounts at a fifth", same_as=["R0001"])
    assert f"“{DISCOUNTS}”" in card.text
    assert DISCOUNTS not in prompt_for(team, "plan the spring discounts")
    assert team.press(card, 0, MEMBER) == "Only an operator may decide this."

    assert "R0001 is in force (constitution)" in press(team, card, 0).text
    assert [(rule.text, rule.points) for rule in rules(team)] == [(DISCOUNTS, 3)]
    assert f"[R0001] {DISCOUNTS}" in prompt_for(team, "plan the spring discounts")
    assert DISCOUNTS not in prompt_for(team, "name the new office plant")
    assert DISCOUNTS not in prompt_for(team, "plan the spring discounts", OTHER_GROUP)


def test_what_only_a_model_can_tell_is_private_is_not_kept(team):
    assert "movements" in learn(team, "high: Mei flies to Oslo on Fridays", private="movements").text
    assert rules(team) == []
    assert "oslo" not in stored(team)


def test_chinese_rules_are_found_by_their_words(team):
    card = learn(team, "高：折扣不得超过两成")
    team.press(card, 0, 41)
    team.posts()
    assert "折扣不得超过两成" in prompt_for(team, "写一份春季折扣方案")
    assert "折扣不得超过两成" not in prompt_for(team, "写一份招聘启事")
