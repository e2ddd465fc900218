"""Orders that no worker will take, because the config no longer has their agent."""

from collections.abc import Iterable
from typing import NamedTuple

import redis
from rq import Queue

from protocol.orders import Order
from store.connection import key, script


class Stray(NamedTuple):
    order: Order
    was_tried: bool  # with an outcome that nobody knows


class Strays:
    def __init__(self, client: redis.Redis) -> None:
        self._take = script(client, "strays")

    def take(self, agents: Iterable[str]) -> list[Stray]:
        """Those of any other agent. Only their jobs are taken, so one that is left as it is comes again."""
        prefixes = Queue.redis_queue_namespace_prefix + key(""), key("order", "")
        found = self._take([Queue.redis_queues_keys], [*prefixes, *agents])
        return [Stray(Order.model_validate_json(body), bool(unsure)) for body, unsure in found]
