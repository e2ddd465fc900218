"""What each agent has to work without: a tool, pictures or search."""

from typing import Any, Literal

import redis

from protocol.record import Fixed, Record
from protocol.units import DAY
from store.connection import Clock, key, script
from store.inbox import INBOX, Alert

_LOSSES = key("losses")
_QUIET = 30 * DAY  # for a loss that comes and goes


class Loss(Record):
    agent: Fixed
    what: Literal["tool", "tools", "images", "search"]
    source: Fixed  # for one tool, its entry in the agent's `tools`; else the model's id
    why: Fixed = ""  # never a service's own words: they may quote a member's, and /forget does not look here

    @property
    def id(self) -> str:
        return f"{self.agent}:{self.what}:{self.source}"

    @property
    def alert(self) -> Alert:
        return Alert(phrase=f"lost.{self.what}", values=self.model_dump(exclude={"what"}))


class Losses:
    def __init__(self, client: redis.Redis, now: Clock) -> None:
        self._client, self._now = client, now
        self._note = script(client, "note_loss")

    def note(self, loss: Loss) -> None:
        keys = [_LOSSES, key("losses", "told", loss.id), INBOX]
        self._note(keys, [loss.id, loss.model_dump_json(), _QUIET, self._now(), loss.alert.model_dump_json()])

    def end(self, loss: Loss) -> None:
        self._client.hdel(_LOSSES, loss.id)

    def all(self) -> list[Loss]:
        found: Any = self._client.hgetall(_LOSSES)
        return [Loss.model_validate_json(found[field]) for field in sorted(found)]
