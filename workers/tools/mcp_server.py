"""An MCP server's tools. The server starts on first need, and again after it died, hung or was changed."""

import asyncio
import json
import re
import time
from contextlib import suppress
from hashlib import sha256

import mcp_types
from mcp import Client, MCPError
from pydantic import JsonValue

from config.runtime.settings import McpServer
from protocol.tools import Effect, Tool, ToolResult
from workers.tools.context import OutOfOrder, ToolError
from workers.tools.mcp_link import Link

RETRY_SECONDS = 60  # so that a server which is down does not slow every model turn
_LONGEST_NAME = 64
_NOT_RUN = (mcp_types.INVALID_PARAMS, mcp_types.METHOD_NOT_FOUND)
_NOT_AT_THE_TOP = ("$schema", "allOf", "anyOf", "oneOf", "not", "enum")  # a provider refuses the request


class Server:
    def __init__(self, name: str) -> None:
        self._name = name
        self._link: Link | None = None
        self._lock = asyncio.Lock()
        self._listed: dict[str, mcp_types.Tool] = {}
        self._listed_under: McpServer | None = None
        self._failure: tuple[McpServer, float, OutOfOrder] | None = None  # of the last start

    @property
    def problem(self) -> str | None:
        """None until its first start has ended."""
        if self._failure:
            return self._failure[2].notice
        return "" if self._listed_under else None

    async def tools(self, settings: McpServer) -> list[Tool]:
        """As last listed, so that a server's death takes no tool out of a running conversation."""
        if self._listed_under != settings:
            async with self._lock:
                if self._failure and self._failure[0] == settings and time.monotonic() < self._failure[1]:
                    raise self._failure[2].with_traceback(None)
                if self._listed_under != settings:
                    await self._answering(settings)
        return [_described(name, tool, settings) for name, tool in sorted(self._listed.items())]

    async def call(
        self, settings: McpServer, name: str, arguments: dict[str, JsonValue], *, approved: bool
    ) -> ToolResult | None:
        """None where it has no such tool."""
        async with self._lock:
            client = await self._answering(settings)
        if (tool := self._listed.get(name)) is None:
            return None
        is_act = tool.name not in settings.read
        if is_act and not approved:
            raise ToolError(f"{name} did not run: it needs an operator's approval.")
        try:
            async with asyncio.timeout(settings.timeout):
                result = await client.call_tool(tool.name, arguments)
        except Exception as error:
            if isinstance(error, MCPError) and error.code in _NOT_RUN:
                raise ToolError(f"{name} refused the call: {error}") from None
            advice = "It may or may not have happened. Do not repeat it: say so." if is_act else "Try again."
            text = f"{name} gave no result: {_cause(error, settings)}. {advice}"
            return ToolResult(text=text, failed=True, unsure=is_act)
        return ToolResult(text=_text(result), failed=result.is_error)

    async def close(self) -> None:
        if self._link:
            await self._link.close()
            self._link = None

    async def _answering(self, settings: McpServer) -> Client:
        """A client that has just answered, so that no act is sent to a server that was already dead."""
        if self._link and self._link.settings == settings:
            with suppress(Exception):  # whatever it was, a new start is the cure
                return await self._list(self._link)
        await self.close()
        self._link = link = Link(settings)
        try:
            return await self._list(link)
        except Exception as error:
            await self.close()
            said = f". It said: {link.last_words}" if link.last_words else ""
            keys = "url and headers" if settings.url else "command and env"
            fault = OutOfOrder(
                f"The MCP server {self._name} is not available",
                _cause(error, settings) + said,
                f"Check {keys} in mcp_servers.{self._name}.",
            )
            self._failure = (settings, time.monotonic() + RETRY_SECONDS, fault)
            raise fault from None

    async def _list(self, link: Link) -> Client:
        async with asyncio.timeout(link.settings.timeout):
            client = await link.client()
            page = await client.list_tools()
            tools = list(page.tools)
            while page.next_cursor:
                page = await client.list_tools(cursor=page.next_cursor)
                tools += page.tools
        self._listed = {name_for(self._name, tool.name): tool for tool in tools}
        self._listed_under, self._failure = link.settings, None
        return client


def name_for(server: str, tool: str) -> str:
    """One that both providers take. A name that had to change gets a digest, to stay unlike the others."""
    name = f"{server}_{tool}"
    fit = re.sub("[^A-Za-z0-9_-]", "_", name)
    if fit == name and len(name) <= _LONGEST_NAME:
        return name
    return f"{fit[: _LONGEST_NAME - 9]}_{sha256(name.encode()).hexdigest()[:8]}"


def _described(name: str, tool: mcp_types.Tool, settings: McpServer) -> Tool:
    schema = {key: value for key, value in tool.input_schema.items() if key not in _NOT_AT_THE_TOP}
    return Tool(
        name=name,
        description=tool.description or tool.name,
        parameters={"properties": {}, **schema, "type": "object"},
        # The server's own hints are not asked: only the config can waive an approval.
        effect=Effect.READ if tool.name in settings.read else Effect.ACT,
    )


def _text(result: mcp_types.CallToolResult) -> str:
    if not result.content and result.structured_content is not None:
        return json.dumps(result.structured_content, ensure_ascii=False)
    return "\n".join(map(_block_text, result.content)) or "[The tool returned nothing.]"


def _block_text(block: mcp_types.ContentBlock) -> str:
    match block:
        case mcp_types.TextContent(text=text):
            return text
        case mcp_types.EmbeddedResource(resource=mcp_types.TextResourceContents(text=text)):
            return text
        case mcp_types.ResourceLink():
            return f"{block.name}: {block.uri}"
    return f"[A block of type {block.type} is left out: only text is passed on.]"


def _cause(error: BaseException, settings: McpServer) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, TimeoutError):
        return f"no answer came within {settings.timeout:g} seconds"
    return str(error).rstrip(".") or type(error).__name__
