"""Who works in a group, and on what terms."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import chain

from protocol.record import Fixed, Record
from protocol.spend import Spend
from protocol.units import DAY


class Role(StrEnum):
    ROUTER = "router"
    BRAIN = "brain"
    BUILDER = "builder"
    RENDERER = "renderer"
    SPECIALIST = "specialist"  # has no gate, and opens none


class Voice(StrEnum):
    EACH = "each"
    SINGLE = "single"


class Gate(StrEnum):
    STRICT = "strict"
    DIRECT = "direct"


Language = Fixed  # the name of its folder of locale files
ENGLISH = "en"


class Agent(Record):
    name: Fixed  # its key in the config, in lower case
    role: Role
    aliases: tuple[Fixed, ...] = ()
    username: Fixed | None = None  # of its bot, without the @
    about: Fixed = ""  # tells the other agents when to pass to it

    @property
    def label(self) -> str:
        return self.name[:1].upper() + self.name[1:]

    @property
    def names(self) -> tuple[str, ...]:
        """All that it answers to, in lower case."""
        return tuple(name.lower() for name in (self.name, *self.aliases, self.username) if name)


class Team(Record):
    """Has one Router and at least one Brain."""

    agents: tuple[Agent, ...]

    @property
    def router(self) -> Agent:
        return next(iter(self.having(Role.ROUTER)))

    @property
    def brain(self) -> Agent:
        return next(iter(self.having(Role.BRAIN)))

    @property
    def workers(self) -> tuple[Agent, ...]:
        return tuple(agent for agent in self.agents if agent.role is not Role.ROUTER)

    def having(self, role: Role) -> Iterable[Agent]:
        return (agent for agent in self.agents if agent.role is role)

    def find(self, name: str) -> Agent | None:
        name = name.strip().lstrip("@").lower()
        return next((agent for agent in self.agents if name in agent.names), None)

    def successor_of(self, former: Agent) -> Agent:
        """The worker with its name, else with its bot, else with its role, else Brain."""
        by_name = (agent for agent in self.workers if agent.name == former.name)
        by_bot = (agent for agent in self.workers if agent.username and agent.username == former.username)
        return next(chain(by_name, by_bot, self.having(former.role)), self.brain)


class Terms(Record):
    """The settings that shape a task. They are journaled with it, so a reload cannot change its path."""

    team: Team
    voice: Voice
    gate: Gate
    language: Language
    timezone: Fixed
    auto_advance: int
    deadline: float  # seconds
    reminder: float  # seconds
    budget: Spend
    approval: float = DAY  # seconds until an approval card expires
    tool_turns: int = 24
