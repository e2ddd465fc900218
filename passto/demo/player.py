"""The scripted model: the first cue that fits, of the scene that was asked for or else a placeholder."""

import re
from collections.abc import Mapping
from string import Template

from passto.demo.script import Cue, language_in, placeholders, scenes_in, spoken, words_in
from passto.demo.stage_config import StageConfig
from passto.rehearsal.models_api import Call, Calls, Error, Json, Reply
from passto.trees import each_text

_SECTION = re.compile(r"^<(\w+)>\n(.*?)\n</\1>$", re.DOTALL | re.MULTILINE)
_OPENINGS = ("first_request", "request", "instructions", "case")


def play(config: StageConfig, call: Call) -> Reply:
    """The model's id names the agent."""
    sections = dict(_SECTION.findall(call.prompt))
    sections |= {"prompt": call.prompt, "results": "\n".join(call.results)}
    opening = next(filter(None, map(sections.get, _OPENINGS)), "")
    scenes = (scene for language in spoken() for scene in scenes_in(language).values())
    scene = next(
        (scene for scene in scenes if scene.subject in opening and (scene.attach or "") in call.prompt), None
    )
    words = words_in(scene.language if scene else language_in(opening))
    speaker = _speaker(config, call)

    for cue in (*(scene.cues if scene else ()), *placeholders()):
        found = [pattern.search(sections.get(name, "")) for name, pattern in cue.when.items()]
        if cue.by in (None, speaker) and _is_asked_for(cue, call) and all(found):
            if cue.tool:
                return Calls((cue.tool, cue.arguments), text=cue.reason)
            groups = {name: text for match in found if match for name, text in match.groupdict().items()}
            return _filled(cue.answer, {**words.phrases, **groups})
    return Error(400, "the demo's script has no answer to this: try --model")


def _speaker(config: StageConfig, call: Call) -> str:
    """A seat is known by its remit, as its label changes with the language and the meeting."""
    system = f"\n{call.system}\n"
    seats = (name for remit, name in config.seats_by_remit().items() if f"\n{remit}\n" in system)
    return next(seats, config.current.agents[call.model].role)


def _is_asked_for(cue: Cue, call: Call) -> bool:
    if cue.tool:
        return cue.tool in call.tools and not call.results
    return cue.answer.keys() <= set((call.schema or {}).get("properties", ()))


def _filled(answer: Json, values: Mapping[str, str]) -> Json:
    return dict(each_text(lambda text: Template(text).safe_substitute(values), answer))
