"""Takes a letter's attachments in, and tells the group of any that cannot be read."""

from functools import partial

from protocol.attachments import SHORT, Received
from protocol.card import MESSAGE_LENGTH, Card, head
from protocol.core.steps import Post, Procedure, Receive
from protocol.failure import Failure
from protocol.foreign import one_line
from protocol.mail import Letter
from protocol.text import lines
from protocol.tools import Workspace
from protocol.wording import Words


def receive(
    name: str,
    task: str,
    letter: Letter,
    workspace: Workspace,
    *,
    deadline: float,
    short: int = SHORT,
    about: str | None = None,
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
        about=about,
        taken=tuple(workspace),
        held=sum(blob.size for blob in workspace.values()),
        short=short,
    )
    if isinstance(received, Failure):
        return received
    if received.unreadable or any(document.gaps for document in received.documents):
        card = partial(_notice, router.label, task, received)
        yield from Post(f"{name}/unreadable", router.name, card, reply_to=letter.place)
    return received


def shortfalls(received: Received, words: Words) -> list[str]:
    """A line for each file that was not read, or not whole."""
    refused = [(file.name, words(f"unreadable.{file.reason}")) for file in received.unreadable]
    in_part = [
        (document.name, words(f"gap.{gap}", which=one_line(which, 200)))
        for document in received.documents
        for gap, which in document.gaps.items()
    ]
    return [words("unreadable.line", name=one_line(name, 80), reason=why) for name, why in refused + in_part]


def _notice(label: str, task: str, received: Received, words: Words) -> Card:
    text = head(label, task) + lines(*shortfalls(received, words))
    return Card(text=text.clipped(MESSAGE_LENGTH), rings=bool(received.unreadable))
