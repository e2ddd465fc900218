"""Which account plays which role, and under which names."""

import re
from collections.abc import Container, Iterator, Mapping
from itertools import count

from config.loading.mistakes import ConfigError, masked
from config.runtime.values import either
from passto.openclaw.accounts import Bot
from protocol.team import Role

_WORDS = {
    Role.ROUTER: ("router", "dispatcher", "coordinator", "orchestrator"),
    Role.BRAIN: ("brain", "planner", "architect", "strategist"),
    Role.BUILDER: ("builder", "coder", "developer", "engineer"),
}


def cast(bots: list[Bot], picks: Mapping[Role, str]) -> tuple[dict[str, Bot], dict[str, str]]:
    """The bots by their new names, in the order of the roles, and the reason for each one's role."""
    free = {bot.id: bot for bot in bots}
    team: dict[str, Bot] = {}
    reasons: dict[str, str] = {}

    def give(role: Role, account: str | None, reason: str) -> None:
        if account is not None and role not in team:
            team[role.value], reasons[role.value] = free.pop(account), reason

    for role, pick in picks.items():
        if pick.lower() not in free:
            fix = f"Use {either(map(masked, free))}." if free else "Leave it out."
            raise ConfigError(
                f'--{role} is "{masked(pick)}", which is no enabled account without a role. {fix}'
            )
        give(role, pick.lower(), f"chosen with --{role}")
    for role, words in _WORDS.items():
        give(role, _called(words, free), "by its name")
    give(Role.ROUTER, next((bot.id for bot in free.values() if bot.is_default), None), "the default account")
    for role in _WORDS:
        give(role, next(iter(free), None), f"a guess from the file's order: --{role} picks another")
    if Role.ROUTER not in team:
        raise ConfigError("No account is left to be the Router. Pick one with --router.")
    team = {role.value: team[role] for role in _WORDS if role in team}
    for bot in free.values():
        stem = re.sub("^(?![a-z])", "agent_", re.sub("[^a-z0-9]", "_", bot.id))[:28]
        name = unused(stem, {*team, *_WORDS})
        team[name], reasons[name] = bot, "a specialist"
    return team, reasons


def aliases(team: Mapping[str, Bot]) -> dict[str, list[str]]:
    """The old names that are one word and are still free. An account's id has the first claim."""
    found: dict[str, list[str]] = {name: [] for name in team}
    taken = {*team, *_WORDS}
    claims = [(name, bot.id) for name, bot in team.items()]
    claims += [(name, old) for name, bot in team.items() for old in _names(bot)]
    for name, old in claims:
        alias = re.sub("[ -]", "_", old.strip().removeprefix("@"))
        if re.fullmatch(r"\w{1,32}", alias) and alias.lower() not in {*taken, "default"}:
            taken.add(alias.lower())
            found[name].append(alias)
    return found


def unused(stem: str, taken: Container[str]) -> str:
    return stem if stem not in taken else next(f"{stem}_{n}" for n in count(2) if f"{stem}_{n}" not in taken)


def _called(words: tuple[str, ...], bots: Mapping[str, Bot]) -> str | None:
    """Unbound accounts all share the default agent's names, so an account's own id counts first."""
    names = [(bot.id, bot.id) for bot in bots.values()]
    names += [(bot.id, name) for bot in bots.values() for name in _names(bot)]
    return next((bot for bot, name in names if set(words) & set(re.findall("[a-z]+", name.lower()))), None)


def _names(bot: Bot) -> Iterator[str]:
    agent = bot.agent
    yield from (agent.id, agent.name, agent.identity.name, bot.account.name)
    yield from (re.sub(r"\\b|^\^|\$$|@\??", "", pattern) for pattern in agent.group_chat.mention_patterns)
