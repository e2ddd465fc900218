"""How a try at an order ends."""

from dataclasses import dataclass

from protocol.attachments import Received
from protocol.failure import Failure
from protocol.steps import Sent
from protocol.tools import ToolResult
from protocol.turn import Answer


@dataclass(frozen=True)
class PutBack:
    """Try again later. Nobody sleeps on it meanwhile."""

    delay: float
    unsure: bool = False


Outcome = Answer | ToolResult | Received | Sent | Failure | PutBack | None
