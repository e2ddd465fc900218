"""`--repo`, in a request from a member, a script or a schedule."""

from dataclasses import replace

from config.runtime import policy
from protocol.chat import Chat
from protocol.grammar import Request
from protocol.grammar.parameters import without_repositories
from router.context import Context
from router.desk.message import Refusal


def with_repository(cx: Context, chat: Chat, request: Request) -> Request:
    """A group learns nothing of the repositories that do not list it."""
    if not cx.config.repositories:
        return request
    text, names = without_repositories(request.text)
    if not names:
        return request
    if not (allowed := policy.repositories(cx.config, chat)):
        raise Refusal("refusal.no_repositories")
    if len(names) > 1 or (name := names.pop()) not in allowed:
        raise Refusal("refusal.which_repository", names=", ".join(allowed))
    return replace(request, text=text, parameters=replace(request.parameters, repository=name))
