"""An agent that loses a tool, pictures or search does not lose it in silence."""

import json

from passto.rehearsal.models_api import Error
from tests.team import OPERATOR

ALONE = {"ready_for_build": False}


def refuses_tools(call):
    return Error(400, "it does not support tools: Acme Ltd") if call.tools else ALONE


def plan(team):
    team.say("@router_bot plan it")
    team.posts()


def notices(team):
    return [post.text for post in team.posts(OPERATOR)[1:]]


def test_a_loss_is_told_once_and_shown_until_it_ends(team, passto):
    team.say("/start", OPERATOR, user=OPERATOR)
    for requests in (2, 1):
        team.answers("brain", *[refuses_tools] * requests)
        plan(team)
    team.stop("brain")
    team.start("brain")
    team.answers("brain", refuses_tools, refuses_tools)
    plan(team)

    (notice,) = notices(team)
    assert "brain works without its tools" in notice
    assert "(HTTP 400). Mend what passto doctor --live names" in notice
    assert "Acme" not in f"{notice}{team.store.losses.all()}"
    assert "brain works without its tools" in passto("status").output
    assert [loss["what"] for loss in json.loads(passto("status", "--json").output)["losses"]] == ["tools"]
    assert "agents.brain: When last seen, brain works without its tools" in passto("doctor").output

    team.configure(models={"brain": {"timeout": "90s"}})
    team.answers("brain", ALONE)
    plan(team)
    assert ("without" in passto("status").output, len(notices(team))) == (False, 1)


def test_a_server_and_search_are_missed_until_the_config_drops_them(team, passto):
    team.configure(
        mcp_servers={"shop": {"command": ["false"]}},
        models={"brain": {"provider": "openai"}},
        agents={"brain": {"tools": ["shop", "search"]}},
    )
    team.say("/start 你好", OPERATOR, user=OPERATOR)
    team.answers("brain", ALONE)
    plan(team)
    server, search = notices(team)
    assert ("无法使用 shop" in server, "mcp_servers.shop" in server, "无法联网搜索" in search) == (True,) * 3

    team.configure(agents={"brain": {"tools": ["files"]}})
    assert "without" not in passto("status").output
