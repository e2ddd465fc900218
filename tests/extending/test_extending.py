"""A new meeting and a third language, each added to a copy of the source as docs/procedures.md says."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.servers import ROOT
from tests.team import GROUP

HERE = Path(__file__).parent
BALLOT = {"position": "Do it", "worst_case": "We lose a week"}


@pytest.fixture
def extended(tmp_path, monkeypatch):
    """`python -m passto` runs the copy from now on."""
    copy = tmp_path / "source"
    for package in ("passto", "router", "workers", "store", "config", "protocol"):
        shutil.copytree(ROOT / package, copy / package, ignore=shutil.ignore_patterns(".env", "passto.yaml"))
    for addition in ("poll", "runic"):
        assert not [
            file
            for file in (HERE / addition).rglob("*.*")
            if (copy / file.relative_to(HERE / addition)).exists()
        ]
        shutil.copytree(HERE / addition, copy, dirs_exist_ok=True)
    features = copy / "router/features/__init__.py"
    line = "from protocol.meetings.poll import POLL\nFEATURES = (\n    meeting(POLL),"
    features.write_text(features.read_text().replace("FEATURES = (", line))
    monkeypatch.chdir(copy)


@pytest.mark.processes
def test_a_meeting_is_a_folder_and_a_line_and_a_language_is_data(extended, team):
    for agent in ("brain", "builder"):
        team.answers(agent, BALLOT, BALLOT)

    team.say("/help")
    assert "Meetings: /poll, /meeting" in team.posts()[-1].text
    team.say("@router_bot straw poll: open on Sundays?")
    *turns, card = team.posts()[1:]
    assert [turn.text.partition("\n")[0] for turn in turns] == ["[Sceptic] T1 · Ballot", "[COO] T1 · Ballot"]
    assert "At worst: We lose a week" in turns[0].text
    team.press(card, 0)
    assert "Recorded as D0001" in team.posts()[-1].text
    team.say("/ledger D0001")
    assert "Poll T1" in team.posts()[-1].text

    team.say("@router_bot ᚠᚱᚨᚷ: ᛟᛈᛖᚾ ᛟᚾ ᛋᚢᚾᛞᚨᚷ")
    card = team.posts()[-1]
    assert [label for label, _ in card.buttons] == ["ᛏᚨᚲ", "Reject"]  # what it leaves out is English
    assert "Runic unless they ask for another" in team.calls("brain")[-1].prompt
    team.say("ᛃᚨ", reply_to=card)
    assert "ᛏᚨᚲᛖᚾ" in team.posts()[-1].text
    team.answers("brain", {"ready_for_build": False})
    team.say("@router_bot ᚹᚱᛁᛏᛖ ᚦᛖ ᛈᛚᚨᚾ")
    assert "ᛖᚾᛞ" in team.posts()[-2].text

    menus = team.telegram.bots["router"].commands
    assert (menus[""]["poll"], menus["xr"]["status"]) == ("Ask two seats for the worst case", "ᛋᛏᚨᛏ")

    config = team.folder / "other.yaml"
    config.write_text(team.live.path.read_text() + f"groups: {{{GROUP}: {{language: xr}}}}\n")
    subprocess.run([sys.executable, "-m", "passto", "check", "--config", config], check=True)
