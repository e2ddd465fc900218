"""Takes a letter's attachments in, and tells the group of any that cannot be read."""

from functools import partial

from protocol.attachments import SHORT, Received, Unreadable
from protocol.card import MESSAGE_LENGTH, Card
from protocol.failure import Failure
from protocol.foreign import one_line
from protocol.mail import Letter
from protocol.steps import Post, Procedure, Receive
from protocol.text import bold, lines
from protocol.tools import Workspace
from protocol.wording import Words


def receive(
    name: str, task: str, letter: Letter, workspace: Workspace, *, deadline: float, short: int = SHORT
) -> Procedure[Received | Failure]:
    if not letter.attachments:
        return Received()
    account, router = letter.attachments[0].account, letter.terms.team.router
    received = yield from Receive(
        name,
        account,
        letter.attachments,
        album=letter.album,
        deadline=deadline,
        taken=tuple(workspace),
        short=short,
    )
    if isinstance(received, Failure):
        return received
    in_part = (
        Unreadable(name=each.name, reason="partly", detail=each.note)
        for each in received.documents
        if each.note
    )
    if troubles := (*received.unreadable, *in_part):
        card = partial(_notice, f"[{router.label}]", task, troubles)
        yield from Post(f"{name}/unreadable", router.name, card, reply_to=letter.place)
    return received


def _notice(prefix: str, task: str, files: tuple[Unreadable, ...], words: Words) -> Card:
    causes = (
        words(
            "unreadable.line",
            name=one_line(file.name, 80),
            reason=words(f"unreadable.{file.reason}", detail=one_line(file.detail, 120)),
        )
        for file in files
    )
    return Card(text=(bold(prefix) + f" {task} · " + lines(*causes)).clipped(MESSAGE_LENGTH), rings=True)
