"""The sandbox and the MCP servers. A team works without them, so their faults are warnings."""

import asyncio
from collections.abc import Iterator

from config.runtime.settings import Config
from passto.doctor.findings import Check, Finding, Level, within
from store.errors import StoreError
from workers.tools import ToolError, probe_server, programs, sandbox_problem

_SLACK = 5  # seconds, so that the server's own time-out speaks first


async def check_sandbox(config: Config) -> list[Finding]:
    if not config.runs_commands:
        return []
    if problem := await asyncio.to_thread(sandbox_problem, config):
        return [Finding(Level.WARN, "sandbox", problem)]
    if not await asyncio.to_thread(programs.is_prepared, config.sandbox):
        text = "Its programs are not installed, so the first task that uses shell waits for the download."
        return [Finding(Level.WARN, "sandbox", text, "Run: passto doctor --install")]
    return [Finding(Level.OK, "sandbox", "This machine allows the sandbox, and its programs are installed.")]


def needs_download(config: Config) -> bool:
    return config.runs_commands and not sandbox_problem(config) and not programs.is_prepared(config.sandbox)


def download(config: Config) -> Iterator[Finding]:
    try:
        programs.prepare(config.sandbox)
    except StoreError as error:
        yield Finding(Level.FAIL, "sandbox", str(error))


async def check_server(config: Config, name: str) -> list[Finding]:
    where = f"mcp_servers.{name}"
    late = Finding(Level.WARN, where, "The server gave no answer", f"Check {where}, or raise its timeout.")
    return await within(config.mcp_servers[name].timeout + _SLACK, _list_tools(config, name), late)


async def _list_tools(config: Config, name: str) -> Check:
    where = f"mcp_servers.{name}"
    try:
        tools = await probe_server(config, name)
    except ToolError as error:
        yield Finding(Level.WARN, where, str(error))
    else:
        yield Finding(Level.OK, where, f"It offers {len(tools)} tool{'' if len(tools) == 1 else 's'}.")
