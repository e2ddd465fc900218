"""The policy against the groups: can the whole team work wherever the Router does?"""

from collections.abc import Iterator

from config.loading import checks
from config.runtime import policy
from config.runtime.settings import Config, GroupPolicy
from passto.doctor.findings import Finding, Level
from protocol.chat import Chat
from protocol.team import Role


def admitted_groups(config: Config) -> list[Chat]:
    """Telegram does not tell a bot its groups, so only those that the config names can be checked."""
    return [chat for chat in policy.named_groups(config) if not _refusal(config, config.router, chat)]


def check_policy(config: Config) -> Iterator[Finding]:
    admitted = admitted_groups(config)
    if not admitted and config.agents[config.router].group_policy is not GroupPolicy.OPEN:
        fix = f"Under agents.{config.router}, set group_policy: allowlist, and list your group in groups."
        level = Level.WARN if config.operators else Level.FAIL  # operators still have their private chat
        yield Finding(level, "policy", "The Router is admitted to no group.", fix)
    for chat in policy.named_groups(config):
        if chat in admitted:
            yield from _team_in(config, chat)
        elif chat.id not in config.groups:  # which the config's own warnings cover
            text = f"Group {chat.id} is on a worker's list, but the Router is not admitted there."
            yield Finding(Level.WARN, "policy", text, _fix(config, config.router, chat))
    for warning in checks.warnings(config):
        yield Finding(Level.WARN, "config", warning)


def _team_in(config: Config, chat: Chat) -> Iterator[Finding]:
    refused = {name: why for name in config.agents if (why := _refusal(config, name, chat))}
    if not refused:
        yield Finding(Level.OK, "policy", f"The whole team is admitted to group {chat.id}.")
    for name, why in refused.items():
        agent = config.agents[name]
        wanted = agent.role is Role.BUILDER and agent.group_policy is not GroupPolicy.DISABLED
        level = Level.FAIL if wanted or agent.role is Role.BRAIN else Level.WARN
        text = f"{name} cannot work in group {chat.id}: {why}."
        yield Finding(level, "policy", text, _fix(config, name, chat))


def _refusal(config: Config, agent: str, chat: Chat) -> str | None:
    return policy.refusal(config, agent, chat, posting=policy.posts(config, agent, chat))


def _fix(config: Config, agent: str, chat: Chat) -> str:
    return f"In the config, {policy.admit_line(config, agent, chat.id)}"
