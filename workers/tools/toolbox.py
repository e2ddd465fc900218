"""Which tools an agent has, and the one door through which each is used."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

import structlog
from pydantic import JsonValue, ValidationError, validate_call

from config.runtime.secrets import scrub
from config.runtime.settings import Config
from config.runtime.toolkits import described
from protocol.text import encodable
from protocol.tools import Effect, Tool, ToolCall, ToolResult, Workspace
from store.errors import Outage, StorageFull
from workers.purse import Purse, Unaffordable
from workers.tools import programs
from workers.tools.context import Context, OutOfOrder, Snag, ToolError
from workers.tools.parts import LONGEST, shortened
from workers.tools.probe import sandbox_problem
from workers.tools.tree import Blobs, Tree

if TYPE_CHECKING:
    from workers.tools.mcp_server import Server

log = structlog.get_logger()

_EFFECTS = (Effect.READ, Effect.DRAFT, Effect.ACT)
# Each has its tools' descriptions in config/shipped/tools, and a module here that is imported on first use.
_KITS = ("files", "fetch", "shell")
_SERVICES = ("search", "images")  # the same, where the config has a section of that name


class Toolbox:
    def __init__(self) -> None:
        self._servers: dict[str, Server] = {}
        self._problems: dict[str, str] = {}

    @property
    def problems(self) -> dict[str, str]:
        """Why an entry of `tools` was last out of order, or "". The words are PassTo's own."""
        servers = {name: server.problem for name, server in self._servers.items()}
        return self._problems | {name: why for name, why in servers.items() if why is not None}

    async def offer(self, config: Config, agent: str, most: Effect) -> tuple[Tool, ...]:
        kits = _kits(config, agent)
        if "shell" in kits and most is not Effect.READ:
            problem = await asyncio.to_thread(sandbox_problem, config)
            self._problems["shell"] = problem or ""
            if problem:
                kits.remove("shell")
        if "skills" in kits and not config.skills_of(agent, () if most is Effect.READ else kits):
            kits.remove("skills")
        tools = {name: tool for kit in kits for name, tool in described(kit).items()}
        if "shell" in tools:
            tools["shell"] = programs.described(tools["shell"], config.sandbox)
        listings = await asyncio.gather(*(self._listed(config, name) for name in _servers(config, agent)))
        served: dict[str, Tool] = {}
        for listed in listings:
            served |= {tool.name: tool for tool in listed if tool.name not in served}
        tools |= {name: tool for name, tool in served.items() if not _is_reserved(name, kits)}
        return tuple(tool for tool in tools.values() if _EFFECTS.index(tool.effect) <= _EFFECTS.index(most))

    async def use(
        self,
        config: Config,
        agent: str,
        call: ToolCall,
        workspace: Workspace,
        blobs: Blobs,
        *,
        approved: bool,
        purse: Purse,
        tree: Tree | None = None,
    ) -> ToolResult:
        try:
            result = await self._use(
                Context(config, agent, workspace, blobs, purse, tree), agent, call, approved
            )
        except ToolError as error:
            result = ToolResult(text=str(error), failed=True)
        text = await asyncio.to_thread(_fit, config, result.text)
        return result.but(text=text)

    async def close(self) -> None:
        await asyncio.gather(*(server.close() for server in self._servers.values()))

    async def _use(self, context: Context, agent: str, call: ToolCall, approved: bool) -> ToolResult:
        if call.arguments is None:
            raise ToolError("Give the arguments as one JSON object.")
        kits = _kits(context.config, agent)
        for kit in kits:
            if call.name in described(kit):
                if not _is_reserved(call.name, kits) and await self._is_served(context, call.name):
                    break
                with self._noting_problems(kit) if kit in _SERVICES else nullcontext():
                    return await _use_own(context, kit, call.name, call.arguments)
        for name in _servers(context.config, agent):
            if call.name.startswith(f"{name}_"):
                server, settings = await self._server(name), context.config.mcp_servers[name]
                if result := await server.call(settings, call.name, call.arguments, approved=approved):
                    return result
        raise ToolError(f"You have no tool named {call.name[:100]}. Use one of those that are listed.")

    async def _is_served(self, context: Context, tool: str) -> bool:
        servers = (name for name in _servers(context.config, context.agent) if tool.startswith(f"{name}_"))
        return tool in [each.name for name in servers for each in await self._listed(context.config, name)]

    @contextmanager
    def _noting_problems(self, kit: str) -> Iterator[None]:
        try:
            yield
        except OutOfOrder as error:
            self._problems[kit] = error.notice
            raise ToolError(f"Do without this tool, and say so. The operators are told: {error}") from None
        self._problems[kit] = ""

    async def _listed(self, config: Config, name: str) -> list[Tool]:
        try:
            return await (await self._server(name)).tools(config.mcp_servers[name])
        except ToolError as error:
            log.warning("mcp.unavailable", server=name, reason=scrub(config, str(error)))
            return []

    async def _server(self, name: str) -> "Server":
        if name not in self._servers:
            self._servers.setdefault(name, await _new_server(name))
        return self._servers[name]


async def probe_server(config: Config, name: str) -> list[Tool]:
    """Starts an MCP server to list its tools. A ToolError gives the cause and the fix."""
    server = await _new_server(name)
    try:
        return await server.tools(config.mcp_servers[name])
    except ToolError as error:
        raise ToolError(scrub(config, str(error))) from None
    finally:
        await server.close()


async def _new_server(name: str) -> "Server":
    # The SDK's import is slow, and would hold up the worker's other calls.
    module = await asyncio.to_thread(import_module, "workers.tools.mcp_server")
    server: Server = module.Server(name)
    return server


def _kits(config: Config, agent: str) -> list[str]:
    kits = (*_KITS, *(name for name in _SERVICES if getattr(config, name)))
    listed = [kit for kit in kits if kit in config.agents[agent].tools]
    return [*listed, "skills"] if config.skills_of(agent) else listed


def _is_reserved(tool: str, kits: list[str]) -> bool:
    """Any other tool of ours gives way to a server's, which may have had the name first."""
    return any(tool in described(kit) for kit in kits if kit in _KITS)


def _servers(config: Config, agent: str) -> list[str]:
    return sorted(config.mcp_servers.keys() & config.agents[agent].tools)


@cache
def _function(kit: str, name: str) -> Callable[..., Awaitable[ToolResult]]:
    function: Callable[..., Awaitable[ToolResult]] = getattr(import_module(f"workers.tools.{kit}"), name)
    return validate_call(config={"arbitrary_types_allowed": True})(function)


async def _use_own(context: Context, kit: str, name: str, arguments: dict[str, JsonValue]) -> ToolResult:
    function = await asyncio.to_thread(_function, kit, name)
    # Models write null for an argument that they mean to leave out.
    given = {key: value for key, value in arguments.items() if value is not None}
    try:
        return await function(context, **given)
    except ValidationError as error:
        faults = "; ".join(f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors())
        raise ToolError(f"The arguments do not fit {name}. {faults}.") from None
    except UnicodeEncodeError:
        raise ToolError("The arguments hold half of a surrogate pair. Write whole characters.") from None
    except StorageFull as full:
        raise ToolError(str(full)) from None
    except (ToolError, Snag, Unaffordable, Outage):  # these tools can be run again once Redis is back
        raise
    except Exception as error:
        log.exception("tool.broke", tool=name)
        raise ToolError(f"{name} broke with {type(error).__name__}. Try again, or do without it.") from None


def _fit(config: Config, text: str) -> str:
    text = scrub(config, encodable(text))
    return shortened(text, LONGEST, "Ask for less at a time, but do not repeat an act.")
