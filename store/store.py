"""The one door to Redis."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date

import redis

from store.bundles import Bundles
from store.capacity import Capacity
from store.chats import Chats
from store.connection import (
    FORMAT,
    FORMAT_KEY,
    REVISION,
    Clock,
    ServerClock,
    Transaction,
    connect,
    having_read,
)
from store.errors import StoreError
from store.files import Files
from store.floors import Floors
from store.forgetting import Forgetting
from store.holdings import Holdings
from store.inbox import Inbox, Item
from store.ledger import Ledger
from store.losses import Losses
from store.memory import Memory
from store.minutes import Archives
from store.operators import Operators
from store.orders import Orders
from store.presence import Presence
from store.receipts import Receipts
from store.schedules import Schedules
from store.sessions import Sessions
from store.snapshot import Snapshots
from store.spending import Spending
from store.strays import Strays
from store.talk import Talk
from store.tasks import Tasks
from store.timers import Timers
from store.watch import Watch


class Store:
    """Safe to share between threads. It connects on first use."""

    def __init__(self, url: str, clock: Clock | None = None) -> None:
        self._url = url
        self._client = client = connect(url)
        self.now = now = clock or ServerClock(client)
        self.inbox = Inbox(client, now)
        self.orders = Orders(client, now)
        self.presence = Presence(client, now)
        self.holdings = Holdings(client, now)
        self.capacity = Capacity(client, now, self.holdings, self.inbox)
        self.tasks = Tasks(client, now, self.holdings)
        self.files = Files(client, now, self.holdings, self.capacity)
        self.talk = Talk(client)
        self.bundles = Bundles(client)
        self.chats = Chats(client)
        self.watch = Watch(client)
        self.losses = Losses(client, now)
        self.operators = Operators(client)
        self.spending = Spending(client)
        self.receipts = Receipts(client)
        self.strays = Strays(client)
        self.sessions = Sessions(client, now)
        self.floors = Floors(client, self.inbox)
        self.timers = Timers(client, self.inbox)
        self.schedules = Schedules(client, self.inbox)
        self.archives = Archives(client)
        self.ledger = Ledger(client)
        self.memory = Memory(client)
        self.forgetting = Forgetting(client, self.holdings)

    def answers(self) -> bool:
        try:
            return bool(self._client.ping())
        except redis.AuthenticationError:
            return True  # and `open` says what is wrong
        except redis.RedisError:
            return False

    def open(self) -> None:
        """Marks an empty store with our format, and refuses a later one."""
        try:
            if not self._client.exists(FORMAT_KEY):  # a full Redis would refuse even this write
                self._client.set(FORMAT_KEY, FORMAT, nx=True)
        except redis.AuthenticationError:
            raise StoreError("Redis refused the user or password. Correct redis_url.") from None
        if (found := int(self._client.get(FORMAT_KEY) or 0)) == 0:
            raise StoreError("A restore into this store did not finish. Run `passto restore` again.")
        if found > FORMAT:
            raise StoreError(
                f"The stored data has format {found}, and this PassTo reads format {FORMAT}. "
                "Upgrade PassTo, or point it at another data_dir or redis_url."
            )

    def take_over(self) -> None:
        """Opens it for writing. From then on an earlier release, which would misread it, refuses it."""
        self.open()
        with suppress(redis.OutOfMemoryError):  # PassTo must start, to say so; the next start marks it
            self._client.set(FORMAT_KEY, FORMAT)

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """Writes all or nothing. Raises Overtaken if another one committed since this began.

        Every change to a task goes through here, so what was read inside still holds at the commit,
        even where a paused Router wakes up beside its successor.
        """
        with self._client.pipeline() as tx:
            tx.watch(REVISION)  # type: ignore[no-untyped-call]
            tx.multi()
            yield tx
            self._commit(tx)

    @contextmanager
    def first_event(self, wait: float, today: date) -> Iterator[tuple[Transaction, Item | None]]:
        """A transaction as above, with the inbox's first event if one comes in time."""
        with self._client.pipeline() as tx:
            item = self.inbox.first(tx, wait, today)
            with having_read(item.read_ahead if item else {}):
                yield tx, item
            self._commit(tx)

    def snapshots(self) -> Snapshots:
        return Snapshots(self._url, self.now, self.capacity)

    def close(self) -> None:
        self._client.close()

    def _commit(self, tx: Transaction) -> None:
        if len(tx):
            tx.incr(REVISION)
            tx.execute()
