"""One team's quarter, on an embedded server of its own."""

from contextlib import closing

import pytest

from passto.rehearsal.telegram import File
from protocol.chat import Chat
from protocol.units import DAY
from tests.council.answers import COUNCIL, HOLD, SUBJECT
from tests.meetings.answers import PLAIN
from tests.memory.teaching import ALWAYS, NEW, judged, last, press, rules
from tests.memory.test_forgetting import confirm, forget
from tests.servers import RedisServer
from tests.team import GROUP, OPERATOR, Team

CHAT = Chat(id=GROUP)
ASK_FIRST = "Ask the largest accounts before any price rise"
JUST_RAISE = "Raise a price without asking any accounts"


@pytest.fixture
def team(tmp_path):
    with RedisServer(tmp_path / "data") as server, closing(Team(tmp_path, server.url)) as team:
        yield team


@pytest.fixture
def script(team):
    """A turn is known by the fields that it is asked for. What is put under its name changes its answer."""
    turns = PLAIN | COUNCIL | {"compare": judged(), "report": {"conclusions": ["Done"], "question": None}}
    script = {}

    def answer(call):
        fitting = (turn for turn in turns if turns[turn].keys() <= call.schema["properties"].keys())
        turn = max(fitting, key=lambda turn: len(turns[turn]))
        fields = {"position": f"On {turn}", "ready_for_build": False} | turns[turn] | script.get(turn, {})
        return fields | HOLD if turn == "state" and "You are Red Team" in str(call.request) else fields

    for agent in ("router", "brain", "builder"):
        team.answers(agent, *[answer] * 200)
    return script


def say(team, text, **more):
    before = len(team.posts()) if team.live else 0
    team.say(text, **more)
    return team.posts()[before:]


def in_the_files(team, words):
    files = [path for path in (team.folder / "data").rglob("*") if path.is_file()]
    return [path.name for path in files if words.encode() in path.read_bytes().lower()]


def test_a_quarter(team, script):
    # Three councils raise the price over the Red Team's dissent, and it is right each time.
    for number, lesson in enumerate(("partial " + ASK_FIRST, "lose Sound out big accounts first", "lose"), 1):
        assert f"D000{number}" in say(team, f"/council {SUBJECT} Zorblax is our rival.")[-1].text
        team.skip(25 * DAY)
        assert f"D000{number}" in say(team, "/due")[-1].text
        script["compare"] = {"same_as": ["R0001"], "cues": ["price", "涨价"]}
        marks = "right: Red Team; wrong: Strategist"
        result, _, words = lesson.partition(" ")
        posts = say(team, f"/outcome D000{number} {result} {words}\n{marks}")
        if number == 2:
            card = next(post for post in posts if post.buttons)
            assert f"“{ASK_FIRST}”\nIt has 5 points: outcome D0001 +2, outcome D0002 +3" in card.text
            press(team, card, ALWAYS)
    assert f"[R0001] {ASK_FIRST}" in team.calls("router")[-1].prompt  # the third council's Decider
    score = say(team, "/score")[-1].text.splitlines()
    assert "down-weighted" in next(line for line in score if "Strategist" in line)
    assert "speaks first" in next(line for line in score if "Red Team" in line)

    script["report"] = {"question": "Shall I name Zorblax?"}
    question = say(team, "/task announce the new price", file=File("rivals.txt", b"Zorblax asks 49."))[-1]
    assert f"[R0001] {ASK_FIRST}" in team.calls("brain")[-1].prompt

    script["compare"] = {"contradicts": ["R0001"]}
    conflict = say(team, f"/learn {JUST_RAISE}")[-1]
    assert ASK_FIRST in conflict.text
    team.stop()
    team.start()
    assert "R0002 is in force (constitution)" in press(team, conflict, NEW).text

    script["compare"] = {}
    say(team, "/learn Watch what Zorblax charges")
    say(team, "/debate clearer\nWe undercut Zorblax soon.")
    team.say("Zorblax rang again")
    assert in_the_files(team, "zorblax")
    card = forget(team, "zorblax")
    for place in (
        "Rules: 1",
        "Ledger: 3",
        "Minutes",
        "Debate versions: 1",
        "Tasks",
        "Files: 1",
        "Recent talk",
    ):
        assert place in card.text
    assert "Redis has rewritten its log" in confirm(team, card).text
    assert in_the_files(team, "zorblax") == []
    assert in_the_files(team, "is our rival")

    assert [rule.id for rule in rules(team)] == ["R0001", "R0002"]
    assert "[…] is our rival" in say(team, "/minutes T1", user=OPERATOR)[-1].file.content.decode()
    assert (
        b"We undercut ["
        in team.store.archives.version(CHAT, team.store.ledger.get(CHAT, "D0004").task, 1).content
    )
    script["report"] = {}
    say(team, "no", reply_to=question)
    prompt = team.calls("brain")[-1].prompt
    assert (JUST_RAISE in prompt, ASK_FIRST in prompt) == (True, False)
    assert "Done" in last(team).text
