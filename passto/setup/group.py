"""Learns the group and the operator from one message."""

import secrets

from aiogram import exceptions as errors
from aiogram.types import Chat, User

from config.runtime.settings import Telegram
from passto.bots import cause_of
from passto.deep_links import group_link
from passto.obstacle import Obstacle
from passto.setup.dialogue import Dialogue
from passto.setup.listening import Listener, introduced
from passto.setup.plan import Account

_SKIP = "give --group and --operator"


class Lookout:
    """A message counts if the terminal confirms it. With no terminal, it must carry the code printed here."""

    def __init__(self, dialogue: Dialogue, settings: Telegram, accounts: list[Account]) -> None:
        self._dialogue, self._settings, self._accounts = dialogue, settings, accounts
        self._router = accounts[0]
        self._listener = Listener(settings, self._router)
        self._code = _new_code()
        self._dismissed: set[tuple[int, int]] = set()

    def find(self, group: int | None, operator: int | None, patience: float) -> tuple[int, int]:
        """A `group` or an `operator` that is known already narrows the search."""
        try:
            if not self._listener.get_ready(self._dialogue):
                problem = self._listener.webhook_problem
                raise Obstacle(f"{problem} Use another bot, or {_SKIP}: PassTo removes it at start.")
            self._invite()
            try:
                return self._wait(group, operator, patience)
            finally:
                self._forget()
        except errors.TelegramConflictError:
            raise Obstacle(
                f"Another program polls with the token of @{self._router.username}. Stop it, or {_SKIP}."
            ) from None
        except errors.TelegramAPIError as error:
            raise Obstacle(
                f"Telegram stopped answering ({cause_of(error)}). Check the network, and run this again."
            ) from None

    def follow(self, group: int) -> int:
        """Names the bots that the group lacks. Gives its id, which making a bot an admin may have changed."""
        for account in self._accounts:
            try:
                if not self._is_in(account, group):
                    link = group_link(account.username)
                    self._dialogue.warn(f"@{account.username} is not in the group yet. Add it: {link}")
            except errors.TelegramMigrateToChat as moved:
                return self.follow(moved.migrate_to_chat_id)
            except errors.TelegramAPIError as error:
                self._dialogue.warn(f"The group was not checked for @{account.username}: {cause_of(error)}.")
        return group

    def _invite(self) -> None:
        router, *workers = self._accounts
        self._dialogue.say(
            "Make a group in Telegram, or pick one. Then open each link and choose that group:",
            *(f"  {worker.agent.title():8}{group_link(worker.username)}" for worker in workers),
            f"  {'Router':8}{group_link(router.username, self._code)}",
            "The Router's link also sends the message that shows me the group and you.",
            "If it does not, send this there. It arrives with privacy mode on or off:",
        )
        self._show_command()

    def _show_command(self) -> None:
        self._dialogue.say(f"  /start@{self._router.username} {self._code}", style="bold")
        self._dialogue.say("Waiting for it. Ctrl-C stops, and writes nothing.", style="dim")

    def _wait(self, group: int | None, operator: int | None, patience: float) -> tuple[int, int]:
        for message in filter(None, (update.message for update in self._listener.updates(patience))):
            chat, sender = message.chat, message.from_user
            if chat.id > 0 or group not in (None, chat.id) or not sender or not message.text:
                continue
            has_code = self._code in message.text.split()
            if not has_code and (chat.id, sender.id) in self._dismissed:
                continue
            if message.sender_chat or sender.is_bot:
                self._dialogue.warn(
                    f'A message in "{chat.title}" came from an anonymous admin or a channel, which does not '
                    "say who you are. Send it as yourself: turn off Remain Anonymous in your admin rights."
                )
            elif operator in (None, sender.id) and self._is_ours(chat, sender, has_code):
                self._dialogue.done(f'The group is "{chat.title}", and its operator is {sender.full_name}.')
                return chat.id, sender.id
            self._dismissed.add((chat.id, sender.id))
            if has_code:  # the whole group has seen it now
                self._code = _new_code()
                self._dialogue.say("That code is used up. Send this one:")
                self._show_command()
        raise Obstacle(
            f"The message did not come within {patience:g} s. Check that @{self._router.username} is in the "
            f"group and run this again, or {_SKIP}."
        )

    def _is_ours(self, chat: Chat, sender: User, has_code: bool) -> bool:
        if not self._dialogue.asks:
            return has_code
        self._dialogue.say(f'{introduced(sender)} wrote in "{chat.title}" ({chat.id}).')
        if self._dialogue.agrees("Is that you, in your group?", default=has_code):
            return True
        self._dialogue.say("Still waiting for your message.", style="dim")
        return False

    def _forget(self) -> None:
        """Every bot that heard the set-up message would hand it to PassTo at its first start."""
        for account in self._accounts:
            Listener(self._settings, account).forget()

    def _is_in(self, account: Account, group: int) -> bool:
        try:
            member = Listener(self._settings, account).call(
                lambda bot: bot.get_chat_member(group, account.id)
            )
        except (errors.TelegramBadRequest, errors.TelegramForbiddenError):
            return False
        return member.status not in ("left", "kicked")


def _new_code() -> str:
    return secrets.token_hex(4)
