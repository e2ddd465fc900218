"""Links that open a dialogue in the Telegram app."""

from urllib.parse import quote


def group_link(username: str, code: str = "passto") -> str:
    """Adds the bot to a group of the user's choice, and sends `/start@username code` there."""
    return f"https://t.me/{username}?startgroup={code}"


def private_link(username: str) -> str:
    return f"https://t.me/{username}?start=passto"


def new_bot_link(manager: str, username: str, name: str) -> str:
    """Makes a bot that belongs to the user, and whose token the manager may fetch."""
    return f"https://t.me/newbot/{manager}/{username}?name={quote(name)}"
