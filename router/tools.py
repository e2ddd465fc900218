"""The tools that the engine answers itself, since they read or propose what only it may write."""

from collections.abc import Callable
from functools import cache

from pydantic import ValidationError, validate_call

from protocol.core.asking import Serve
from protocol.mail import Letter
from protocol.task import Task
from protocol.tools import ToolResult
from router.context import Context
from router.starting import Origin


class Calling:
    """Where a tool is called, and for whom."""

    def __init__(self, cx: Context, task: Task, request: Serve) -> None:
        self.cx, self.task, self._reply_to = cx, task, request.reply_to
        self.asker = request.asker or task.requester  # whose words the agent works on

    @property
    def origin(self) -> Origin:
        """Of the chore that puts a proposal on a card. The asker is its requester."""
        task = self.task
        return Origin(task.chat, task.topic, task.language, self.asker, self.cx.now)

    @property
    def call(self) -> Letter:
        """Opens that chore."""
        return self.origin.call(self.cx).but(place=self._reply_to)


class Unfit(Exception):
    """Its text tells the model the cause, and what to do instead. Raised before anything is changed."""


def serve(request: Serve, cx: Context, task: Task) -> ToolResult:
    name, arguments = request.call.name, request.call.arguments
    try:
        if name not in cx.abilities.tools or not cx.abilities.tools[name].is_offered(cx, task):
            raise Unfit(f"You have no tool named {name}.")
        if arguments is None:
            raise Unfit("Give the arguments as one JSON object.")
        # Models write null for an argument that they mean to leave out.
        given = {key: value for key, value in arguments.items() if value is not None}
        return ToolResult(text=_checked(cx.abilities.tools[name].run)(Calling(cx, task, request), **given))
    except Unfit as unfit:
        return ToolResult(text=str(unfit), failed=True)
    except ValidationError as error:
        faults = "; ".join(f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors())
        return ToolResult(text=f"The arguments do not fit {name}. {faults}.", failed=True)


@cache
def _checked(run: Callable[..., str]) -> Callable[..., str]:
    return validate_call(config={"arbitrary_types_allowed": True})(run)
