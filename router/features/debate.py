"""/debate."""

import re

from protocol.card import File
from protocol.core.steps import Done
from protocol.grammar.meaning import Takes
from protocol.meetings.debate.procedure import DEBATE
from protocol.meetings.debate.state import Debate
from protocol.meetings.errands import SaveVersion
from protocol.meetings.kinds import MeetingKind
from protocol.task import Task
from router.context import Context, Summons
from router.desk.message import Refusal
from router.features.convening import convene, meeting

_SHORTEST = 100  # characters from which one typed line is a document, and no aim


def _open(kind: MeetingKind[Debate], summons: Summons) -> Debate:
    """With attachments, the document is among them."""
    call = summons.letter
    aim, document = call.text, ""
    if not call.attachments:
        aim, document = (aim, call.quoted.text) if call.quoted else aim_and_document(summons.typed)
        if not document:
            raise Refusal("meeting.refusal.no_document")
    if len(document) > (most := summons.cx.config.meetings.document_length):
        raise Refusal("meeting.refusal.too_long", length=len(document), most=most)
    return convene(summons.cx, summons.chat, kind, aim, call, versions=(document,) if document else ())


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
