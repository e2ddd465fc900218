"""Whom OpenClaw admits, and the widest PassTo policy that admits nobody else.

PassTo has one list of members for a group, shared by its topics and by every agent in it, and no way to
refuse a single group under `open`. What it cannot say exactly, it says more narrowly.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import reduce

from config.loading.mistakes import masked
from passto.openclaw.accounts import Bot
from passto.openclaw.shape import Account, Direct, Group, OpenClaw, Senders, Topic, overlaid
from protocol.team import Role

Members = frozenset[int] | None
ANYONE: Members = None
NOBODY: Members = frozenset()

_USER = re.compile("(?:(?:tg|telegram):)?([1-9][0-9]{0,18})", re.IGNORECASE | re.ASCII)
_GROUP = re.compile("-[1-9][0-9]{0,18}")
_ELSEWHERE = "*"


@dataclass
class Admission:
    members: dict[int, Members] = field(default_factory=dict)  # by group
    groups: dict[str, list[int]] = field(default_factory=dict)  # by agent
    open: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)


def admit(team: Mapping[str, Bot]) -> Admission:
    """`team` has PassTo's names, with the Router first, then Brain and Builder."""
    result = Admission(groups={name: [] for name in team})
    named = (chat for bot in team.values() for chat in (*bot.account.groups, *bot.group_routes))
    chats = [chat for chat in dict.fromkeys(named) if _GROUP.fullmatch(chat)]
    for chat in chats:
        _admit_to(chat, team, result)
    for name, bot in team.items():
        elsewhere = _members(bot, _ELSEWHERE)
        refuses_none = len(result.groups[name]) == len(chats if name == Role.ROUTER else result.members)
        if elsewhere is ANYONE and refuses_none:
            result.open.add(name)
        elif elsewhere != NOBODY:
            result.notes.append(
                f"{masked(bot.id)} answered in unnamed groups too, with exceptions that PassTo "
                f"cannot state. Add each one's id to agents.{name}.groups, and its members to its allow_from."
            )
        result.notes += _doubts(bot)
    return result


def operators(config: OpenClaw, team: Mapping[str, Bot]) -> tuple[list[int], list[int]]:
    """The owners that every bot admitted in private, where an operator reaches every agent, and the rest."""
    router = team[Role.ROUTER].account
    owners = _ids(
        config.commands.owner_allow_from or router.exec_approvals.approvers or router.allow_from or []
    )
    admitted = {user for user in owners if all(_admits_in_private(bot, user) for bot in team.values())}
    return sorted(admitted), sorted(owners - admitted)


def _admit_to(chat: str, team: Mapping[str, Bot], result: Admission) -> None:
    offers = {name: _members(bot, chat) for name, bot in team.items()}
    shared = offers[Role.ROUTER]
    for name, offer in offers.items():
        narrowed = _common(shared, offer)
        # The team needs its Brain and Builder, but a specialist is not worth shutting members out for.
        if narrowed != NOBODY and (narrowed == shared or name in (Role.BRAIN, Role.BUILDER)):
            result.members[int(chat)] = shared = narrowed
            result.groups[name].append(int(chat))
    for name, offer in offers.items():
        if offer != NOBODY and int(chat) not in result.groups[name]:
            cause = (
                "the Router did not admit it"
                if shared == NOBODY
                else "it admitted other members than the team"
            )
            result.notes.append(f"{name} is not in group {chat}: {cause}.")
        elif offer not in (NOBODY, shared):
            result.notes.append(
                f"In group {chat}, {name} keeps only the members that the whole team admitted."
            )
        if len(set(_by_topic(team[name].account, chat))) > 1:
            result.notes.append(f"In group {chat}, {name}'s strictest topic now counts for the whole group.")


def _members(bot: Bot, chat: str) -> Members:
    if not bot.answers(chat):
        return NOBODY
    return reduce(_common, _by_topic(bot.account, chat))


def _by_topic(account: Account, chat: str) -> Iterator[Members]:
    group = account.groups.get(chat, account.groups.get("*"))
    if account.group_policy == "disabled" or (
        group is None and (account.groups or account.group_policy != "open")
    ):
        yield NOBODY
        return
    group = group or Group()
    for topic in _topics(group):
        yield _in_topic(account, group, topic, is_named=chat != _ELSEWHERE and chat in account.groups)


def _topics(group: Group) -> list[Topic]:
    return [Topic(), *(overlaid(group.topics.get("*", Topic()), topic) for topic in group.topics.values())]


def _in_topic(account: Account, group: Group, topic: Topic, is_named: bool) -> Members:
    policy = topic.group_policy or group.group_policy or account.group_policy
    if policy == "disabled" or not (group.enabled and topic.enabled):
        return NOBODY
    for override in (topic.allow_from, group.allow_from):
        if override is not None:
            return _listed(override)
    if policy == "open":
        return ANYONE
    # The docs and the code disagree on whether an empty groupAllowFrom falls back. This is within both.
    if account.group_allow_from == [] and not is_named:
        return NOBODY
    if senders := account.group_allow_from or account.allow_from:
        return _listed(senders)
    return ANYONE if is_named else NOBODY


def _admits_in_private(bot: Bot, user: int) -> bool:
    account = bot.account
    direct = account.direct.get(str(user), account.direct.get("*", Direct()))
    scopes = [direct, *direct.topics.values()]
    lists = [account.allow_from or [], *(each.allow_from for each in scopes if each.allow_from is not None)]
    return (
        bot.answers(str(user), private=True)
        and "disabled" not in (account.dm_policy, direct.dm_policy)
        and all(scope.enabled for scope in scopes)
        and all(_common(_listed(senders), frozenset({user})) for senders in lists)
    )


def _doubts(bot: Bot) -> Iterator[str]:
    account, name = bot.account, masked(bot.id)
    if bot.inherits_groups:
        yield f"{name} takes its groups from channels.telegram. Some OpenClaw versions did not: check them."
    if (
        account.group_policy == "allowlist"
        and not account.groups
        and (account.group_allow_from or account.allow_from)
    ):
        yield f"{name} lists senders but no groups. Some OpenClaw versions read that as any group: add yours."
    scopes = [scope for group in account.groups.values() for scope in (group, *group.topics.values())]
    lists = [account.allow_from, account.group_allow_from, *(scope.allow_from for scope in scopes)]
    for entry in dict.fromkeys(entry.strip() for senders in lists for entry in senders or []):
        if entry != "*" and not _USER.fullmatch(entry):
            kind = "a group's id" if _GROUP.fullmatch(entry) else "no user id"
            yield f'{name} lists the sender "{masked(entry)}", which is {kind}, so it admits nobody.'


def _listed(senders: Senders) -> Members:
    return ANYONE if "*" in map(str.strip, senders) else _ids(senders)


def _ids(senders: Senders) -> frozenset[int]:
    return frozenset(int(found[1]) for entry in senders if (found := _USER.fullmatch(entry.strip())))


def _common(one: Members, other: Members) -> Members:
    if one is None or other is None:
        return other if one is None else one
    return one & other
