"""The demo's words, its scenes and their cues. All are data, in config/shipped/demo."""

import re
from functools import cache

from pydantic import BaseModel, ConfigDict, JsonValue

from config.runtime.wording import languages, scripts
from config.shipped import ROOT, shipped
from passto.rehearsal.telegram import File
from protocol.grammar import language_of
from protocol.team import Language
from protocol.wording import Words

FOLDER = ROOT / "demo"

_PAGES = ("relay", "board", "debate", "council", "trial")  # in the order in which their scenes are offered
_ROUTER = "@router_bot"


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Cue(_Data):
    """One turn of the scripted model: an answer, or a tool's call with the reason for it."""

    by: str | None = None  # a seat, or an agent's role
    when: dict[str, re.Pattern[str]] = {}  # by section of the prompt; a named group fills in ${name}
    answer: dict[str, JsonValue] = {}
    tool: str | None = None
    arguments: dict[str, JsonValue] = {}
    reason: str = ""


class Scene(_Data):
    name: str
    title: str
    teaser: str
    shows: str
    say: str
    attach: str | None = None
    cues: list[Cue]
    language: Language

    @property
    def subject(self) -> str:
        """Its first line without the mention or command, as a prompt quotes it."""
        return self.say.partition("\n")[0].partition(" ")[2]

    @property
    def is_meeting(self) -> bool:
        return not self.say.startswith(_ROUTER)

    @property
    def file(self) -> File | None:
        return File(self.attach, (FOLDER / self.language / self.attach).read_bytes()) if self.attach else None

    def calls(self, server: str) -> bool:
        return any((cue.tool or "").startswith(f"{server}_") for cue in self.cues)

    def text(self, router: str) -> str:
        """For a team whose Router has that username."""
        return self.say.replace(_ROUTER, f"@{router}")


def spoken() -> list[Language]:
    """The languages that the demo has a script in. In any other it plays the English one."""
    return [language for language in languages() if (ROOT / "demo" / language).is_dir()]


def language_in(text: str) -> Language:
    return language_of(text, {language: each for language, each in scripts().items() if language in spoken()})


@cache
def words_in(language: Language) -> Words:
    return Words(shipped(f"demo/{language}/words.yaml"))


@cache
def scenes_in(language: Language) -> dict[str, Scene]:
    """The first is the sample."""
    return {
        name: Scene(name=name, language=language, **scene)
        for page in _PAGES
        for name, scene in shipped(f"demo/{language}/{page}.yaml").items()
    }


@cache
def placeholders() -> list[Cue]:
    return [Cue(**cue) for cue in shipped("demo/placeholders.yaml")]
