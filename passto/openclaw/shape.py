"""The part of openclaw.json that is understood. Any other key is kept aside, to be listed as left behind."""

from collections.abc import Iterator
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from config.loading.mistakes import Keys

Policy = Literal["open", "allowlist", "disabled"]
DmPolicy = Literal["pairing", "allowlist", "open", "disabled"]
Senders = list[str]
P = TypeVar("P", bound="Part")


class Part(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel, extra="allow", coerce_numbers_to_str=True, hide_input_in_errors=True
    )


class SecretRef(Part):
    source: str
    provider: str = "default"
    id: str


Secret = str | SecretRef


class SecretProvider(Part):
    source: str = ""
    path: str = ""
    mode: str = "json"


class Secrets(Part):
    providers: dict[str, SecretProvider] = {}


class Topic(Part):
    enabled: bool = True
    group_policy: Policy | None = None
    allow_from: Senders | None = None


class Group(Topic):
    topics: dict[str, Topic] = {}


class Direct(Group):
    dm_policy: DmPolicy | None = None


class Approvals(Part):
    approvers: Senders = []


class Account(Part):
    enabled: bool = True
    name: str = ""
    bot_token: Secret = ""
    token_file: str = ""
    api_root: str = ""
    proxy: str = ""
    dm_policy: DmPolicy = "pairing"
    direct: dict[str, Direct] = {}
    allow_from: Senders | None = None
    group_policy: Policy | None = None
    group_allow_from: Senders | None = None
    groups: dict[str, Group] = {}
    exec_approvals: Approvals = Approvals()


class Telegram(Account):
    accounts: dict[str, Account] = {}
    default_account: str = ""


class ChannelDefaults(Part):
    group_policy: Policy = "allowlist"


class Channels(Part):
    defaults: ChannelDefaults = ChannelDefaults()
    telegram: Telegram = Telegram(enabled=False)


class Peer(Part):
    kind: str
    id: str


class Match(Part):
    channel: str = ""
    account_id: str = ""
    peer: Peer | None = None


class Binding(Part):
    type: str = "route"
    agent_id: str
    match: Match


class ModelChoice(Part):
    primary: str = ""
    fallbacks: list[str] | None = None


class Identity(Part):
    name: str = ""


class GroupChat(Part):
    mention_patterns: list[str] = []


class Agent(Part):
    id: str = ""
    default: bool = False
    name: str = ""
    description: str = ""
    workspace: str = ""
    model: str | ModelChoice = ""
    skills: list[str] | None = None
    identity: Identity = Identity()
    group_chat: GroupChat = GroupChat()


class ModelAlias(Part):
    alias: str = ""


class AgentDefaults(Part):
    model: str | ModelChoice = ""
    models: dict[str, ModelAlias] = {}
    workspace: str = ""
    user_timezone: str = ""
    skills: list[str] | None = None


class Agents(Part):
    ownership: str = ""
    defaults: AgentDefaults = AgentDefaults()
    entries: dict[str, Agent] = {}
    listed: list[Agent] = Field(default=[], alias="list")


class Cost(Part):
    input: float = 0
    output: float = 0


class Model(Part):
    id: str
    cost: Cost = Cost()


class Provider(Part):
    api: str = ""
    base_url: str = ""
    api_key: Secret = ""
    headers: dict[str, Secret] = {}
    models: list[Model] = []


class Models(Part):
    providers: dict[str, Provider] = {}


class Commands(Part):
    owner_allow_from: Senders = []


class SkillEntry(Part):
    enabled: bool = True


class SkillFolders(Part):
    extra_dirs: list[str] = []


class Skills(Part):
    load: SkillFolders = SkillFolders()
    entries: dict[str, SkillEntry] = {}


class OpenClaw(Part):
    agents: Agents = Agents()
    bindings: list[Binding] = []
    channels: Channels = Channels()
    commands: Commands = Commands()
    models: Models = Models()
    secrets: Secrets = Secrets()
    skills: Skills = Skills()


def overlaid(base: P, top: Part) -> P:
    """OpenClaw's shallow merge: each key that `top` sets replaces the whole value."""
    keys = top.model_fields_set & type(top).model_fields.keys()
    return base.model_copy(update={key: getattr(top, key) for key in keys})


def unread(value: Any, keys: Keys = ()) -> Iterator[Keys]:
    if isinstance(value, Part):
        yield from ((*keys, key) for key in value.model_extra or {})
        for name, field in type(value).model_fields.items():
            yield from unread(getattr(value, name), (*keys, field.alias or name))
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from unread(inner, (*keys, key))
