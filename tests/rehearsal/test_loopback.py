import asyncio
import socket
import threading

import httpx
import pytest
from aiohttp import web

from passto.rehearsal.loopback import Loopback


def test_any_path_and_a_large_body_reach_the_handler():
    async def measure(request):
        return web.Response(text=f"{request.path} {len(await request.read())}")

    with Loopback(measure) as server:
        answer = httpx.post(f"{server.url}/a/b", content=bytes(5_000_000), trust_env=False)
    assert answer.text == "/a/b 5000000"
    server.close()
    with pytest.raises(httpx.ConnectError):
        httpx.get(server.url, trust_env=False)


def test_a_handler_is_cancelled_quietly_when_its_client_hangs_up(caplog):
    began, cancelled = threading.Event(), threading.Event()

    async def stall(request):
        began.set()
        try:
            await asyncio.Event().wait()
        finally:
            cancelled.set()

    with Loopback(stall) as server:
        with socket.create_connection(("127.0.0.1", httpx.URL(server.url).port)) as client:
            client.sendall(b"GET / HTTP/1.1\r\nHost: here\r\n\r\n")
            assert began.wait(60)
        assert cancelled.wait(60)
    assert not caplog.records
