"""Whose messages are worth reading. The desk decides again, and notes the refusals."""

from config.runtime import policy
from config.runtime.settings import Config
from protocol.chat import Chat, Person, Upgraded
from store.chats import Chats


class Door:
    def __init__(self, account: str, chats: Chats) -> None:
        self._account, self._chats = account, chats
        self._upgraded: dict[int, Chat] = {}  # admitted groups, known here before the engine has stored it

    def admits(self, config: Config, chat: Chat, sender: Person) -> bool:
        """Asks Redis only about a group that the config does not know by this id."""
        if not chat.is_private and policy.closed(config, self._account, chat):
            chat = self._upgraded.get(chat.id) or self._chats.find(chat.id)
        return not policy.closed(config, self._account, chat) and policy.allows(config, chat, sender)

    def note(self, config: Config, upgrade: Upgraded) -> None:
        if not policy.closed(config, self._account, chat := Chat(id=upgrade.new, was=upgrade.old)):
            self._upgraded[upgrade.new] = chat
