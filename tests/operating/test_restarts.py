import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.servers import ROOT
from tests.team import GROUP, LIGHT, MEMBER, OPERATOR, RELAY, kind


@contextmanager
def running(team):
    """As a real process, in place of the team's own."""
    team.configure(models=dict.fromkeys(team.settings["models"], LIGHT))
    words = [sys.executable, "-m", "passto", "up", "--config", str(team.folder / "passto.yaml")]
    with subprocess.Popen(words, cwd=ROOT) as process:
        try:
            team.telegram.say("/start", OPERATOR, user=OPERATOR)
            told(team, "You are an operator")
            yield
        finally:
            process.terminate()
    assert process.returncode == 0


def told(team, words):
    return team.telegram.wait(
        lambda: next((post for post in team.telegram.posts(OPERATOR) if words in post.text), None), 90
    )


@pytest.mark.timeout(300)
@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_up_restarts_only_on_a_yes_and_goes_back_where_the_new_config_fails(team, start, monkeypatch):
    monkeypatch.setenv("PASSTO_START", start)
    with running(team):
        team.configure(agents={"builder": {"concurrency": 2}})
        outdated = told(team, "agents.builder.concurrency")
        assert all(part in outdated.text for part in ("Affected:", "Expected time:", "Way back:"))
        team.configure(agents={"brain": {"token": "7000000009:" + "x" * 35}})
        proposal = told(team, "agents.brain.token")
        assert "no longer active" in team.press(outdated, 0, OPERATOR)
        assert "may not" in team.press(proposal, 0, MEMBER)

        team.telegram.press(proposal, 0, OPERATOR)
        assert (
            "for brain, says that the bot's token is refused" in told(team, "back on the last good one").text
        )
        team.wait(lambda: proposal.text.endswith("Member 41 chose “Restart now”."))

        team.configure(agents={"brain": {"token": team.telegram.add_bot("thinker").token}})
        team.wait(
            lambda: sum("agents.brain.token" in post.text for post in team.telegram.posts(OPERATOR)) >= 3
        )
        team.telegram.press(team.posts(OPERATOR)[-1], 0, OPERATOR)
        told(team, "has restarted")
        team.telegram.say("@router_bot plan it", GROUP)
        assert [kind(post) for post in team.first(6)] == [each.replace("brain", "thinker") for each in RELAY]
