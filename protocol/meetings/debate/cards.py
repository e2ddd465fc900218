"""The debate's own cards."""

import re
from collections.abc import Sequence

from protocol.card import CAPTION_LENGTH, MESSAGE_LENGTH, Card, File
from protocol.foreign import has_control_words
from protocol.meetings.cards import from_router
from protocol.meetings.meeting import Meeting
from protocol.meetings.minutes import phrase
from protocol.text import Text, bold, folded, lines
from protocol.wording import Phrase, Words

_HUNK = re.compile(r"^@@ .*\n", re.MULTILINE)


def scores(scored: Sequence[int], trend: str | None) -> list[Phrase]:
    row = " → ".join(map(str, scored))
    if trend is None:
        return [phrase("debate.score", scores=row)]
    return [phrase("debate.scores", scores=row, trend=phrase(f"debate.{trend}"))]


def approval(meeting: Meeting, version: int, score: int, diff: str, words: Words) -> Card:
    """A person approves exactly what is shown, so a diff that does not fit comes as a file."""
    head = lines(
        from_router(meeting) + bold(words("meeting.debate.apply", version=version)),
        words("meeting.debate.apply_why", score=score),
    )
    if whole := _with_diff(head, diff, MESSAGE_LENGTH):
        return Card(text=whole, rings=True)
    return Card(
        text=head, file=File(name=f"{meeting.task}-v{version}.diff", content=diff.encode()), rings=True
    )


def result(meeting: Meeting, version: int, name: str, document: str, diff: str, words: Words) -> Card:
    head = from_router(meeting) + words("meeting.debate.document", version=version)
    text = _with_diff(head, diff, CAPTION_LENGTH) or lines(head, words("meeting.debate.diff_in_minutes"))
    return Card(text=text, file=File(name=name, content=document.encode()))


def fenced(diff: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", diff))])
    return f"{fence}diff\n{diff}\n{fence}"


def _with_diff(head: Text, diff: str, space: int) -> Text | None:
    """Line numbers say nothing on a phone, so the card only marks where lines are left out."""
    text = lines(head, folded(Text(" ⋯\n".join(filter(None, _HUNK.split(diff))))))
    return text if len(text) <= space and not has_control_words(diff) else None
