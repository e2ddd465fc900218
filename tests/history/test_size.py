import pytest

from protocol.chat import Chat
from protocol.citation import ALWAYS
from protocol.memory.rules import Rule, Standing
from tests.history.asking import decide
from tests.relay.talk import ALONE
from tests.team import GROUP, OPERATOR

LONG = {
    "conclusions": ["新品发布计划已经写好。" * 40],
    "deliverable": "# 计划\n" + "先在两个地区试卖。" * 2000,
}


def held_to_its_schema(call):
    """An endpoint that ignores the schema is sent it twice."""
    blank = {"array": [], "string": ""}
    return (
        {name: blank.get(rule.get("type")) for name, rule in call.schema["properties"].items()} | ALONE | LONG
    )


@pytest.mark.parametrize(("chat", "rules"), [(GROUP, 0), (GROUP, 300), (OPERATOR, 0)])
def test_a_one_line_request_stays_under_10_kb_however_much_is_stored(team, chat, rules):
    rule = Rule(text="", industry="general", scope=ALWAYS, standing=Standing.CONFIRMED, everywhere=True)
    with team.store.transaction() as tx:
        for n in range(1, rules + 1):
            text = f"Every launch plan names who answers for step {n}, and the day by which it is to be done."
            team.store.memory.save(tx, Chat(id=chat), rule.but(id=f"R{n:04}", text=text))
    decide(team, "Launch in spring?", "Yes")
    for _ in range(4):
        team.answers("brain", held_to_its_schema)
        team.say("@router_bot " + "写一份新品发布计划，" * 50, chat, OPERATOR)
        team.posts(chat)

    team.say("@router_bot write the launch plan", chat, OPERATOR)
    team.posts(chat)
    calls = [team.calls(agent)[-1] for agent in ("brain", "builder")]
    assert all("T4" in call.prompt and "search_history" in call.tools for call in calls)
    assert max(int(call.headers["content-length"]) for call in calls) < 10_000
