"""Has the user make a worker's bot with one link, and fetches its token through the Router."""

import re

from aiogram.exceptions import TelegramAPIError, TelegramConflictError
from aiogram.types import ManagedBotUpdated

from passto.bots import cause_of
from passto.deep_links import new_bot_link
from passto.setup.dialogue import Dialogue, Wrong
from passto.setup.listening import Listener, introduced
from passto.setup.plan import Account

_LONGEST_USERNAME = 32
_OTHERWISE = "or paste a token from @BotFather"


class Manager:
    """Anybody can make a bot for the Router to manage, and would own it. So the terminal confirms who did."""

    def __init__(self, dialogue: Dialogue, router: Listener, patience: float) -> None:
        self._dialogue, self._router, self._patience = dialogue, router, patience
        self._owner: int | None = None
        self._declined: set[int] = set()

    def token_for(self, agent: str, others: list[Account]) -> str:
        """Raises Wrong, so that the question is asked again."""
        try:
            if not self._router.get_ready(self._dialogue):
                raise Wrong(f"While the webhook stays, no link can work. Remove it, {_OTHERWISE}.")
            made = self._await_bot(agent, {other.id for other in others})
            return self._router.call(lambda bot: bot.get_managed_bot_token(made))
        except TelegramConflictError:
            raise Wrong(f"Another program polls with the Router's token. Stop it, {_OTHERWISE}.") from None
        except TelegramAPIError as error:
            raise Wrong(f"Telegram gave no token ({cause_of(error)}). Try again, {_OTHERWISE}.") from None

    def _await_bot(self, agent: str, taken: set[int]) -> int:
        manager = self._router.account.username
        username = _username_for(agent, manager)
        self._dialogue.say(
            "Open this link and confirm. If the username is taken, change it there:",
            f"  {new_bot_link(manager, username, agent.title())}",
        )
        self._dialogue.say("Waiting for the bot. Ctrl-C stops, and writes nothing.", style="dim")
        for update in self._router.updates(self._patience):
            made = update.managed_bot
            if made and made.bot_user.id not in taken | self._declined and self._is_ours(made, agent):
                return made.bot_user.id
        raise Wrong(f"No bot was made within {self._patience:g} s. Try again, {_OTHERWISE}.")

    def _is_ours(self, made: ManagedBotUpdated, agent: str) -> bool:
        if made.user.id == self._owner:
            return True
        self._dialogue.say(f"{introduced(made.user)} made @{made.bot_user.username}.")
        if self._dialogue.agrees(f"Is that you, and is it to be {agent.title()}?"):
            self._owner = made.user.id
            return True
        self._declined.add(made.bot_user.id)
        self._dialogue.say("Still waiting for your bot.", style="dim")
        return False


def _username_for(agent: str, manager: str) -> str:
    """`acme_router_bot` suggests `acme_brain_bot`."""
    ending = f"_{agent}_bot"
    team = re.sub(r"(?i)(_?router)?_?bot$", "", manager) or "team"
    return team[: _LONGEST_USERNAME - len(ending)].rstrip("_") + ending
