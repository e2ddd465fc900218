from collections import Counter
from string import Formatter

import pytest

from config.runtime.wording import languages, phrases_in, words_in
from protocol.core.steps import Status
from protocol.failure import Cause
from protocol.grammar.meaning import MistakeKind
from protocol.team import ENGLISH
from protocol.wording import clock_time, money
from router.features import ABILITIES, COMMANDS, FEATURES, MENU


def values_by_key(language):
    phrases = {key: text for key, text in phrases_in(language) if not key.startswith("typed.")}
    return {key: {name for _, name, *_ in Formatter().parse(phrases[key]) if name} for key in phrases}


def test_both_languages_have_the_same_keys_and_values():
    assert values_by_key("zh") == values_by_key(ENGLISH)


@pytest.mark.parametrize("language", languages())
def test_no_file_silently_replaces_anothers_words(language):
    assert [key for key, count in Counter(key for key, _ in phrases_in(language)).items() if count > 1] == []


@pytest.mark.parametrize(("prefix", "kind"), [("cause", Cause), ("status", Status), ("mistake", MistakeKind)])
def test_everything_that_can_be_said_has_words(prefix, kind):
    assert {f"{prefix}.{member}" for member in kind} <= words_in(ENGLISH).phrases.keys()


@pytest.mark.parametrize("language", languages())
def test_every_command_and_procedure_has_its_words(language):
    needed = {f"menu.{name}" for name in MENU} | {
        f"help.{verb.help}" for verb in ABILITIES.verbs if verb.help
    }
    needed |= {f"meeting.name.{name}" for name in ABILITIES.kinds if name != "relay"}
    assert needed <= words_in(language).phrases.keys()


def test_no_two_features_declare_the_same_name():
    for declared in ("kinds", "commands", "errands"):
        assert sum(len(getattr(feature, declared)) for feature in FEATURES) == len(
            COMMANDS if declared == "commands" else getattr(ABILITIES, declared)
        )


def test_small_sums_are_not_rounded_to_nothing():
    assert [money(sum_) for sum_ in (0, 0.0007, 0.5, 1234)] == ["$0.00", "$0.0007", "$0.50", "$1,234.00"]


def test_a_time_has_its_date_only_on_another_day_in_the_teams_zone():
    assert clock_time(17 * 3600, 0, "UTC") == "17:00"
    assert clock_time(17 * 3600, 0, "Asia/Shanghai") == "1970-01-02 01:00"
