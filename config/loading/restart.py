"""Which settings a running process cannot take up, and the config that it runs on until a restart."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from config.loading.checks import mistakes
from config.runtime.settings import AgentSettings, Config, McpServer, Model, Section, chain_of

_TOP = ("redis_url", "data_dir", "http")
_TELEGRAM = ("api_root", "proxy")
_AGENT = ("token", "concurrency")
_IDENTITY = ("role", "aliases", "instructions")

S = TypeVar("S", bound=Section)


def needs_restart(running: Config, edited: Config) -> Iterator[str]:
    yield from _differing(running, edited, _TOP)
    yield from (f"telegram.{key}" for key in _differing(running.telegram, edited.telegram, _TELEGRAM))
    for name in running.agents | edited.agents:
        if name in running.agents and name in edited.agents:
            keys = _differing(running.agents[name], edited.agents[name], _fixed(running, edited, name))
            yield from (f"agents.{name}.{key}" for key in keys)
        else:
            yield f"agents.{name}"


def held_back(running: Config, edited: Config) -> Config:
    config = _merged(running, edited, ())
    # New roles and aliases may make sense only with the agents that have yet to come or go.
    return _merged(running, edited, _IDENTITY) if mistakes(config) else config


def _merged(running: Config, edited: Config, also: tuple[str, ...]) -> Config:
    removed = {name: agent for name, agent in running.agents.items() if name not in edited.agents}
    agents = {
        name: _agent(running.agents[name], agent, _fixed(running, edited, name) + also)
        for name, agent in (edited.agents | removed).items()
        if name in running.agents
    }
    return _keeping(running, edited, _TOP).model_copy(
        update={
            "telegram": _keeping(running.telegram, edited.telegram, _TELEGRAM),
            "agents": agents,
            "models": _models(running, edited, agents.values()),
            "mcp_servers": _servers(running, agents.values()) | edited.mcp_servers,
        }
    )


def _agent(running: AgentSettings, edited: AgentSettings, keys: tuple[str, ...]) -> AgentSettings:
    """The tools of a new role wait with it."""
    role_waits = "role" in keys and running.role is not edited.role
    return _keeping(running, edited, (*keys, "tools") if role_waits else keys)


def _models(running: Config, edited: Config, agents: Iterable[AgentSettings]) -> dict[str, Model]:
    """An agent that stays until the restart keeps its model, and that model's fallback."""
    known = running.models | edited.models
    return edited.models | {name: known[name] for agent in agents for name in chain_of(known, agent.model)}


def _servers(running: Config, agents: Iterable[AgentSettings]) -> dict[str, McpServer]:
    listed = {tool for agent in agents for tool in agent.tools}
    return {name: server for name, server in running.mcp_servers.items() if name in listed}


def _fixed(running: Config, edited: Config, name: str) -> tuple[str, ...]:
    return (*_AGENT, "role") if name in (running.router, edited.router) else _AGENT


def _differing(running: S, edited: S, keys: Iterable[str]) -> list[str]:
    return [key for key in keys if getattr(running, key) != getattr(edited, key)]


def _keeping(running: S, edited: S, keys: Iterable[str]) -> S:
    return edited.model_copy(update={key: getattr(running, key) for key in keys})
