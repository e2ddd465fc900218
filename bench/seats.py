"""A model that can take any seat: it gives a plain value for each field that it is asked for."""

import re
from collections.abc import Mapping

from bench.rig import Rig
from bench.transcript import Topic
from passto.rehearsal.models_api import Call, Json

CASE = "Acme paid Bolt 5,000 for parts that never came, and wants it back"
DOCUMENT = "Refunds are paid soon."

# With these, each meeting takes its shortest way to a decision.
_PLAIN: Json = {
    "points": ["The pilot sold out."],
    "evidence": ["The request says so."],
    "reasons": ["It has a source."],
    "assumptions": ["Freight holds."],
    "options": ["Sell it.", "Wait."],
    "plan": "Order a sample, and list it in March.",
    "next_step": "Order a sample.",
    "intent_category": "PRODUCT_LAUNCH",
    "converged": True,
    "unit_price": 24,
    "unit_cost": 15,
    "monthly_units": 300,
    "monthly_fixed_costs": 1000,
    "upfront_cost": 1000,
    "stock_units": 500,
    "figures_source": "The request.",
    "risk_score": 2,
    "tech_ready": True,
    "score": 95,
    "edits": [{"find": "soon", "replace": "very soon"}],
    # A council's
    "worth_deciding": True,
    "reversibility": "COSTLY",
    "option": 1,
    "confidence": 70,
    "found_none": True,
    "rests_on": ["A"],
    "rejected": [{"option": 2, "why": "The season would be over."}],
    "wording": "",
    "lesson": "",
    # A trial's
    "alleged": ["Acme paid."],
    "defendants": ["Bolt"],
    "issues": ["Were the parts delivered?"],
    "importance": "general",
    "direction": "sum_up",
    "holdings": [{"issue": 1, "finding": "They were not."}],
}
_BLANK: Json = {"array": [], "boolean": False, "string": "As the request says."}


def seat_in(prompt: str) -> str | None:
    """The label of the seat that is asked. None for a call that is no turn of a meeting."""
    found = re.match(r"You are (.+?)(?:, one seat in a meeting| in a moot court)", prompt)
    return found[1] if found else None


def speech(schema: Json, position: str, changes: Mapping[str, object]) -> Json:
    """A change is left out where the seat is not asked for that field, or may not give that value."""
    answer: Json = {}
    for name, field in schema["properties"].items():
        rule = schema["$defs"][field["$ref"].rpartition("/")[2]] if "$ref" in field else field
        allowed = rule.get("enum")
        plain = _PLAIN.get(name, allowed[0] if allowed else _BLANK.get(rule.get("type")))
        value = changes.get(name, plain)
        answer[name] = plain if allowed and value not in allowed else value
    return answer | {"position": position}


def speak(call: Call, position: str = "Sell the bottle.", **changes: object) -> Json:
    if call.schema is None:
        raise RuntimeError("PassTo asked a seat without a schema")
    return speech(call.schema, position, changes)


def meet(rig: Rig, request: str, until: str, chat: int | None = None) -> tuple[Topic, list[Call]]:
    """Holds one meeting, up to the post with those words. Returns it with its calls to the model."""
    before, topic = len(rig.model.calls), rig.ask(request, chat)
    rig.wait(lambda: any(until in post.text for post in topic.posts))
    return topic, rig.model.calls[before:]
