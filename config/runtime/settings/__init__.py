"""The config file's shape and defaults. What must hold between sections is in config/loading/checks.py."""

from config.runtime.settings.models import Model, Price, Rates, Speech, chain_of
from config.runtime.settings.root import Config, Http, Library, Telegram
from config.runtime.settings.section import Section
from config.runtime.settings.team import (
    OWN_TOOLS,
    YIELDING,
    AgentSettings,
    Group,
    GroupPolicy,
    Limits,
    Meetings,
)
from config.runtime.settings.tools import Fetch, Images, McpServer, Repository, Sandbox, Search

__all__ = [
    "OWN_TOOLS",
    "YIELDING",
    "AgentSettings",
    "Config",
    "Fetch",
    "Group",
    "GroupPolicy",
    "Http",
    "Images",
    "Library",
    "Limits",
    "McpServer",
    "Meetings",
    "Model",
    "Price",
    "Rates",
    "Repository",
    "Sandbox",
    "Search",
    "Section",
    "Speech",
    "Telegram",
    "chain_of",
]
