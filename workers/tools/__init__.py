"""The tools that agents use: files, a sandboxed shell, fetch and MCP servers."""

from workers.tools.context import ToolError
from workers.tools.probe import sandbox_problem
from workers.tools.toolbox import Toolbox, probe_server

__all__ = ["ToolError", "Toolbox", "probe_server", "sandbox_problem"]
