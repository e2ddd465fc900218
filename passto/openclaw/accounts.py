"""OpenClaw's Telegram accounts, each with the settings and the agent that it ends up with."""

from collections.abc import Iterator
from dataclasses import dataclass

from passto.openclaw.shape import Account, Agent, Binding, OpenClaw, Telegram, overlaid
from passto.openclaw.source import Source


@dataclass(frozen=True)
class Bot:
    id: str
    account: Account
    token: str
    agent: Agent
    is_default: bool
    inherits_groups: bool
    group_routes: dict[str, str]  # the id of the agent that answers, by chat id or *
    private_routes: dict[str, str]

    def answers(self, chat: str, *, private: bool = False) -> bool:
        """Whether its own agent did. Where another one answered, nobody could reach this one."""
        routes = self.private_routes if private else self.group_routes
        return routes.get(chat, routes.get("*")) == self.agent.id


def bots(source: Source) -> Iterator[Bot]:
    """The enabled accounts, in the file's order."""
    config = source.config
    root, team = config.channels.telegram, agents(config)
    accounts = _accounts(root)
    default = next(each for each in (_id(root.default_account), "default", min(accounts)) if each in accounts)
    for name, own in accounts.items():
        if not (root.enabled and own.enabled):
            continue
        bindings = _bindings(config, name, name == default)
        general = [_id(each.agent_id) for each in bindings if each.match.peer is None]
        groups, private = _routes(bindings, "group", "channel"), _routes(bindings, "direct", "dm")
        chosen = next(iter([*general, *groups.values(), default_agent(config)]))
        if len(team) == 1 or config.agents.ownership != "explicit":
            general.append(default_agent(config))
        elsewhere = {"*": general[0]} if general else {}
        yield Bot(
            id=name,
            account=_merged(config, own),
            token=_token(source, own, name == default),
            agent=team.get(chosen, Agent(id=chosen)),
            is_default=name == default,
            group_routes=elsewhere | groups,
            private_routes=elsewhere | private,
            inherits_groups=len(accounts) > 1 and bool(root.groups) and "groups" not in own.model_fields_set,
        )


def agents(config: OpenClaw) -> dict[str, Agent]:
    named = config.agents.entries or {agent.id: agent for agent in config.agents.listed} or {"main": Agent()}
    return {_id(name): agent.model_copy(update={"id": _id(name)}) for name, agent in named.items()}


def default_agent(config: OpenClaw) -> str:
    return max(agents(config).values(), key=lambda agent: agent.default).id


def _id(written: str) -> str:
    return written.strip().lower()


def _accounts(root: Telegram) -> dict[str, Account]:
    """A token at the root that no account falls back to is an account too."""
    named = {_id(name): account for name, account in root.accounts.items()}
    if not named or (_has_token(root) and all(map(_has_token, named.values()))):
        named.setdefault("default", Account())
    return named


def _has_token(account: Account) -> bool:
    return bool(account.token_file or account.bot_token)


def _token(source: Source, own: Account, is_default: bool) -> str:
    """The first place that is set counts, even if it gives nothing."""
    for account in (own, source.config.channels.telegram):
        if account.token_file:
            return source.text(source.path(account.token_file))
        if account.bot_token:
            return source.secret(account.bot_token)
    return source.variables.get("TELEGRAM_BOT_TOKEN", "") if is_default else ""


def _merged(config: OpenClaw, own: Account) -> Account:
    root = config.channels.telegram
    account = overlaid(root, own)
    account.group_policy = account.group_policy or root.group_policy or config.channels.defaults.group_policy
    if not own.groups and len(root.accounts) <= 1:  # only among several does `groups: {}` stand apart
        account.groups = root.groups
    if any(entry.strip() != "*" for entry in root.allow_from or []):
        named = [entry for entry in own.allow_from or [] if entry.strip() != "*"]
        if own.allow_from and named != own.allow_from:
            account.allow_from = named or root.allow_from
    return account


def _routes(bindings: list[Binding], *kinds: str) -> dict[str, str]:
    routes: dict[str, str] = {}
    for binding in bindings:
        if (peer := binding.match.peer) and peer.kind in kinds:
            routes.setdefault(peer.id.strip(), _id(binding.agent_id))
    return routes


def _bindings(config: OpenClaw, name: str, is_default: bool) -> list[Binding]:
    """Those that name the account come before those for every account."""
    routes = [
        each for each in config.bindings if each.type != "acp" and _id(each.match.channel) == "telegram"
    ]
    exact = (name, "") if is_default else (name,)
    return [each for tier in (exact, ("*",)) for each in routes if _id(each.match.account_id) in tier]
