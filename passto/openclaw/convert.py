"""From what openclaw.json says to a draft of PassTo's files."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from config.loading.mistakes import ConfigError, dotted, masked
from config.loading.sources import MAX_KB
from config.runtime.values import either
from passto.openclaw import accounts, admission, roles
from passto.openclaw.accounts import Bot
from passto.openclaw.draft import Draft
from passto.openclaw.jobs import carry_jobs
from passto.openclaw.models import Models
from passto.openclaw.shape import Agent, unread
from passto.openclaw.skills import Skills
from passto.openclaw.source import Source
from passto.setup.texts import Variable
from protocol.team import Role, Voice

_INSTRUCTIONS = ("IDENTITY.md", "SOUL.md", "AGENTS.md")
_NOTES = {
    "MEMORY.md": "PassTo keeps rules that an operator confirms. Teach those that matter with /learn.",
    "memory": "PassTo keeps its own history of tasks.",
    "USER.md": "put what every task needs in the agent's instructions.",
    "HEARTBEAT.md": "no agent wakes by itself. Set up recurring work with /schedule.",
}
_TOKEN = re.compile("([0-9]{1,20}):[A-Za-z0-9_-]+")


def convert(source: Source, picks: Mapping[Role, str]) -> Draft:
    bots = list(accounts.bots(source))
    if not bots:
        raise ConfigError("The file has no enabled account under channels.telegram. Use `passto init`.")
    _refuse_shared_tokens(bots)
    team, reasons = roles.cast(bots, picks)
    admitted, aliases = admission.admit(team), roles.aliases(team)
    draft = Draft(admission=admitted.notes)
    models, skills, router = Models(source, draft), Skills(source, draft), team[Role.ROUTER]

    agents: dict[str, dict[str, object]] = {}
    for name, bot in team.items():
        draft.roles.append(
            f"{name}: account {masked(bot.id)}, agent {masked(bot.agent.id)} ({reasons[name]})"
        )
        agents[name] = {
            "token": _token(name, bot, draft, stand_in=f"{len(agents)}:missing"),
            "group_policy": "open" if name in admitted.open else "allowlist",
            "groups": None if name in admitted.open else admitted.groups[name],
            "aliases": aliases[name] or None,
        }
        if name != Role.ROUTER:
            agents[name] |= _mind(name, bot.agent, source, models, skills, draft)
    if is_single := Role.BRAIN not in team:
        for name in (Role.BRAIN.value, Role.BUILDER.value):
            if name not in team:
                agents[name] = _mind(name, router.agent, source, models, skills, draft)
        draft.roles.append(
            "Brain has no account, so the Router speaks for it: each group needs voice: single."
        )
    else:
        draft.left_behind.append(
            f"The instructions and skills of {masked(router.agent.id)}: code runs the Router."
        )
    agents[Role.ROUTER]["model"] = (
        models.name_for(router.agent) if models.has_one(router.agent) else agents[Role.BRAIN]["model"]
    )

    groups = {
        chat: {
            "voice": Voice.SINGLE if is_single else None,
            "allow_from": sorted(members) if members else None,
        }
        for chat, members in admitted.members.items()
        if members or is_single
    }
    operators, zone = _operators(source, team, draft), source.config.agents.defaults.user_timezone or "UTC"
    settings = {
        "operators": operators,
        "timezone": zone,
        "telegram": _telegram(router, draft),
        "models": models.entries,
        "agents": agents,
        "groups": groups,
    }
    draft.settings = {key: value for key, value in settings.items() if value != {}}
    draft.left_behind += _left_behind(source, team)
    chats, is_open = {*admitted.groups[Role.ROUTER], *operators}, Role.ROUTER in admitted.open
    workers = {bot.agent.id: name for name, bot in team.items() if name != Role.ROUTER}
    carry_jobs(source.folder, draft, zone, workers, lambda chat: chat in chats or (is_open and chat < 0))
    return draft


def _refuse_shared_tokens(bots: list[Bot]) -> None:
    owners: dict[str, Bot] = {}
    for bot in bots:
        if (found := _TOKEN.fullmatch(bot.token)) and (first := owners.setdefault(found[1], bot)) is not bot:
            raise ConfigError(
                f"The accounts {masked(first.id)} and {masked(bot.id)} end up with one bot's token. "
                "Give each a botToken of its own, or set enabled: false on one."
            )


def _token(name: str, bot: Bot, draft: Draft, stand_in: str) -> Variable:
    token = bot.token if _TOKEN.fullmatch(bot.token) else ""
    return draft.secret(f"{name}_TOKEN", token, f"the bot token of the account {masked(bot.id)}", stand_in)


def _mind(
    name: str, agent: Agent, source: Source, models: Models, skills: Skills, draft: Draft
) -> dict[str, object]:
    settings: dict[str, object] = {"model": models.name_for(agent), "about": agent.description or None}
    workspace = _workspace(agent, source)
    settings["skills"] = skills.carry(name, agent, workspace) or None
    text = "\n\n".join(filter(None, (source.text(workspace / each) for each in _INSTRUCTIONS)))
    if text and len(text.encode()) < MAX_KB * 1024:
        draft.files[f"instructions/{name}.md"] = text + "\n"
        return settings | {"instructions_file": f"instructions/{name}.md"}
    wanted = f"{either(_INSTRUCTIONS)} that can be read, within {MAX_KB} KB"
    draft.left_behind.append(f"The instructions of {masked(agent.id)}: {workspace} has no {wanted}.")
    is_specialist = name not in tuple(Role) or name == Role.SPECIALIST
    return settings | {"instructions": f"You are {agent.name or name}." if is_specialist else None}


def _workspace(agent: Agent, source: Source) -> Path:
    shared = source.config.agents.defaults.workspace
    if agent.workspace:
        return source.path(agent.workspace)
    if agent.id == accounts.default_agent(source.config) and source.config.agents.ownership != "explicit":
        return source.path(shared or "workspace")
    return source.path(f"{shared}/{agent.id}" if shared else f"workspace-{agent.id}")


def _operators(source: Source, team: Mapping[str, Bot], draft: Draft) -> list[int]:
    admitted, others = admission.operators(source.config, team)
    if others:
        draft.admission.append(
            f"Not every bot admitted {others} in a private chat, where an operator reaches the whole team. "
            "Add them to operators if they should."
        )
    return admitted


def _telegram(router: Bot, draft: Draft) -> dict[str, object]:
    settings: dict[str, object] = {}
    if root := router.account.api_root:
        settings["api_root"] = draft.url("TELEGRAM_API_ROOT", re.sub(r"/bot\d+:.*", "", root))
    if proxy := router.account.proxy:
        settings["proxy"] = draft.url("TELEGRAM_PROXY", proxy)
    return settings


def _left_behind(source: Source, team: Mapping[str, Bot]) -> Iterator[str]:
    config, router = source.config, team[Role.ROUTER].account
    for name, account in config.channels.telegram.accounts.items():
        if not account.enabled:
            yield f"The account {masked(name)}: it is disabled."
    carried = {bot.agent.id for bot in team.values()}
    for name in accounts.agents(config):
        if name not in carried:
            yield f"The agent {masked(name)}: it is no Telegram account's own agent."
    for bot in team.values():
        notes = {_workspace(bot.agent, source) / note: why for note, why in _NOTES.items()}
        yield from (f"{path}: {why}" for path, why in notes.items() if os.path.lexists(path))
        name = masked(bot.id)
        for chat, agent in bot.group_routes.items():
            if agent != bot.agent.id:
                where = "its other groups" if chat == "*" else masked(chat)
                yield f"{name} as {masked(agent)} in {where}: a bot has one agent, so it stays out there."
        if (bot.account.api_root, bot.account.proxy) != (router.api_root, router.proxy):
            yield f"The apiRoot and proxy of {name}: every bot uses the Router's."
    for name in sorted(source.unset):
        yield f"The variable {masked(name)}: it is not set here. Set it and import again if it matters."
    yield from map(dotted, unread(config))
