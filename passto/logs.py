"""One log stream on stderr: readable on a terminal, JSON elsewhere, and free of secrets."""

import logging
import os
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from types import TracebackType
from typing import Any

import structlog
from structlog.typing import EventDict, Processor, WrappedLogger

from config.runtime.secret_shapes import scrub_shapes

# Below this level, libraries log tokens and message bodies.
LIBRARY_LEVEL = logging.WARNING

log = structlog.get_logger()


@dataclass
class _Process:
    name: str = "passto"
    scrub: Callable[[str], str] = str
    level: str = "info"


_process = _Process()


def name_process(name: str) -> None:
    _process.name = name


def scrub_with(scrubber: Callable[[str], str]) -> None:
    """Adds what only the config knows to the scrubbing of well-known shapes."""
    _process.scrub = scrubber


def scrubbed(text: str) -> str:
    return scrub_shapes(_process.scrub(text))


def level() -> str:
    return _process.level


def setup(level: str) -> None:
    _process.level = level
    threshold = logging.getLevelNamesMapping()[level.upper()]
    on_terminal = sys.stderr.isatty()
    structlog.configure(
        processors=[
            structlog.contextvars.merge_contextvars,
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("%H:%M:%S" if on_terminal else "iso", utc=not on_terminal),
            structlog.processors.format_exc_info,
            _name_and_scrub,
            _readable() if on_terminal else structlog.processors.JSONRenderer(),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(threshold),
        logger_factory=lambda *_: _Stderr(),
        cache_logger_on_first_use=True,
    )
    # The handler has the level too, because some libraries lower that of their own loggers.
    library_level = max(threshold, LIBRARY_LEVEL)
    logging.basicConfig(handlers=[_Bridge(library_level)], level=library_level, force=True)
    logging.captureWarnings(True)
    sys.excepthook = _on_uncaught
    sys.unraisablehook = _on_unraisable
    threading.excepthook = _on_thread_crash


def _readable() -> Processor:
    colors = not os.environ.get("NO_COLOR")
    render = structlog.dev.ConsoleRenderer(
        colors=colors, sort_keys=False, pad_event_to=32, exception_formatter=structlog.dev.plain_traceback
    )

    def with_name_first(logger: WrappedLogger, method: str, event: EventDict) -> str:
        event["event"] = f"{event.pop('process'):<10} {event['event']}"
        return render(logger, method, event)

    return with_name_first


def _name_and_scrub(_: WrappedLogger, __: str, event: EventDict) -> EventDict:
    # Field by field: in a rendered line, escapes would hide a secret and a replacement could break the JSON.
    head = {"timestamp": event.pop("timestamp"), "level": event.pop("level"), "process": _process.name}
    fields = {"event": event.pop("event", ""), **event}
    return head | {key: _clean(value) for key, value in fields.items()}


def _clean(value: object, depth: int = 5) -> object:
    if value is None or isinstance(value, bool | int | float):
        return value
    if depth and isinstance(value, Mapping):
        return {scrubbed(str(key)): _clean(inner, depth - 1) for key, inner in value.items()}
    if depth and isinstance(value, list | tuple | set | frozenset):
        return [_clean(inner, depth - 1) for inner in value]
    if isinstance(value, BaseException):
        return scrubbed(f"{type(value).__name__}: {value}")
    return scrubbed(str(value))


class _Stderr:
    def _write(self, line: str) -> None:
        # One write keeps the lines of several processes apart. A full disk or a closed pipe stops no work.
        with suppress(OSError, ValueError):
            sys.stderr.write(line + "\n")
            sys.stderr.flush()

    debug = info = warning = error = critical = _write


class _Bridge(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        try:
            said = record.getMessage()
        except (TypeError, ValueError):
            said = str(record.msg)
        level = min(record.levelno // 10 * 10, logging.CRITICAL)
        log.log(level, "library.said", library=record.name, said=said.strip(), exc_info=record.exc_info)


def _on_uncaught(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    log.critical("process.crashed", exc_info=(kind, error, trace))


def _on_thread_crash(crash: threading.ExceptHookArgs) -> None:
    if crash.exc_type is not SystemExit:
        log.error("thread.crashed", thread=crash.thread and crash.thread.name, exc_info=crash.exc_value)


def _on_unraisable(lost: Any) -> None:
    log.warning("exception.ignored", where=lost.err_msg, exc_info=lost.exc_value)
