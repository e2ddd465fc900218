"""Reaches all that is stored for one group, whichever part of the store wrote it.

A group's keys are named `passto:<what>:<the chat's key>`, or start so.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

import redis

from protocol.card import File
from protocol.chat import Chat
from protocol.core.journal import Entry, Opening
from protocol.core.steps import Found
from protocol.ledger.decisions import Decision, SeatRecord
from protocol.mail import Remark
from protocol.meetings import minutes
from protocol.meetings.minutes import Cover
from protocol.meetings.seats import Seat
from protocol.memory.erasing import Rewrite, Where
from protocol.memory.rules import Rule
from protocol.record import Record
from protocol.schedules.schedule import Schedule
from protocol.task import Task
from store.bundles import Bundle
from store.connection import Transaction, key, script
from store.holdings import Holdings
from store.talk import KEPT, AlbumPart

ASIDE = key("aside")

_SCANNED, _PAGE = 2000, 50
_BACKED_UP = {
    "rules": ("memory", ""),
    "decisions": ("ledger", ""),
    "records": ("ledger", ":records"),
    "seats": ("ledger", ":seats"),
}
# With these, a wipe leaves only the counters, so that no id is given twice.
_DERIVED = {"memory": ("clues", "waiting"), "ledger": ("words", "reviews", "collapses", "industries")}


@dataclass(frozen=True)
class Held:
    """One value of a collection."""

    key: str
    shape: str  # of the collection
    raw: bytes
    where: Where
    form: type[Record] | None  # None for bare words, and for the lists that serve all groups
    task: str  # that it is the minutes or a version of
    field: str = ""  # in a hash
    score: float = 0  # in a sorted set


class Forgetting:
    def __init__(self, client: redis.Redis, holdings: Holdings) -> None:
        self._client: Any = client
        self._holdings, self._fingerprint = holdings, script(client, "fingerprint")

    # A group's keys

    def note_album(self, tx: Transaction, chat: Chat, account: str, album: str) -> None:
        """An album's own key does not say which group it is from."""
        tx.sadd(key("albums", chat.key), key("album", account, album))
        tx.expire(key("albums", chat.key), KEPT)

    def elsewhere(self, chat: Chat, operators: Iterable[int]) -> list[str]:
        """The keys that may hold the group's words under another name."""
        albums = (name.decode() for name in self._client.smembers(key("albums", chat.key)))
        return [*albums, ASIDE, *(key("operators", "kept", operator) for operator in operators)]

    def keys(self, chat: Chat, cursor: int) -> tuple[list[str], int | None]:
        cursor, found = self._client.scan(cursor, match=key("*", f"{chat.key}*"), count=_SCANNED)
        names = (name.decode() for name in found)
        return [name for name in names if name.split(":")[2] == str(chat.key)], cursor or None

    def page(self, name: str, cursor: int) -> tuple[list[Held], int]:
        """The next cursor is 0 at the end. Only hashes grow large with words in them."""
        client = self._client
        match kind := client.type(name).decode():
            case "hash":
                cursor, fields = client.hscan(name, cursor, count=_PAGE)
                found = [(raw, field.decode(), 0) for field, raw in fields.items()]
            case "zset":
                cursor, members = client.zscan(name, cursor, count=10 * _PAGE)
                found = [(raw, "", score) for raw, score in members]
            case "list" | "set":
                items = client.lrange(name, 0, -1) if kind == "list" else client.smembers(name)
                cursor, found = 0, [(raw, "", 0) for raw in items]
            case _:
                return [], 0
        where, form, task = _contents(name)
        return [Held(name, kind, raw, where, form, task, field, score) for raw, field, score in found], cursor

    def replace(self, tx: Transaction, held: Held, raw: bytes) -> None:
        """A member of a list or a set goes whole."""
        pipe: Any = tx
        match held.shape:
            case "hash":
                pipe.hset(held.key, held.field, raw)
            case "zset":
                # Added first, or the last member would take the key's expiry with it.
                pipe.zadd(held.key, {raw: held.score})
                pipe.zrem(held.key, held.raw)
            case "list":
                pipe.lrem(held.key, 0, held.raw)
            case "set":
                pipe.srem(held.key, held.raw)

    # Tasks

    def journal(self, task_id: str) -> list[bytes]:
        return list(self._client.lrange(key("journal", task_id), 0, -1))

    def rewrite_task(self, tx: Transaction, task: Task, entries: dict[int, Entry]) -> None:
        """Its timer and its listings stay as they are."""
        tx.set(key("task", task.id), task.model_dump_json(exclude_defaults=True))
        for place, entry in entries.items():
            tx.lset(key("journal", task.id), place, entry.model_dump_json())

    def blank(self, tx: Transaction, task: Task) -> None:
        """Leaves no file, and only the names and times of the steps that will not be played again."""
        played = task.length if task.ended else task.round
        entries = map(Entry.model_validate_json, self.journal(task.id)[:played])
        self.rewrite_task(tx, task, dict(enumerate(map(emptied, entries))))
        self._holdings.clear(tx, task.id)

    # The wipe

    def decisions(self, chat: Chat) -> int:
        return int(self._client.hlen(key("ledger", chat.key)))

    def backup(self, chat: Chat) -> Iterator[bytes]:
        """The stored records, unparsed, in one JSON object."""
        yield b'{"chat": %d' % chat.id
        for name, held in _backed_up(chat).items():
            yield b',\n"%s": [' % name.encode()
            fields = sorted(self._client.hkeys(held))
            pages = (self._client.hmget(held, fields[n : n + _PAGE]) for n in range(0, len(fields), _PAGE))
            for n, record in enumerate(filter(None, chain.from_iterable(pages))):
                yield (b",\n" if n else b"\n") + record
            yield b"\n]"
        yield b"}\n"

    def fingerprint(self, chat: Chat) -> str:
        """Of all that `backup` holds."""
        return str(self._fingerprint(list(_backed_up(chat).values())).decode())

    def wipe(self, tx: Transaction, chat: Chat) -> None:
        tx.unlink(*_backed_up(chat).values())
        tx.unlink(*(key(family, chat.key, part) for family, parts in _DERIVED.items() for part in parts))

    # Redis's files

    def rewrite(self, rewrite: Rewrite) -> Rewrite:
        """A rewrite that is under way may have begun too early, so it is waited out and ours follows."""
        if not self._holdings.sweep():  # the files that had the words must have gone first
            return rewrite
        try:
            info = self._client.info()
            asked = rewrite.asked if info.get("run_id", "") == rewrite.server else ()
            if any(
                map(info.get, ("aof_rewrite_in_progress", "aof_rewrite_scheduled", "rdb_bgsave_in_progress"))
            ):
                return rewrite
            kept = {
                "BGREWRITEAOF": (info.get("aof_enabled"), "aof_last_bgrewrite_status"),
                "BGSAVE": (self._client.config_get("save").get("save"), "rdb_last_bgsave_status"),
            }
            if any(info.get(kept[command][1]) != "ok" for command in asked):
                return rewrite.but(succeeded=False)
            for command, (is_kept, _) in kept.items():
                if is_kept and command not in asked:
                    self._client.execute_command(command)
                    return Rewrite(server=info.get("run_id", ""), asked=(*asked, command))
        except redis.ResponseError:  # a hosted server may not allow these commands
            return rewrite.but(succeeded=False)
        return rewrite.but(succeeded=True)


def _backed_up(chat: Chat) -> dict[str, str]:
    return {name: key(family, chat.key) + part for name, (family, part) in _BACKED_UP.items()}


def _contents(name: str) -> tuple[Where, type[Record] | None, str]:
    """Where people would say that a key's values lie, their type, and the task that they are from."""
    _, family, *rest = name.split(":")
    match family, rest[1:]:
        case "memory", []:
            return Where.RULES, Rule, ""
        case "ledger", []:
            return Where.LEDGER, Decision, ""
        case "ledger", ["records" | "seats" as part]:
            return Where.LEDGER, Seat if part == "seats" else SeatRecord, ""
        case "ledger", ["industries"]:
            return Where.LEDGER, None, ""
        case "minutes", []:
            return Where.MINUTES, Cover, ""
        case "minutes", [task]:
            return Where.MINUTES, minutes.Entry, task
        case "versions", [task]:
            return Where.VERSIONS, File, task
        case "schedules", []:
            return Where.SCHEDULES, Schedule, ""
        case "talk" | "album", _:
            return Where.TALK, Remark if family == "talk" else AlbumPart, ""
        case "held", _:
            return Where.TALK, Bundle, ""
        case "aside" | "operators", _:
            return Where.OTHER, None, ""
    return Where.OTHER, Record, ""


def emptied(entry: Entry) -> Entry:
    return entry.but(result=Opening(state={}) if isinstance(entry.result, Opening) else Found(data={}))
