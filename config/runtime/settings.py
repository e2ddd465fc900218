"""The config file's shape and defaults. What must hold between sections is in config/loading/checks.py."""

from collections.abc import Container, Mapping
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, JsonValue, PrivateAttr, ValidationInfo, field_validator

from config.runtime import values
from config.runtime.skills import Skill, shipped_skills
from config.runtime.values import Allowance, Count, Dollars, Duration, GroupId, Listed, UserId, one_of
from config.runtime.wording import languages
from protocol.meetings.policy import Policy
from protocol.meetings.seats import Seat
from protocol.record import Record
from protocol.schedules.schedule import Import
from protocol.team import Gate, Language, Role, Voice
from protocol.units import DAY, MINUTE

OWN_TOOLS = ("files", "shell", "fetch", "search", "images", "history", "schedules")
YIELDING = ("history", "schedules")  # an entry of mcp_servers may have had the name first, and keeps it
_DEFAULT_TOOLS = {
    Role.BRAIN: ("files", "fetch", "history", "schedules"),
    Role.BUILDER: ("files", "fetch", "shell", "history"),
}
_FOR_IMAGES = {Role.BUILDER: ("images",), Role.RENDERER: ("files", "shell", "images")}  # where images is set


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)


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


class Telegram(Section):
    api_root: values.WebUrl = Field(default="https://api.telegram.org", description="The Bot API server.")
    group_messages_per_minute: Count = Field(default=20, description="The pace of one bot in one group.")
    proxy: values.ProxyUrl | None = Field(default=None, description="Replaces HTTPS_PROXY and ALL_PROXY.")


class Http(Section):
    listen: values.HostAndPort = Field(default="127.0.0.1:8480", description="The host and port to serve on.")


class Fetch(Section):
    allow: Annotated[tuple[values.HostOrRange, ...], Listed] = Field(
        default=(), description="Hosts and ranges that may be fetched although they are not public."
    )
    timeout: Duration = Field(default=30, description="For one page, with its redirects.")
    size: values.Size = Field(default=10_000_000, description="The largest page, unpacked.")


class Search(Section):
    provider: Annotated[Literal["searxng", "brave"], one_of("searxng", "brave")] = Field(
        description="The service behind web_search."
    )
    url: values.WebUrl | None = Field(default=None, description="Its address. Needed for SearXNG.")
    api_key: values.Key | None = Field(default=None, description="Needed for Brave.")
    price: values.Rate | None = Field(default=None, description="Dollars for one search. Known for Brave.")
    timeout: Duration = Field(default=30, description="For one search.")


class Images(Section):
    model: str = Field(description="The image model's id at its provider.")
    price: values.Rate = Field(description="Dollars for one picture.")
    base_url: values.WebUrl = Field(
        default="https://api.openai.com/v1", description="An endpoint with /images/generations."
    )
    api_key: values.Key | None = Field(default=None, description="Needed unless base_url is set.")
    extra_body: dict[str, JsonValue] = Field(default={}, description="Added to each request's JSON.")
    timeout: Duration = Field(default=3 * MINUTE, description="For one picture.")


class Sandbox(Section):
    timeout: Duration = Field(default=2 * MINUTE, description="For one command.")
    memory: values.Size = Field(default=1_000_000_000, description="For one command and its children.")
    processes: Count = Field(default=128, description="Processes and threads of one command.")
    disk: values.Size = Field(default=200_000_000, description="For each folder that a command can write in.")
    packages: values.Packages = Field(default=(), description="More of conda-forge's, such as ffmpeg.")


class Repository(Section):
    url: values.GitUrl = Field(description="Its address over HTTPS, or a path.")
    groups: Annotated[tuple[GroupId, ...], Listed] = Field(description="The chat ids that may use it.")
    token: values.Key | None = Field(default=None, description="May read it, push, and open pull requests.")
    forge: Annotated[Literal["github", "gitea"], one_of("github", "gitea")] | None = Field(
        default=None, description="Opens the pull request. Without it, only a branch is pushed."
    )
    branch: values.Branch | None = Field(
        default=None, description="The base branch. Defaults to its own default."
    )
    setup: values.Script | None = Field(
        default=None, description="Installs its dependencies, with the network."
    )
    check: values.Script | None = Field(default=None, description="Runs before a change and after it.")
    timeout: Duration = Field(default=10 * MINUTE, description="For setup, and for check.")

    @property
    def is_local(self) -> bool:
        return "://" not in self.url


class McpServer(Section):
    command: values.Command = Field(default=(), description="Starts a server that speaks over stdio.")
    cwd: values.FilePath = Field(default=Path(), description="Where the command starts.")
    env: dict[values.VariableName, values.VariableValue] = Field(
        default={}, description="The command's variables."
    )
    url: values.ServerUrl | None = Field(default=None, description="A server that speaks over HTTP.")
    headers: dict[values.HeaderName, values.HeaderValue] = Field(
        default={}, description="Sent with each request."
    )
    read: Annotated[tuple[str, ...], Listed] = Field(
        default=(), description="Its tools that need no approval."
    )
    timeout: Duration = Field(default=MINUTE, description="For its start, and for one call.")


class Rates(Section):
    """Dollars per million tokens."""

    input: values.Rate
    output: values.Rate
    cache_read: values.Rate | None = Field(default=None, description="For input that the cache held.")
    cache_write: values.Rate | None = Field(default=None, description="For input that is put in the cache.")


class Price(Rates):
    """Dollars per million tokens."""

    above: dict[Count, Rates] = Field(
        default={}, description="The rates for a whole request whose prompt has more than so many tokens."
    )

    def for_prompt(self, tokens: int) -> Rates:
        passed = [threshold for threshold in self.above if tokens > threshold]
        return self.above[max(passed)] if passed else self


class Model(Section):
    provider: Annotated[Literal["anthropic", "openai"], one_of("anthropic", "openai")] = Field(
        default="anthropic", description="The API that the endpoint speaks."
    )
    api: Annotated[Literal["auto", "chat", "responses"], one_of("auto", "chat", "responses")] = Field(
        default="auto", description="With provider openai: chat completions, or the Responses API."
    )
    model: str = Field(description="The model's id at its provider, such as claude-sonnet-5-6.")
    api_key: values.Key | None = Field(default=None, description="Needed unless base_url is set.")
    base_url: values.WebUrl | None = Field(
        default=None, description="An endpoint other than the provider's own."
    )
    price: Price | None = Field(
        default=None, description="Dollars per million tokens. Known for Claude models."
    )
    fallback: str | None = Field(default=None, description="The entry of models to use when this one fails.")
    max_tokens: Count | None = Field(
        default=None, description="The longest answer with its reasoning, in tokens. Defaults by model."
    )
    timeout: Duration = Field(default=2 * MINUTE, description="The longest silence from the model.")
    headers: dict[values.HeaderName, values.HeaderValue] = Field(
        default={}, description="Sent with each request."
    )
    extra_body: dict[str, JsonValue] = Field(default={}, description="Added to each request's JSON.")
    proxy: values.ProxyUrl | None = Field(default=None, description="Replaces HTTPS_PROXY and ALL_PROXY.")


class Speech(Section):
    provider: Annotated[Literal["openai", "local"], one_of("openai", "local")] = Field(
        default="openai", description="An OpenAI-compatible endpoint, or faster-whisper on this machine."
    )
    model: str = Field(
        default="", description="Its id. With provider local, a name such as small, or a folder."
    )
    api_key: values.Key | None = Field(default=None, description="Needed for OpenAI's own endpoint.")
    base_url: values.WebUrl | None = Field(default=None, description="An endpoint other than OpenAI's own.")
    proxy: values.ProxyUrl | None = Field(default=None, description="Replaces HTTPS_PROXY and ALL_PROXY.")
    price: values.Rate = Field(default=0.0045, description="Dollars for a minute at the endpoint.")
    language: values.LanguageCode | None = Field(
        default=None, description="The one language that is spoken. Without it, the model tells."
    )
    longest: Duration = Field(default=5 * MINUTE, description="The longest recording that is listened to.")
    timeout: Duration = Field(default=5 * MINUTE, description="How long a message waits for its words.")

    @property
    def is_local(self) -> bool:
        return self.provider == "local"

    @property
    def endpoint(self) -> Model:
        shared = ("model", "api_key", "base_url", "proxy", "timeout")
        return Model(provider="openai", **{key: getattr(self, key) for key in shared})


def chain_of(models: Mapping[str, Model], first: str) -> list[str]:
    """The model and its fallbacks, each once."""
    names: list[str] = []
    name: str | None = first
    while name is not None and name in models and name not in names:
        names.append(name)
        name = models[name].fallback
    return names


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
