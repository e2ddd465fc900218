"""Whose messages are worth reading. The desk decides again, and notes the refusals."""

from cachetools import LRUCache

from config import policy
from config.settings import Config
from protocol.chat import Chat, Person, Upgraded
from store.chats import Chats


class Door:
    def __init__(self, account: str, chats: Chats) -> None:
        self._account, self._chats = account, chats
        self._upgraded = LRUCache[int, Chat](1000)  # known here before the engine has stored it

    def admits(self, config: Config, chat: Chat, sender: Person) -> bool:
        """Asks Redis only about a group that the config does not know by this id."""
        if chat.is_private:
            return self._is_open(config, self._account, chat) and policy.allows(config, chat, sender)
        if not self._is_open(config, config.router, chat):
            chat = self._upgraded.get(chat.id) or self._chats.find(chat.id)
        return self._is_open(config, config.router, chat) and policy.allows(config, chat, sender)

    def note(self, upgrade: Upgraded) -> None:
        self._upgraded[upgrade.new] = Chat(id=upgrade.new, was=upgrade.old)

    @staticmethod
    def _is_open(config: Config, speaker: str, chat: Chat) -> bool:
        return policy.refusal(config, speaker, chat, posting=True) is None
