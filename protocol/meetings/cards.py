"""The cards that all meetings share."""

from collections.abc import Sequence

from protocol.card import CAPTION_LENGTH, MARKS, MESSAGE_LENGTH, Card, File, head
from protocol.foreign import markdown, one_line
from protocol.meetings.meeting import Meeting
from protocol.meetings.minutes import Entry, Minutes
from protocol.text import Text, bold, folded, lines
from protocol.wording import Phrase, Words

_HEADLINE, _POINT, _POINTS, _FOLDED = 280, 200, 4, 2000
_IN_TITLE = ("verdict", "score")
_IN_SIGHT = ("points", "reasons")
_NARROWER = (300, 200, 140, 100, 70, 50, 30, 15)


def turn(task: str, entry: Entry, words: Words) -> Card:
    """The position and a few points, with the detail folded. The minutes have what is cut."""
    title = [entry.title.said(words)] if entry.title else []
    points: list[str] = []
    detail: list[Text] = []
    for name, heading, content in entry.details(words):
        if name in _IN_TITLE:
            title.append(f"{heading}{_gap(heading)}{content}")
        elif name in _IN_SIGHT:
            points += content[:_POINTS]
            detail += _bullets(content[_POINTS:], _FOLDED)
        elif isinstance(content, list):
            detail.append(lines(bold(heading), *_bullets(content, _FOLDED)))
        else:
            detail.append(
                bold(heading) + ("\n" if "\n" in content else _gap(heading)) + markdown(content[:_FOLDED])
            )
    more = lines(*detail).clipped(_FOLDED)
    text = lines(
        head(entry.by, task) + " · ".join(title),
        bold(one_line(words.localised(entry.text), _HEADLINE)),
        *_bullets(points, _POINT),
        *(finding.said(words, _HEADLINE) for finding in entry.findings),
        folded(Text(more.plain, more.marks[: MARKS // 2])),
    )
    return Card(text=text.clipped(MESSAGE_LENGTH))


def notice(meeting: Meeting, said: Phrase, words: Words, *, rings: bool = False) -> Card:
    return Card(
        text=(from_router(meeting) + said.said(words, _HEADLINE)).clipped(MESSAGE_LENGTH), rings=rings
    )


def with_minutes(meeting: Meeting, said: Sequence[Phrase], minutes: Minutes, words: Words) -> Card:
    """The first phrase is the outcome, or the question."""
    for width in _NARROWER:
        first, *rest = (line.said(words, width) for line in said)
        caption = lines(from_router(meeting) + bold(first), *rest)
        if len(caption) <= CAPTION_LENGTH:
            break
    file = File(name=minutes.cover.file_name, content=minutes.markdown(words).encode())
    return Card(text=caption.clipped(CAPTION_LENGTH), file=file, rings=True)


def from_router(meeting: Meeting) -> Text:
    return head(meeting.call.terms.team.router.label, meeting.task)


def _gap(heading: str) -> str:
    return "" if heading.endswith("：") else " "


def _bullets(items: Sequence[str], width: int) -> list[Text]:
    return [Text("• " + one_line(item, width)) for item in items]
