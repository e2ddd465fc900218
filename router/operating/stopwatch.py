"""The engine takes one event at a time, so every group waits for one that takes long."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

import structlog

from protocol.chat import Pressed, Said
from protocol.units import DAY
from store.inbox import Event, Settled, Woken
from store.store import Store
from store.watch import SlowEvent

log = structlog.get_logger()

SLOW = 1.0  # seconds


@contextmanager
def timed(store: Store, event: Event) -> Iterator[None]:
    began = monotonic()
    try:
        yield
    finally:
        if (seconds := monotonic() - began) >= SLOW:
            _report(store, event, seconds)


def recent_slow_events(store: Store, most: int) -> tuple[SlowEvent, ...]:
    return tuple(store.watch.slow_events(store.now() - DAY, most))


def _report(store: Store, event: Event, seconds: float) -> None:
    slow = SlowEvent(
        at=store.now(),
        kind=event.kind,
        seconds=round(seconds, 1),
        task=event.task if isinstance(event, Settled | Woken) else None,
        chat=event.place.chat if isinstance(event, Said | Pressed) else None,
    )
    log.warning("event.slow", **slow.model_dump(exclude={"at"}, exclude_none=True))
    store.watch.note_slow(slow)
