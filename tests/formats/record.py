"""Records the fixture of today's format: `python -m tests.formats.record`. A released one is never redone."""

import sys
import tempfile
from contextlib import closing
from pathlib import Path

from passto import archive
from passto.rehearsal.models_api import Calls
from passto.rehearsal.telegram import File
from store.connection import FORMAT
from tests.council.answers import SUBJECT
from tests.formats.script import ORDER, SALES, scripted
from tests.repositories.origin import FIX, FIXED, REQUEST
from tests.servers import RedisServer
from tests.team import OPERATOR, Gate, Team
from tests.trial.courtroom import CASE


def live_a_while(team):
    """Leaves a task of each procedure open."""
    changes = scripted(team)

    def say(text, **more):
        team.say(text, **more)
        return team.posts()[-1]

    for number in range(1, 5):  # down-weights a seat twice running, which proposes its reform
        say(f"/council {SUBJECT}")
        say(f"/outcome D000{number} lose right: Red Team; wrong: Strategist")
    team.press(say("/learn high: Ask the largest accounts before a price rise"), 0, OPERATOR)
    say("/learn high: Quote prices with tax")

    changes["report"] = {"question": "Which region comes first?"}
    say("@router_bot plan the launch", file=File("pilot.csv", b"region,sold\nnorth,9\n"))
    changes["report"] = ORDER
    say("/task restock the tea")
    changes["report"] = {"question": "Which month?", "checks": [{"what": "It has a total", "command": None}]}
    say("/task sum up the sales", file=File("sales.csv", SALES))
    say("/remind --in 2d call the supplier")
    say('/schedule --cron "0 9 1 * *" sum up the month')
    changes["report"] = [Calls(("schedule", {"kind": "reminder", "text": "pay", "cron": "0 9 2 * *"})), {}]
    say("/task remind me to pay, every month")
    changes["report"] = [{"ready_for_build": True, "deliverable": "Mend cart.py"}, FIX, FIXED]
    say(REQUEST)
    changes["sort"] = {"intent_category": "NEW_CATEGORY"}
    changes["review_cost"] = {"unit_price": None, "unit_cost": None}
    changes["adjudicate"] = {"score": 60, "verdict": "revise", "changes": ["Say when"]}
    for meeting in ("meeting", "explore", "review", "hearing"):
        say(f"/{meeting} sell the steel bottle")
    say("/debate clearer\nWe ship soon.")
    say(f"/council {SUBJECT}\nindustry: mining")
    say(f"/trial {CASE}\nrole: defendant")
    say("/forget pilot.csv", user=OPERATOR)
    changes["ruling"] = ruling = Gate()  # a dispute never waits for a person, so it is caught at a model call
    team.say("/dispute steel or glass")
    team.wait(ruling.reached.is_set)


if __name__ == "__main__":
    if (backup := Path(__file__).with_name(f"{FORMAT}.backup")).exists():
        sys.exit(f"{backup.name} exists. Raise FORMAT if it is released, and else delete it.")
    with (
        tempfile.TemporaryDirectory() as folder,
        RedisServer(Path(folder, "data")) as server,
        closing(Team(Path(folder), server.url)) as team,
    ):
        live_a_while(team)
        team.stop()
        archive.write(backup, team.store.snapshots().read(), team.store.now())
