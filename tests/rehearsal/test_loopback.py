import asyncio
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
    cancelled = threading.Event()

    async def stall(request):
        try:
            await asyncio.Event().wait()
        finally:
            cancelled.set()

    with Loopback(stall) as server:
        with pytest.raises(httpx.ReadTimeout):
            httpx.get(server.url, timeout=httpx.Timeout(10, read=0.2), trust_env=False)
        assert cancelled.wait(10)
    assert not caplog.records
