import re

import pytest
import yaml

from config.runtime import policy
from protocol.chat import Chat, Person
from protocol.spend import Spend

LISTED, OTHER, UPGRADED = Chat(id=-100), Chat(id=-200), Chat(id=-1000000000100, was=-100)
OPERATOR, STRANGER = Chat(id=41), Chat(id=7)
ROUTER_OPEN = {"agents.router.group_policy": "open"}
ROUTER_OFF = {"agents.router.group_policy": "disabled"}
BRAIN_OFF = {"agents.brain.group_policy": "disabled"}
BRAIN_BARE = {"agents.brain": {}}


@pytest.mark.parametrize(
    ("changes", "agent", "chat", "thinks", "posts"),
    [
        ({}, "router", LISTED, True, True),
        ({}, "router", UPGRADED, True, True),
        ({}, "router", OTHER, False, False),
        ({}, "brain", LISTED, True, True),
        ({}, "brain", OTHER, False, False),
        ({}, "nobody", LISTED, False, False),
        (ROUTER_OPEN, "brain", OTHER, True, True),
        (ROUTER_OFF, "brain", LISTED, False, False),
        (BRAIN_OFF, "brain", LISTED, False, False),
        ({"agents.brain.group_policy": None}, "brain", LISTED, False, False),
        (BRAIN_BARE, "brain", LISTED, True, False),
        (BRAIN_BARE, "brain", OTHER, False, False),
        ({"agents.brain": {"group_policy": "allowlist"}}, "brain", LISTED, False, False),
        ({"agents.brain": {"groups": [-200]}}, "brain", LISTED, False, False),
        ({}, "router", OPERATOR, True, True),
        ({}, "brain", OPERATOR, True, False),
        (BRAIN_OFF, "brain", OPERATOR, False, False),
        (ROUTER_OFF, "router", OPERATOR, False, True),
        (ROUTER_OPEN, "router", STRANGER, False, False),
        (ROUTER_OPEN, "brain", STRANGER, False, False),
    ],
)
def test_admission(folder, changes, agent, chat, thinks, posts):
    config = folder.set(changes).load()
    admitted = [policy.refusal(config, agent, chat, posting=posting) is None for posting in (False, True)]
    assert admitted == [thinks, posts]


@pytest.mark.parametrize(
    ("allow_from", "chat", "person", "allowed"),
    [
        ([], LISTED, {"id": 7}, True),
        ([], LISTED, {"id": -100}, True),
        ([], LISTED, {"id": 8, "is_bot": True}, False),
        ([], LISTED, {"id": 9, "is_bot": True}, True),
        ([7], LISTED, {"id": 7}, True),
        ([7], UPGRADED, {"id": 8}, False),
        ([7], LISTED, {"id": -100}, False),
        ([7], OTHER, {"id": 8}, True),
        ([], OPERATOR, {"id": 41}, True),
        ([], STRANGER, {"id": 7}, False),
    ],
)
def test_who_may_ask(folder, allow_from, chat, person, allowed):
    config = folder.set({"groups.-100.allow_from": allow_from, "trusted_bots": [9]}).load()
    assert policy.allows(config, chat, Person(name="Ann", **person)) is allowed


@pytest.mark.parametrize(
    ("changes", "agent", "line"),
    [
        ({}, "router", "under agents.router, set: groups: [-100, -200]"),
        ({}, "brain", "under agents.router, set: groups: [-100, -200]"),
        (ROUTER_OFF, "router", "under agents.router, set: group_policy: allowlist and groups: [-100, -200]"),
        (
            ROUTER_OPEN | {"agents.brain.group_policy": None},
            "brain",
            "under agents.brain, set: groups: [-200]",
        ),
        (
            BRAIN_BARE | {"groups.-200.voice": "single"},
            "brain",
            "under agents.router, set: groups: [-100, -200]",
        ),
        (
            BRAIN_BARE,
            "brain",
            "under agents.router, set: groups: [-100, -200]; "
            "under agents.brain, set: token: ${BRAIN_TOKEN} and groups: [-200]",
        ),
    ],
)
def test_the_admit_line_admits(folder, changes, agent, line):
    assert policy.admit_line(folder.set(changes).load(), agent, OTHER.id) == line
    folder.write(f"BRAIN_TOKEN={folder.brain_token}", ".env")
    for section, edits in re.findall(r"under (\S+), set: ([^;]+)", line):
        edits = yaml.safe_load(edits.replace(" and ", "\n"))
        folder.set({f"{section}.{key}": value for key, value in edits.items()})
    assert policy.refusal(folder.load(), agent, OTHER, posting=False) is None
    assert policy.admit_line(folder.load(), agent, OTHER.id) == ""


def test_a_private_chat_is_admitted_through_operators(folder):
    assert policy.admit_line(folder.load(), "router", 7) == "at the top level, set: operators: [41, 7]"


def test_the_newer_id_has_the_settings_and_a_private_chat_one_voice(folder):
    assert policy.group(folder.set({"groups.-100.gate": "direct"}).load(), UPGRADED).gate == "direct"
    config = folder.set({f"groups.{UPGRADED.id}": {}}).load()
    assert policy.group(config, UPGRADED).gate == "strict"
    assert policy.group(config, OPERATOR).voice == "single"


def test_terms(folder):
    changes = {"groups.-100": {"language": "en", "auto_advance": 0}, "agents.brain.aliases": "planner"}
    config = folder.set(changes | {"limits": {"task_budget": 2, "task_tokens": 9}}).load()
    team = policy.team(config, {"brain": "Brain_bot"})
    assert team.brain.names == ("brain", "planner", "brain_bot")
    own, default = (policy.terms(config, team, chat, "zh") for chat in (LISTED, OTHER))
    assert (own.language, own.auto_advance, default.language, default.auto_advance) == ("en", 0, "zh", 1)
    assert (own.budget, own.deadline) == (Spend(dollars=2, tokens=9), 900)


def test_a_group_may_have_a_zone_of_its_own(folder):
    config = folder.set({"timezone": "Europe/Berlin", "groups.-100.timezone": "asia/shanghai"}).load()
    zones = [policy.terms(config, policy.team(config, {}), chat, "en").timezone for chat in (UPGRADED, OTHER)]
    assert zones == ["Asia/Shanghai", "Europe/Berlin"]
