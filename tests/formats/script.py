"""A model for any procedure. It knows each turn by the fields that it is asked for."""

from passto.rehearsal.models_api import Calls
from tests.council.answers import COUNCIL
from tests.meetings.answers import PLAIN as MEETINGS
from tests.repositories.origin import Origin
from tests.team import GROUP
from tests.tools.shop import over_stdio
from tests.trial.courtroom import PLAIN as TRIAL
from tests.trial.courtroom import holdings

TURNS = {
    **MEETINGS,
    **COUNCIL,
    **{f"trial {turn}": fields for turn, fields in TRIAL.items()},
    "judgment": holdings(1) | {"reasons": ["It is proven"], "citations": []},
    "compare": {"same_as": [], "contradicts": []},
    "reform": {
        "diagnosis": "It trusts forecasts",
        "label": "Sceptic",
        "remit": "Check.",
        "questions": ["How?"],
    },
    "report": {"conclusions": ["Done"], "ready_for_build": False},
}
ORDER = Calls(("shop_place_order", {"item": "tea"}), text="The tea has run out.")
SALES = b"region,sold\n" + b"north,9\n" * 40_000  # stored in more than one part


def scripted(team):
    """Returns a dict. What is put under a turn's name changes its answer, or replaces it if it is no dict.

    A list holds one of those for each call.
    """
    shop = over_stdio(team.folder / "orders.txt")
    team.configure(mcp_servers={"shop": shop}, agents={"brain": {"tools": ["files", "shop", "schedules"]}})
    team.origin = Origin(team.folder)
    team.configure(repositories={"shop": {"url": team.origin.url, "groups": [GROUP]}})
    changes = {}

    def answer(call):
        fields = call.schema["properties"].keys()
        plain = {name: value for turn in TURNS.values() for name, value in turn.items() if name in fields}
        turn = max(TURNS, key=lambda turn: (TURNS[turn].keys() <= fields, len(TURNS[turn].keys() & fields)))
        change = changes.get(turn, {})
        if isinstance(change, list):
            change = change.pop(0)
        return (
            {"position": f"On {turn}"} | plain | TURNS[turn] | change if isinstance(change, dict) else change
        )

    for agent in ("router", "brain", "builder"):
        team.answers(agent, *[answer] * 500)
    return changes
