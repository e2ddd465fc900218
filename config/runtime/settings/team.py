"""Agents, groups, and the bounds of their work."""

from collections.abc import Container
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from pydantic import Field, PrivateAttr

from config.runtime import values
from config.runtime.settings.section import Section
from config.runtime.values import Allowance, Count, Dollars, Duration, GroupId, Listed, UserId, one_of
from config.runtime.wording import languages
from protocol.team import Gate, Language, Role, Voice
from protocol.units import DAY, MINUTE

OWN_TOOLS = ("files", "shell", "fetch", "search", "images", "history", "schedules")
YIELDING = ("history", "schedules")  # an entry of mcp_servers may have had the name first, and keeps it
_DEFAULT_TOOLS = {
    Role.BRAIN: ("files", "fetch", "history", "schedules"),
    Role.BUILDER: ("files", "fetch", "shell", "history"),
}
_FOR_IMAGES = {Role.BUILDER: ("images",), Role.RENDERER: ("files", "shell", "images")}  # where images is set


class GroupPolicy(StrEnum):
    OPEN = "open"
    ALLOWLIST = "allowlist"
    DISABLED = "disabled"


class Limits(Section):
    deadline: Duration = Field(default=15 * MINUTE, description="How long a task may work.")
    task_budget: Dollars = Field(default=1.00, description="Dollars for one task.")
    meeting_deadline: Duration = Field(default=60 * MINUTE, description="How long a meeting may work.")
    meeting_budget: Dollars = Field(default=5.00, description="Dollars for one meeting.")
    daily_budget: Dollars = Field(default=20.00, description="Dollars for one group in a day.")
    task_tokens: Count = Field(default=500_000, description="Tokens for one task, on models with no price.")
    daily_tokens: Count = Field(
        default=5_000_000, description="Tokens for one group in a day, on the same models."
    )
    auto_advance: Allowance = Field(
        default=1, description="Dispatches that the Router may make without a person."
    )
    reminder: Duration = Field(default=DAY, description="When a requester is reminded that a task waits.")
    approval: Duration = Field(default=DAY, description="When an approval card expires.")
    tool_turns: Count = Field(default=24, description="Turns with tool calls in one dispatch.")
    retention: Duration = Field(default=30 * DAY, description="How long a finished task is kept.")
    storage: values.Size = Field(
        default=256_000_000, description="The total of files and large results kept."
    )
    request_length: Count = Field(default=50_000, description="Characters in a request.")
    tasks_per_member: Count = Field(
        default=10, description="One member's tasks queued or running in one group."
    )
    tasks_per_group: Count = Field(default=50, description="Tasks queued or running in one group.")
    schedules: Count = Field(default=100, description="Reminders and schedules in one group.")
    schedule_interval: Duration = Field(default=15 * MINUTE, description="The least between two runs of one.")


class AgentSettings(Section):
    role: Annotated[Role, one_of(*Role)] = Field(
        default=Role.SPECIALIST, description="What it does. Defaults to its name, where that is a role."
    )
    token: values.Token | None = Field(default=None, description="Its bot's token, from @BotFather.")
    model: str = Field(
        default="main", description="An entry of models. Defaults to the only one, else to main."
    )
    group_policy: Annotated[GroupPolicy, one_of(*GroupPolicy)] = Field(
        default=GroupPolicy.ALLOWLIST, description="Where it works: in any group, in its groups, or in none."
    )
    groups: Annotated[tuple[GroupId, ...], Listed] = Field(
        default=(), description="The chat ids of its allowlist."
    )
    aliases: Annotated[tuple[values.Alias, ...], Listed] = Field(default=(), description="Its other names.")
    about: str = Field(default="", description="Tells the other agents when to pass work to it.")
    instructions: str = Field(
        default="", description="A specialist's prompt, or an addition to a shipped role's."
    )
    instructions_file: values.FilePath | None = Field(
        default=None, description="A file to read the instructions from."
    )
    tools: Annotated[tuple[values.ToolName, ...], Listed] = Field(
        default=(), description="Our own tools and entries of mcp_servers. Defaults by role."
    )
    skills: values.Paths = Field(default=(), description="Folders that hold skills, or one skill each.")
    concurrency: int = Field(default=8, ge=1, le=256, description="Model calls that it makes at once.")
    _lists_tools: bool = PrivateAttr(default=False)

    def named(self, name: str, *, has_images: bool, servers: Container[str] = ()) -> "AgentSettings":
        """With the role that its name implies, and the tools that its role implies."""
        given = self.model_fields_set
        role = Role(name) if "role" not in given and name in tuple(Role) else self.role
        usual = (*_DEFAULT_TOOLS.get(role, ()), *(_FOR_IMAGES.get(role, ()) if has_images else ()))
        tools = self.tools if "tools" in given else [tool for tool in usual if tool not in servers]
        named = self.model_copy(update={"role": role, "tools": tuple(dict.fromkeys(tools))})
        named._lists_tools = "tools" in given
        return named

    @property
    def seat_tools(self) -> tuple[str, ...]:
        """Of the seats that speak through it."""
        return self.tools if self._lists_tools else (*self.tools, "history")

    @property
    def bot_id(self) -> int | None:
        """A token begins with it."""
        return int(self.token.get_secret_value().partition(":")[0]) if self.token else None

    @property
    def follows_router(self) -> bool:
        """With no bot and no admission of its own, it works wherever the Router does."""
        return self.token is None and not {"group_policy", "groups"} & self.model_fields_set


class Group(Section):
    voice: Annotated[Voice, one_of(*Voice)] = Field(
        default=Voice.EACH, description="Whether each agent posts, or only the Router."
    )
    gate: Annotated[Gate, one_of(*Gate)] = Field(
        default=Gate.STRICT, description="Whether a request to Builder goes to Brain first."
    )
    language: Annotated[Language, one_of("auto", *languages())] = Field(
        default="auto",
        json_schema_extra={"enum": ["auto", *languages()]},
        description="The language of headings and notices. auto follows the request.",
    )
    allow_from: Annotated[tuple[UserId, ...], Listed] = Field(
        default=(), description="The user ids that may ask. Empty means every member."
    )
    context: values.Switch = Field(
        default=True, description="Whether recent talk is kept and shown to agents."
    )
    auto_advance: Allowance | None = Field(default=None, description="Replaces limits.auto_advance here.")
    policies: values.Paths = Field(default=(), description="The files whose clauses a meeting's CRO cites.")
    industry: str = Field(default="", description="Picks a council's seats, and the rules that apply.")
    timezone: values.TimeZone | None = Field(
        default=None, description="Replaces timezone here, except for a budget's day."
    )


class Meetings(Section):
    seats_dir: values.FilePath = Field(
        default=Path("passto-seats"), description="The folder of your own seat files."
    )
    hearing_above: values.Amount = Field(
        default=10_000, description="A larger stake goes straight to a hearing."
    )
    explore_rounds: int = Field(
        default=5, ge=1, le=10, description="Rounds after which the chair must sum up."
    )
    profit_above: values.Percent = Field(default=20, description="The profit that a review must beat.")
    risk_at_most: int = Field(default=2, ge=1, le=5, description="The highest risk that a review approves.")
    vetoes: int = Field(default=2, ge=1, le=3, description="Vetoes that send a review to a hearing.")
    reviews: int = Field(default=3, ge=1, le=10, description="Reviews after which it goes to a hearing.")
    debate_score: int = Field(default=90, ge=1, le=100, description="The score that ends a debate.")
    debate_rounds: int = Field(default=3, ge=1, le=10, description="The most rounds of a debate.")
    document_length: int = Field(
        default=20_000, ge=100, le=100_000, description="Characters in its document."
    )
    review_after: Duration = Field(default=14 * DAY, description="When a decision is due for review.")
