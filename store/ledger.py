"""Each group's decisions, by id and by review date. Entering one reads none of the others."""

import redis

from protocol.chat import Chat
from protocol.ledger import Decision
from store.connection import Transaction, key


class Ledger:
    def __init__(self, client: redis.Redis) -> None:
        self._client = client

    def enter(self, tx: Transaction, chat: Chat, decision: Decision) -> Decision:
        """Gives it the group's next id. One a transaction, whose own writes cannot be read yet."""
        last_id = key("ledger", chat.key, "last_id")
        decision = decision.but(id=f"D{int(self._client.get(last_id) or 0) + 1:04}")
        tx.incr(last_id)
        tx.hset(key("ledger", chat.key), decision.id, decision.model_dump_json(exclude_defaults=True))
        tx.zadd(key("ledger", chat.key, "reviews"), {decision.id: decision.review_at})
        return decision

    def get(self, chat: Chat, decision_id: str) -> Decision | None:
        raw = self._client.hget(key("ledger", chat.key), decision_id)
        return Decision.model_validate_json(raw) if raw else None
