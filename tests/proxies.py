"""Proxies on loopback. They take any host's name and connect to that port on 127.0.0.1, never further."""

import asyncio
import socket
import threading
from abc import ABC, abstractmethod
from contextlib import closing, suppress
from urllib.parse import urlsplit


class Forwarder(ABC):
    """`targets` has a (host, port) for each connection. Subclasses say how a client names its target."""

    scheme = ""

    def __init__(self, tls=None):
        self.targets = []
        listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"{self.scheme}://127.0.0.1:{listener.getsockname()[1]}"
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=(listener, tls), daemon=True)
        self._thread.start()

    def close(self):
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    @abstractmethod
    async def greet(self, reader, writer):
        """The target's host and port, and any bytes already read that belong to it."""

    def _run(self, listener, tls):
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            server = runner.run(asyncio.start_server(self._forward, sock=listener, ssl=tls))
            runner.run(self._closing.wait())
            server.close()

    async def _forward(self, reader, writer):
        with closing(writer), suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
            host, port, first_bytes = await self.greet(reader, writer)
            self.targets.append((host, port))
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
            far_writer.write(first_bytes)
            await asyncio.gather(_pipe(reader, far_writer), _pipe(far_reader, writer))


class HttpProxy(Forwarder):
    """A connection that is kept alive stays with its first target."""

    scheme = "http"

    async def greet(self, reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        method, target, _ = head.decode("latin-1").split(" ", 2)
        if method == "CONNECT":
            writer.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
            url = urlsplit(f"//{target}")
            return url.hostname, url.port, b""
        url = urlsplit(target)
        return url.hostname, url.port or 80, head  # HTTP/1.1 servers must accept the absolute form


class SocksProxy(Forwarder):
    scheme = "socks5"

    async def greet(self, reader, writer):
        _, methods = await reader.readexactly(2)
        await reader.readexactly(methods)
        writer.write(b"\x05\x00")  # no authentication
        *_, kind = await reader.readexactly(4)
        if kind == 3:
            (length,) = await reader.readexactly(1)
            host = (await reader.readexactly(length)).decode()
        else:
            family, length = (socket.AF_INET, 4) if kind == 1 else (socket.AF_INET6, 16)
            host = socket.inet_ntop(family, await reader.readexactly(length))
        port = int.from_bytes(await reader.readexactly(2))
        writer.write(b"\x05\x00\x00\x01" + bytes(6))
        return host, port, b""


async def _pipe(reader, writer):
    with closing(writer), suppress(OSError):
        while data := await reader.read(2**16):
            writer.write(data)
            await writer.drain()
