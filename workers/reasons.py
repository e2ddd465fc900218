"""An act's reason is one of its arguments, since a model may send no text beside a call."""

from typing import Any

from config.shipped import shipped
from protocol.tools import Effect, Tool, ToolCall

REASON = "passto_reason"  # a name that no server's own argument has
_SCHEMA = shipped("tools/reason.yaml")


def asking_for_reason(tool: Tool) -> Tool:
    if tool.effect is not Effect.ACT:
        return tool
    schema: dict[str, Any] = tool.parameters
    properties = (schema.get("properties") or {}) | {REASON: _SCHEMA}
    required = [*(schema.get("required") or ()), REASON]
    return tool.but(parameters=schema | {"properties": properties, "required": required})


def with_reason_apart(call: ToolCall) -> ToolCall:
    """The arguments that are left are what the operator approves, and all that the server gets."""
    if not call.arguments or REASON not in call.arguments:
        return call
    arguments = dict(call.arguments)
    reason = arguments.pop(REASON)
    return call.but(arguments=arguments, reason=reason if isinstance(reason, str) else "")
