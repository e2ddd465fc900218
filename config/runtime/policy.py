"""Who is admitted where, and on what terms."""

from collections.abc import Mapping

from config.runtime.settings import AgentSettings, Config, Group, GroupPolicy
from protocol.chat import Chat, Person
from protocol.spend import Spend
from protocol.team import Agent, Language, Team, Terms, Voice


def group(config: Config, chat: Chat) -> Group:
    if chat.is_private:
        return Group(voice=Voice.SINGLE)
    return next((config.groups[known] for known in chat.ids if known in config.groups), None) or Group()


def zone(config: Config, chat: Chat) -> str:
    """Of every time and date that the chat types or is shown. A budget's day is the top-level zone's."""
    return group(config, chat).timezone or config.timezone


def repositories(config: Config, chat: Chat) -> list[str]:
    return [name for name, each in config.repositories.items() if not set(chat.ids).isdisjoint(each.groups)]


def named_groups(config: Config) -> list[Chat]:
    listed = (group for agent in config.agents.values() for group in agent.groups)
    return [Chat(id=group) for group in dict.fromkeys([*listed, *config.groups])]


def posts(config: Config, agent: str, chat: Chat) -> bool:
    return agent == config.router or group(config, chat).voice is Voice.EACH


def refusal(config: Config, agent: str, chat: Chat, *, posting: bool) -> str | None:
    """Why the agent may not post, or think, in this chat. None where it may."""
    if agent not in config.agents:
        return f"{agent} is not in the config"
    if chat.is_private:
        return _private_refusal(config, agent, chat, posting)
    for name in (config.router, _governor(config, agent)):
        if not _admits(config.agents[name], chat):
            disabled = config.agents[name].group_policy is GroupPolicy.DISABLED
            return f"{name} is disabled" if disabled else f"the group is not on {name}'s allowlist"
    return f"{agent} has no token" if posting and not config.agents[agent].token else None


def closed(config: Config, account: str, chat: Chat) -> str | None:
    """Why nothing that this account hears in the chat is taken."""
    return refusal(config, account if chat.is_private else config.router, chat, posting=True)


def allows(config: Config, chat: Chat, person: Person) -> bool:
    if chat.is_private:
        return is_operator(config, person)
    if person.is_bot and not person.is_anonymous and person.id not in config.trusted_bots:
        return False
    members = group(config, chat).allow_from
    return not members or person.id in members


def is_operator(config: Config, person: Person) -> bool:
    return not person.is_anonymous and person.id in config.operators


def admit_line(config: Config, agent: str, chat_id: int) -> str:
    """What to change so that the agent works in that chat. Empty where nothing is in the way."""
    chat = Chat(id=chat_id)
    if agent not in config.agents:
        return f"under agents, add: {agent}"
    if chat.is_private and chat_id not in config.operators:
        return f"at the top level, set: operators: {[*config.operators, chat_id]}"
    if chat.is_private:
        refused = refusal(config, agent, chat, posting=agent == config.router)
        return f"under agents.{_governor(config, agent)}, set: group_policy: allowlist" if refused else ""
    edits = {name: _edits(config, name, chat) for name in (config.router, agent)}
    return "; ".join(
        f"under agents.{name}, set: {' and '.join(keys)}" for name, keys in edits.items() if keys
    )


def team(config: Config, usernames: Mapping[str, str]) -> Team:
    return Team(
        agents=tuple(
            Agent(
                name=name,
                role=agent.role,
                aliases=agent.aliases,
                username=usernames.get(name),
                about=agent.about,
            )
            for name, agent in config.agents.items()
        )
    )


def terms(config: Config, team: Team, chat: Chat, language: Language) -> Terms:
    """`language` is the request's, for a group that leaves its own on auto."""
    settings, limits = group(config, chat), config.limits
    return Terms(
        team=team,
        voice=settings.voice,
        gate=settings.gate,
        language=language if settings.language == "auto" else settings.language,
        timezone=zone(config, chat),
        auto_advance=limits.auto_advance if settings.auto_advance is None else settings.auto_advance,
        deadline=limits.deadline,
        reminder=limits.reminder,
        approval=limits.approval,
        tool_turns=limits.tool_turns,
        budget=Spend(dollars=limits.task_budget, tokens=limits.task_tokens),
    )


def daily_cap(config: Config) -> Spend:
    return Spend(dollars=config.limits.daily_budget, tokens=config.limits.daily_tokens)


def _governor(config: Config, agent: str) -> str:
    """The agent whose policy counts for this one."""
    return config.router if config.agents[agent].follows_router else agent


def _admits(agent: AgentSettings, chat: Chat) -> bool:
    if agent.group_policy is GroupPolicy.ALLOWLIST:
        return any(known in agent.groups for known in chat.ids)
    return agent.group_policy is GroupPolicy.OPEN


def _private_refusal(config: Config, agent: str, chat: Chat, posting: bool) -> str | None:
    if chat.id not in config.operators:
        return "private chats are for operators"
    if posting:
        return None if agent == config.router else "only the Router posts in a private chat"
    name = _governor(config, agent)
    return f"{name} is disabled" if config.agents[name].group_policy is GroupPolicy.DISABLED else None


def _edits(config: Config, name: str, chat: Chat) -> list[str]:
    agent, edits = config.agents[name], []
    if not agent.token and group(config, chat).voice is Voice.EACH:
        edits.append(f"token: ${{{name.upper()}_TOKEN}}")
    elif agent.follows_router:
        return []
    if agent.group_policy is GroupPolicy.DISABLED:
        edits.append("group_policy: allowlist")
    if agent.group_policy is not GroupPolicy.OPEN and chat.id not in agent.groups:
        edits.append(f"groups: {[*agent.groups, chat.id]}")
    return edits
