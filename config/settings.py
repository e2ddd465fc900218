"""The config file's shape and defaults."""

from enum import StrEnum
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, JsonValue, SecretStr

from protocol.team import Gate, Language, Role, Voice
from protocol.units import DAY, MINUTE


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class GroupPolicy(StrEnum):
    OPEN = "open"
    ALLOWLIST = "allowlist"
    DISABLED = "disabled"


class Limits(Section):
    deadline: float = 15 * MINUTE
    task_budget: float = 1.00
    meeting_deadline: float = 60 * MINUTE
    meeting_budget: float = 5.00
    daily_budget: float = 20.00
    task_tokens: int = 500_000
    daily_tokens: int = 5_000_000
    auto_advance: int = 1
    reminder: float = DAY
    retention: float = 30 * DAY
    storage: int = 256_000_000
    request_length: int = 4000
    tasks_per_member: int = 10
    tasks_per_group: int = 50


class Telegram(Section):
    api_root: str = "https://api.telegram.org"
    group_messages_per_minute: int = 20
    proxy: SecretStr | None = None


class Price(Section):
    """Dollars per million tokens."""

    input: float
    output: float


class Model(Section):
    provider: Literal["anthropic", "openai"] = "anthropic"
    model: str
    api_key: SecretStr | None = None
    base_url: str | None = None
    price: Price | None = None
    fallback: str | None = None
    max_tokens: int = 8192
    timeout: float = 2 * MINUTE
    headers: dict[str, SecretStr] = {}
    extra_body: dict[str, JsonValue] = {}
    proxy: SecretStr | None = None


class AgentSettings(Section):
    role: Role = Role.SPECIALIST
    token: SecretStr | None = None
    model: str = "main"
    group_policy: GroupPolicy = GroupPolicy.ALLOWLIST
    groups: tuple[int, ...] = ()
    aliases: tuple[str, ...] = ()
    about: str = ""
    instructions: str = ""
    concurrency: int = 8


class Group(Section):
    voice: Voice = Voice.EACH
    gate: Gate = Gate.STRICT
    language: Language | Literal["auto"] = "auto"
    allow_from: tuple[int, ...] = ()
    auto_advance: int | None = None


class Config(Section):
    redis_url: SecretStr | None = None
    data_dir: Path = Path("../data")
    operators: tuple[int, ...] = ()
    trusted_bots: tuple[int, ...] = ()
    timezone: str = "UTC"
    limits: Limits = Limits()
    telegram: Telegram = Telegram()
    models: dict[str, Model]
    agents: dict[str, AgentSettings]
    groups: dict[int, Group] = {}

    @property
    def router(self) -> str:
        return next(name for name, agent in self.agents.items() if agent.role is Role.ROUTER)
