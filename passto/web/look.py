"""One request for a page: what a view is given, and what it may give back."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import TypeVar
from zoneinfo import ZoneInfo

from yarl import URL

from config.runtime.settings import Config
from config.runtime.wording import words_in
from protocol.chat import Chat
from protocol.grammar.text import fold
from protocol.team import Language
from protocol.units import DAY, HOUR, MINUTE
from protocol.wording import Words
from store.store import Store

T = TypeVar("T")

_HUES = 5  # beside the Router's grey
_SPANS = (("days", DAY), ("hours", HOUR), ("minutes", MINUTE))


class Problem(Exception):
    """`phrase` has its words under `console.problem` in the locale files."""

    def __init__(self, status: int, phrase: str) -> None:
        self.status, self.phrase = status, phrase


class Page:
    def __init__(self, template: str, /, **values: object) -> None:
        self.template, self.values = template, values


@dataclass(frozen=True)
class Look:
    LONGEST_SEARCH = 200

    store: Store
    config: Config
    language: Language
    now: float
    url: URL
    path: Mapping[str, str]  # the route's variables
    _names: dict[int, str] = field(default_factory=dict)  # of the chats that were looked up

    # What was asked for

    def choice(self, name: str, among: Iterable[T]) -> T | None:
        if not (given := self.url.query.get(name)):
            return None
        if (chosen := next((each for each in among if str(each) == given), None)) is None:
            raise Problem(400, "bad_query")
        return chosen

    def number(self, name: str) -> int | None:
        if not (given := self.url.query.get(name)):
            return None
        if not re.fullmatch("-?[0-9]{1,18}", given):
            raise Problem(400, "bad_query")
        return int(given)

    def search(self) -> str:
        if len(text := self.url.query.get("q", "").strip()) > self.LONGEST_SEARCH:
            raise Problem(400, "bad_query")
        return text

    def searched_task(self, *, bare: bool) -> str | None:
        """The id that the search is for, however it is typed. With `bare`, 7 is T7 too."""
        found = re.fullmatch(r"#?(t)?([0-9]+)", fold(self.search()))
        return f"T{int(found[2])}" if found and (bare or found[1]) else None

    @property
    def chat(self) -> Chat:
        return self.store.chats.find(int(self.path["group"]))

    def link(self, **changes: object) -> str:
        """To this page with another query. None takes a name out."""
        query = {**self.url.query, "lang": None, **changes}
        return str(self.url.with_query({name: str(v) for name, v in query.items() if v not in (None, "")}))

    def chats(self, keys: Iterable[int]) -> list[Chat]:
        """Each once, groups first."""
        found = {chat.key: chat for chat in map(self.store.chats.find, set(keys))}
        return sorted(found.values(), key=lambda chat: (chat.is_private, abs(chat.id)))

    # How it is said

    @property
    def words(self) -> Words:
        return words_in(self.language)

    def say(self, key: str, /, **values: object) -> str:
        return self.words(f"console.{key}", **values)

    def local(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, ZoneInfo(self.config.timezone))

    def span(self, seconds: float) -> str:
        unit, length = next((span for span in _SPANS if seconds >= span[1]), ("seconds", 1))
        return self.say(f"span.{unit}", count=max(0, int(seconds / length)))

    def chat_name(self, chat_id: int) -> str:
        """Groups with the same title are told apart by their ids."""
        if chat_id > 0:
            return self.say("private_chat", id=chat_id)
        if chat_id not in self._names:
            chat = self.store.chats.find(chat_id)
            title = self.store.chats.title(chat)
            is_shared = any(each == title for key, each in self._titles.items() if key != chat.key)
            self._names[chat_id] = f"{title} ({chat.id})" if is_shared else title or str(chat.id)
        return self._names[chat_id]

    def chat_names(self, chats: Iterable[Chat]) -> dict[int, str]:
        """By key."""
        return {chat.key: self.chat_name(chat.id) for chat in chats}

    @cached_property
    def _titles(self) -> dict[int, str]:
        return self.store.chats.titles(self.store.tasks.groups())

    def kind(self, procedure: str) -> str:
        return self.say("relay") if procedure == "relay" else self.words(f"meeting.name.{procedure}")

    def hue(self, agent: str | None) -> str:
        """The class that gives an agent the same colour on every page."""
        workers = [name for name in self.config.agents if name != self.config.router]
        return f"hue-{1 + workers.index(agent) % _HUES if agent in workers else 0}"


def present(thing: T | None) -> T:
    if thing is None:
        raise Problem(404, "missing")
    return thing
