"""A call to the Telegram stand-in, and the ways in which it can go wrong."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple


class Call(NamedTuple):
    bot: str
    method: str
    params: dict[str, Any]


Hook = Callable[[Call], Awaitable[None] | None]


class Refusal(Exception):
    """An error in the Bot API's own form. The description is sent as given."""

    def __init__(self, code: int, description: str, **parameters: int) -> None:
        super().__init__(description)
        self.code, self.description, self.parameters = code, description, parameters


class Restart(Refusal):
    """The server goes down. It gives this answer to every call in flight, even to a send that went out."""

    def __init__(self) -> None:
        super().__init__(500, "Internal Server Error: restart")


class HangUp(Exception):
    """The connection drops with no answer."""


class ErrorPage(Exception):
    """A gateway answers in HTML."""

    def __init__(self, status: int) -> None:
        super().__init__(status)
        self.status = status


def bad_request(reason: str, **parameters: int) -> Refusal:
    return Refusal(400, f"Bad Request: {reason}", **parameters)
