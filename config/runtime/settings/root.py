"""The file as a whole, with how PassTo is connected."""

from collections.abc import Container
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, PrivateAttr, ValidationInfo, field_validator

from config.runtime import values
from config.runtime.settings.models import Model, Speech
from config.runtime.settings.section import Section
from config.runtime.settings.team import AgentSettings, Group, Limits, Meetings
from config.runtime.settings.tools import Fetch, Images, McpServer, Repository, Sandbox, Search
from config.runtime.skills import Skill, shipped_skills
from config.runtime.values import Count, GroupId, Listed, UserId
from protocol.meetings.policy import Policy
from protocol.meetings.seats import Seat
from protocol.record import Record
from protocol.schedules.schedule import Import
from protocol.team import Role


class Telegram(Section):
    api_root: values.WebUrl = Field(default="https://api.telegram.org", description="The Bot API server.")
    group_messages_per_minute: Count = Field(default=20, description="The pace of one bot in one group.")
    proxy: values.ProxyUrl | None = Field(default=None, description="Replaces HTTPS_PROXY and ALL_PROXY.")


class Http(Section):
    listen: values.HostAndPort = Field(default="127.0.0.1:8480", description="The host and port to serve on.")


class Library(Record):
    """What is read beside the config file."""

    seats: dict[str, Seat] = {}
    policies: dict[int, Policy] = {}  # by chat id
    imports: dict[str, Import] = {}  # by their names where they come from
    skills: dict[str, dict[str, Skill]] = {}  # by agent, then by name
    left_out: tuple[str, ...] = ()  # why each other skill does not load


class Config(Section):
    redis_url: values.RedisUrl | None = Field(
        default=None, description="Without it, PassTo runs a private server."
    )
    data_dir: values.FilePath = Field(
        default=Path("../data"), description="Where the private server keeps its data."
    )
    operators: Annotated[tuple[UserId, ...], Listed] = Field(
        default=(), description="The user ids that may approve and administer."
    )
    trusted_bots: Annotated[tuple[UserId, ...], Listed] = Field(
        default=(), description="The user ids of outside bots that may start tasks."
    )
    timezone: values.TimeZone = Field(
        default="UTC", description="The zone of the times on cards, and of a budget's day."
    )
    limits: Limits = Limits()
    meetings: Meetings = Meetings()
    telegram: Telegram = Telegram()
    http: Http | None = Field(default=None, description="Without it, PassTo listens on no port.")
    speech: Speech | None = Field(default=None, description="Without it, voice notes are not listened to.")
    fetch: Fetch = Fetch()
    search: Search | None = Field(default=None, description="Gives web search to every model.")
    images: Images | None = Field(default=None, description="Lets agents generate pictures.")
    sandbox: Sandbox = Sandbox()
    repositories: dict[values.RepositoryName, Repository] = Field(
        default={}, description="Code to work on, by name."
    )
    mcp_servers: dict[values.ToolName, McpServer] = Field(default={}, description="Outside tools, by name.")
    models: dict[str, Model] = Field(description="The models that agents use, by a name of your choice.")
    agents: dict[values.AgentName, AgentSettings] = Field(description="The team, by name.")
    groups: dict[GroupId, Group] = Field(default={}, description="Settings for single groups, by chat id.")
    _library: Library = PrivateAttr(default_factory=Library)

    @field_validator("agents")
    @classmethod
    def _named(cls, agents: dict[str, AgentSettings], info: ValidationInfo) -> dict[str, AgentSettings]:
        return {
            name: agent.named(
                name, has_images=bool(info.data.get("images")), servers=info.data.get("mcp_servers", ())
            )
            for name, agent in agents.items()
        }

    @property
    def speech_dir(self) -> Path:
        return self.data_dir / "speech"

    @property
    def library(self) -> Library:
        return self._library

    def with_library(self, library: Library) -> Self:
        config = self.model_copy()
        config._library = library
        return config

    @property
    def runs_commands(self) -> bool:
        has_shell = any("shell" in agent.tools for agent in self.agents.values())
        return has_shell or any(each.setup or each.check for each in self.repositories.values())

    def has_providers_search(self, agent: str) -> bool:
        """Where `search` is set, web_search takes its place."""
        return "search" in self.agents[agent].tools and not self.search

    def skills_of(self, agent: str, offered: Container[str] = ("shell",)) -> dict[str, Skill]:
        """The shipped ones are of use only with a shell, which a meeting or a machine may not offer."""
        has_shell = "shell" in self.agents[agent].tools and "shell" in offered
        return {**(shipped_skills() if has_shell else {}), **self.library.skills.get(agent, {})}

    @property
    def router(self) -> str:
        return next(name for name, agent in self.agents.items() if agent.role is Role.ROUTER)
