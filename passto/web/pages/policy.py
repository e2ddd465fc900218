"""Which account may speak in which group, and what was refused. It asks the rules that the engine asks."""

from collections.abc import Iterator, Mapping

from config.runtime import policy
from config.runtime.settings import Config
from passto.web.look import Look, Page
from protocol.chat import Bar, Chat

_UNLISTED = Chat(id=-1)  # stands for any group that the config does not name


def show(look: Look) -> Page:
    config, refusals = look.config, look.store.watch.refusals()
    chats = look.chats((*(chat.id for chat in policy.named_groups(config)), *look.store.tasks.groups()))
    bars = look.store.presence.bars()
    rows = [
        (None if chat is _UNLISTED else chat, policy.group(config, chat), _standings(config, chat, bars))
        for chat in (*chats, _UNLISTED)
        if not chat.is_private
    ]
    return Page("policy", rows=rows, bots=look.store.presence.bots(), refusals=refusals)


def _standings(
    config: Config, chat: Chat, bars: Mapping[tuple[str, int], Bar]
) -> Iterator[tuple[str, str, str | None]]:
    """Each agent, its state, which has its words under `console.policy.state`, and why it is refused."""
    for agent in config.agents:
        posts = policy.posts(config, agent, chat)
        reason = policy.refusal(config, agent, chat, posting=posts)
        bar = bars.get((agent if posts else config.router, chat.id))
        yield agent, "refused" if reason else bar.how if bar else "speaks" if posts else "silent", reason
