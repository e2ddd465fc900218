"""Which account may speak in which group, and what was refused. It asks the rules that the engine asks."""

from dataclasses import dataclass

from config.runtime import policy
from config.runtime.settings import Config, Group
from passto.web.look import Look, Page
from protocol.chat import Chat

_UNLISTED = Chat(id=-1)  # stands for any group that the config does not name


@dataclass(frozen=True)
class Standing:
    state: str  # has its words under `console.policy.state` in the locale files
    reason: str = ""


@dataclass(frozen=True)
class Row:
    chat: Chat | None  # None is any other group
    settings: Group
    standings: dict[str, Standing]  # by agent


def show(look: Look) -> Page:
    config, refusals = look.config, look.store.watch.refusals()
    chats = look.chats((*(chat.id for chat in policy.named_groups(config)), *look.store.tasks.groups()))
    rows = [_row(config, chat) for chat in (*chats, _UNLISTED) if not chat.is_private]
    return Page("policy", rows=rows, bots=look.store.presence.bots(), refusals=refusals)


def _row(config: Config, chat: Chat) -> Row:
    standings = {agent: _standing(config, agent, chat) for agent in config.agents}
    return Row(None if chat is _UNLISTED else chat, policy.group(config, chat), standings)


def _standing(config: Config, agent: str, chat: Chat) -> Standing:
    posts = policy.posts(config, agent, chat)
    if reason := policy.refusal(config, agent, chat, posting=posts):
        return Standing("refused", reason)
    return Standing("speaks" if posts else "silent")
