"""The engine's answer to a request from a script, kept until the script has surely read it."""

import redis

from protocol.record import Fixed, Free, Record
from store.connection import Transaction, key

_KEPT = 120


class Receipt(Record):
    task: Fixed = ""
    refusal: Free = ""  # why there is none


class Receipts:
    def __init__(self, client: redis.Redis) -> None:
        self._client = client

    def give(self, tx: Transaction, request: str, receipt: Receipt) -> None:
        tx.set(key("receipt", request), receipt.model_dump_json(), ex=_KEPT)

    def get(self, request: str) -> Receipt | None:
        raw = self._client.get(key("receipt", request))
        return Receipt.model_validate_json(raw) if raw else None
