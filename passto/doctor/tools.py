"""The sandbox and the MCP servers. A team works without them, so their faults are warnings."""

import asyncio

from config.runtime.settings import Config
from passto.doctor.findings import Check, Finding, Level, within
from workers.tools import ToolError, probe_server, sandbox_problem

_SLACK = 5  # seconds, so that the server's own time-out speaks first


async def check_sandbox(config: Config) -> list[Finding]:
    if all("shell" not in agent.tools for agent in config.agents.values()):
        return []
    if problem := await asyncio.to_thread(sandbox_problem, config):
        return [Finding(Level.WARN, "sandbox", problem)]
    return [Finding(Level.OK, "sandbox", "This machine allows the sandbox that shell needs.")]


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
