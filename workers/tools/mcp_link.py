"""One connection to an MCP server, through the official SDK."""

import asyncio
import os
from contextlib import AsyncExitStack

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client import Transport
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

from config.runtime.proxy import proxy_for, route
from config.runtime.settings import McpServer

_KEPT = 4000  # bytes of what the server last wrote to stderr


class Link:
    """The SDK's client must be entered and left by one task, so a task of its own holds it."""

    def __init__(self, settings: McpServer) -> None:
        self.settings = settings
        self._said = b""
        self._client: asyncio.Future[Client] = asyncio.get_running_loop().create_future()
        self._closing = asyncio.Event()
        self._holder = asyncio.create_task(self._hold())

    @property
    def last_words(self) -> str:
        return " ".join(self._said.decode(errors="replace").strip().splitlines()[-2:])

    async def client(self) -> Client:
        await asyncio.wait((self._client, self._holder), return_when=asyncio.FIRST_COMPLETED)
        if self._holder.done():
            raise self._holder.result() or ConnectionError("the connection is closed")
        return self._client.result()

    async def close(self) -> None:
        if not self._closing.is_set():
            self._closing.set()
            if not self._client.done():
                self._holder.cancel()
        await asyncio.wait((self._holder,))

    async def _hold(self) -> Exception | None:
        try:
            async with AsyncExitStack() as stack:
                transport = await (self._over_http(stack) if self.settings.url else self._over_stdio(stack))
                # A result that breaks its own schema is still the news of an act.
                client = Client(transport, cache=None, validate_tool_results=False)
                self._client.set_result(await stack.enter_async_context(client))
                await self._closing.wait()
        except Exception as error:
            return error
        return None

    async def _over_http(self, stack: AsyncExitStack) -> Transport:
        assert self.settings.url
        url = self.settings.url.get_secret_value()
        http = httpx2.AsyncClient(
            transport=httpx2.AsyncHTTPTransport(**route(proxy_for(url, None), httpx2.Proxy)),
            headers={name: value.get_secret_value() for name, value in self.settings.headers.items()},
            timeout=self.settings.timeout,
        )
        await stack.enter_async_context(http)
        return streamable_http_client(url, http_client=http, keep_open_on_network_error=True)

    async def _over_stdio(self, stack: AsyncExitStack) -> Transport:
        """Of our environment, the SDK passes on only HOME, LOGNAME, PATH, SHELL, TERM and USER."""
        command, *arguments = self.settings.command
        env = {name: value.get_secret_value() for name, value in self.settings.env.items()}
        pipe, stderr = os.pipe()
        loop = asyncio.get_running_loop()
        loop.add_reader(pipe, self._read_stderr, pipe)
        stack.callback(os.close, pipe)
        stack.callback(loop.remove_reader, pipe)
        server = StdioServerParameters(command=command, args=arguments, env=env, cwd=self.settings.cwd)
        return stdio_client(server, errlog=stack.enter_context(os.fdopen(stderr, "w")))

    def _read_stderr(self, pipe: int) -> None:
        self._said = (self._said + os.read(pipe, 2**16))[-_KEPT:]
