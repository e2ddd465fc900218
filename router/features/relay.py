"""A request starts a task, or goes on with one."""

from protocol.grammar import Request
from protocol.mail import Wish
from protocol.relay.case import Case
from protocol.relay.procedure import RELAY
from router.desk.message import Message, Refusal
from router.feature import Feature


def take(message: Message, request: Request) -> None:
    message.check_length(request.text + (request.parameters.deliverable or ""))
    if task := message.task_meant(request.parameters):
        replied_to = message.thread.agent if message.thread and message.thread.task == task.id else None
        message.deliver(
            task, Wish.REPLY, request.parameters, request.text, request.agent or replied_to or task.agent
        )
    elif request.text:
        letter = message.letter(request.parameters, request.text)
        message.start(RELAY, request.text, Case.opened_by(letter.but(to=request.agent)))
    else:
        raise Refusal("refusal.empty", mention=message.cx.mention)


FEATURE = Feature(kinds=[RELAY])
