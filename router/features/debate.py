"""/debate."""

import re

from protocol.card import File
from protocol.core.steps import Done
from protocol.grammar import Command
from protocol.grammar.meaning import Takes
from protocol.mail import Letter
from protocol.meetings.debate.procedure import DEBATE
from protocol.meetings.debate.state import Debate
from protocol.meetings.errands import SaveVersion
from protocol.meetings.kinds import MeetingKind
from protocol.task import Task
from router.context import Context
from router.desk.message import Message, Refusal
from router.features.convening import convene, meeting

_SHORTEST = 100  # characters from which one typed line is a document, and no aim


def _open(kind: MeetingKind[Debate], message: Message, command: Command, call: Letter) -> Debate:
    """With attachments, the document is among them."""
    aim, document = call.text, ""
    if not call.attachments:
        aim, document = (aim, call.quoted.text) if call.quoted else aim_and_document(command.text)
        if not document:
            raise Refusal("meeting.refusal.no_document")
    if len(document) > (most := message.cx.config.meetings.document_length):
        raise Refusal("meeting.refusal.too_long", length=len(document), most=most)
    message.check_length(aim)
    return convene(message.cx, message.chat, kind, aim, call, versions=(document,) if document else ())


def aim_and_document(typed: str) -> tuple[str, str]:
    """The aim is what stands before the first line break, or else before a colon. A heading is no aim."""
    aim, _, document = typed.partition("\n")
    if not document and (inline := re.fullmatch(r"(.{1,80}?)(?:: |：)(.+)", aim)):
        aim, document = inline.groups()
    if aim.startswith("#") or (not document and len(aim) >= _SHORTEST):
        return "", typed.strip()
    return aim.strip(), document.strip()


def _save_version(request: SaveVersion, cx: Context, task: Task) -> Done:
    file = File(name=request.name, content=request.text.encode())
    cx.store.archives.save_version(cx.tx, task.chat, task.id, request.number, file)
    return Done()


FEATURE = meeting(DEBATE, _open, Takes.DOCUMENT, {SaveVersion: _save_version})
