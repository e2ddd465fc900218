"""Each group's rules. Beside each lies one line of clues, so that a recall reads only the rules it shows."""

from collections.abc import Iterable
from typing import Any

import redis

from protocol.chat import Chat
from protocol.memory.recall import Clue
from protocol.memory.rules import Rule, Standing
from store.connection import Transaction, key

# One reply is read several times faster than a thousand.
_JOINED = "return table.concat(redis.call('HVALS', KEYS[1]), '\\n')"
_GROUPS = key("memory", "groups")


class Memory:
    def __init__(self, client: redis.Redis) -> None:
        self._client: Any = client
        self._joined = client.register_script(_JOINED)

    def add(self, tx: Transaction, chat: Chat, rule: Rule) -> Rule:
        """Gives it the group's next id. One a transaction, whose own writes cannot be read yet."""
        rule = rule.but(id=f"R{int(self._client.get(_key(chat, 'last_id')) or 0) + 1:04}")
        tx.incr(_key(chat, "last_id"))
        self.save(tx, chat, rule)
        return rule

    def save(self, tx: Transaction, chat: Chat, rule: Rule) -> None:
        clue = Clue.to(rule)
        tx.sadd(_GROUPS, chat.key)
        tx.hset(_key(chat), rule.id, rule.model_dump_json(exclude_defaults=True))
        tx.hset(
            _key(chat, "clues"),
            rule.id,
            f"{clue.id}\t{clue.scope}\t{clue.holds_until}\t{' '.join(clue.terms)}",
        )
        (tx.sadd if rule.standing is Standing.WAITING else tx.srem)(_key(chat, "waiting"), rule.id)

    def remove(self, tx: Transaction, chat: Chat, rule_id: str) -> None:
        tx.hdel(_key(chat), rule_id)
        tx.hdel(_key(chat, "clues"), rule_id)
        tx.srem(_key(chat, "waiting"), rule_id)

    def get(self, chat: Chat, rule_id: str) -> Rule | None:
        return next(iter(self.read(chat, [rule_id])), None)

    def read(self, chat: Chat, ids: Iterable[str]) -> list[Rule]:
        found = self._client.hmget(_key(chat), ids) if (ids := list(ids)) else ()
        return [Rule.model_validate_json(raw) for raw in found if raw]

    def rules(self, chat: Chat) -> list[Rule]:
        """Of every standing, the oldest first."""
        rules = map(Rule.model_validate_json, self._client.hvals(_key(chat)))
        return sorted(rules, key=lambda rule: int(rule.id[1:]))

    def count(self, chat: Chat) -> int:
        return int(self._client.hlen(_key(chat)))

    def waiting(self, chat: Chat) -> int:
        """How many rules wait for an operator."""
        return int(self._client.scard(_key(chat, "waiting")))

    def groups(self) -> list[int]:
        """The key of each chat that has had a rule."""
        return sorted(map(int, self._client.smembers(_GROUPS)))

    def clues(self, chat: Chat) -> list[Clue]:
        rows = (line.split("\t") for line in self._joined([_key(chat, "clues")]).decode().split("\n") if line)
        return [Clue(id_, scope, float(until), terms.split()) for id_, scope, until, terms in rows]


def _key(chat: Chat, *parts: str) -> str:
    return key("memory", chat.key, *parts)
