"""What waits for the operators. A bot cannot open a private chat, so notices are kept until they have."""

from typing import Any

import redis

from protocol.team import Language
from store.connection import Transaction, key
from store.inbox import Proposal

_REACHABLE, _MOST_KEPT = key("operators", "reachable"), 20
_PROPOSAL = key("restart", "proposal")


class Operators:
    def __init__(self, client: redis.Redis) -> None:
        self._client = client

    def language(self, operator: int) -> Language | None:
        """None until the operator has written to the Router."""
        found: Any = self._client.hget(_REACHABLE, str(operator))
        return str(found.decode()) if found else None

    def keep(self, tx: Transaction, operator: int, notice: str) -> None:
        tx.rpush(_kept(operator), notice)
        tx.ltrim(_kept(operator), -_MOST_KEPT, -1)

    def reach(self, tx: Transaction, operator: int, language: Language) -> list[str]:
        """The operator has written to the Router. Returns the notices that waited for that."""
        kept: Any = self._client.lrange(_kept(operator), 0, -1)
        tx.hset(_REACHABLE, str(operator), language)
        tx.delete(_kept(operator))
        return [notice.decode() for notice in kept]

    def proposal(self) -> Proposal | None:
        raw = self._client.get(_PROPOSAL)
        return Proposal.model_validate_json(raw) if raw else None

    def set_proposal(self, tx: Transaction, proposal: Proposal | None) -> None:
        tx.set(_PROPOSAL, proposal.model_dump_json() if proposal else "")

    def approve_restart(self, tx: Transaction, proposer: str) -> None:
        tx.set(key("restart", "approved", proposer), 1, ex=60)

    def take_approval(self, proposer: str) -> bool:
        return bool(self._client.delete(key("restart", "approved", proposer)))


def _kept(operator: int) -> str:
    return key("operators", "kept", operator)
