"""The demo's scripted model, and its other words. Both are data, in config/demo."""

import re
from functools import cache
from importlib.resources import files

import yaml
from pydantic import BaseModel, ConfigDict, JsonValue

from passto.rehearsal.models_api import Call, Error, Reply
from protocol.grammar import language_of
from protocol.team import Language


class Cue(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    agent: str
    when: dict[str, re.Pattern[str]] = {}  # by the tag of a section of the prompt; a missing one is empty
    answer: dict[str, JsonValue]

    def fits(self, call: Call) -> bool:
        """An answer is given only where its fields are asked for, so one file can hold every procedure."""
        asked_for = (call.schema or {}).get("properties", {})
        return (
            self.agent == call.model
            and self.answer.keys() <= asked_for.keys()
            and all(pattern.search(_section(call, tag)) for tag, pattern in self.when.items())
        )


class Script(BaseModel):
    words: dict[str, str]
    cues: list[Cue]


@cache
def script_in(language: Language) -> Script:
    return Script.model_validate(yaml.safe_load((files("config") / "demo" / f"{language}.yaml").read_bytes()))


def answer(call: Call) -> Reply:
    """The first cue that fits, in the language that the task began in. The model's id names the agent."""
    language = language_of(_section(call, "first_request") or _section(call, "request"))
    cue = next((cue for cue in script_in(language).cues if cue.fits(call)), None)
    return cue.answer if cue else Error(400, "the demo's script has no answer to this: try --model")


def _section(call: Call, tag: str) -> str:
    found = re.search(rf"^<{tag}>\n(.*?)\n</{tag}>$", call.prompt, re.DOTALL | re.MULTILINE)
    return found[1] if found else ""
