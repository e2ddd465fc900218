"""An HTTP server on 127.0.0.1, run on a thread of its own so that ordinary code can sit beside it."""

import asyncio
import logging
import socket
import threading
from collections.abc import Awaitable, Callable
from typing import Self

from aiohttp import web

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

_LARGEST_BODY = 256 * 2**20
_BACKLOG = 1024


class Loopback:
    """Serves every path with one handler, which is cancelled when its client hangs up."""

    def __init__(self, handler: Handler) -> None:
        listener = socket.create_server(("127.0.0.1", 0), backlog=_BACKLOG)
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self.loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=(handler, listener), daemon=True)
        self._thread.start()

    def close(self) -> None:
        if self._thread.is_alive():
            self.loop.call_soon_threadsafe(self._closing.set)
            self._thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self, handler: Handler, listener: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self.loop) as runner:
            runner.run(self._listen(handler, listener))

    async def _listen(self, handler: Handler, listener: socket.socket) -> None:
        log = logging.getLogger(__name__)
        log.addFilter(_is_our_fault)
        app = web.Application(client_max_size=_LARGEST_BODY)
        app.router.add_route("*", "/{path:.*}", handler)
        # A timeout of 0 would mean waiting for every long poll to end.
        runner = web.AppRunner(
            app, handler_cancellation=True, shutdown_timeout=0.01, access_log=None, logger=log
        )
        await runner.setup()
        await web.SockSite(runner, listener, backlog=_BACKLOG).start()
        await self._closing.wait()
        await runner.cleanup()


def free_port() -> int:
    """For a server that binds it later. A connection lingers on it, so the system gives it to no other."""
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()):
        listener.accept()[0].close()
        return int(listener.getsockname()[1])


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A client that is killed in mid-request is no news. A bug in a handler is."""
    return not (record.exc_info and isinstance(record.exc_info[1], ConnectionError))
