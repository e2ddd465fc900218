"""The cards that all meetings share."""

from collections.abc import Sequence

from protocol.card import CAPTION_LENGTH, MARKS, MESSAGE_LENGTH, Card, File, head
from protocol.foreign import markdown, one_line
from protocol.meetings.meeting import Meeting
from protocol.meetings.minutes import Entry, Minutes
from protocol.text import Text, bold, folded, lines, units
from protocol.wording import UNCUT, Phrase, Words

_HEADLINE, _POINT, _POINTS, _FOLDED = 280, 200, 4, 2000
_IN_TITLE = ("verdict", "score")
_IN_SIGHT = ("points", "reasons")
_SECTION, _ASIDE = "meeting.section", "meeting.aside"
_LEAST_ASIDE = 40  # characters of a value in the fold
_LABEL, _FOOT = 22, 130  # characters around a line's values, and of a card's head and last lines
# The widths of a value in sight and of one in the fold, which gives way first.
_NARROWER = (
    *((UNCUT, width) for width in (UNCUT, 120, 80, 60)),
    *((width, _LEAST_ASIDE) for width in (UNCUT, 300, 240, 200, 170, 140, 120)),
    *((width, 15) for width in (120, 100, 80, 60, 45, 30, 15)),
)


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
    first, *rest = said
    for width, fold_width in _NARROWER:
        caption = lines(
            from_router(meeting) + bold(first.said(words, width)),
            *(_line(each, words, width) for each in rest if each.key != _ASIDE),
            folded(lines(*(each.said(words, fold_width) for each in rest if each.key == _ASIDE))),
        )
        if len(caption) <= CAPTION_LENGTH:
            break
    file = File(name=minutes.cover.file_name, content=minutes.markdown(words).encode())
    return Card(text=caption.clipped(CAPTION_LENGTH), file=file, rings=True)


def section(title: Phrase) -> Phrase:
    """A heading on a card with minutes."""
    return Phrase.of(_SECTION, title=title)


def aside(line: Phrase) -> Phrase:
    """A line that such a card folds away at its end."""
    return Phrase.of(_ASIDE, line=line)


def has_space_for(*said: Phrase) -> bool:
    """Whether such a card shows all but its asides uncut, in any language."""
    return _FOOT + sum(map(_least_size, said)) <= CAPTION_LENGTH


def _least_size(value: object, width: int = UNCUT) -> int:
    if not isinstance(value, Phrase):
        return min(units(str(value)), width)
    if value.key == _ASIDE:
        return _least_size(value.values["line"], _LEAST_ASIDE)
    return _LABEL + sum(_least_size(each, width) for each in value.values.values())


def _line(line: Phrase, words: Words, width: int) -> Text | str:
    return "\n" + bold(line.said(words, width)) if line.key == _SECTION else line.said(words, width)


def from_router(meeting: Meeting) -> Text:
    return head(meeting.call.terms.team.router.label, meeting.task)


def _gap(heading: str) -> str:
    return "" if heading.endswith("：") else " "


def _bullets(items: Sequence[str], width: int) -> list[Text]:
    return [Text("• " + one_line(item, width)) for item in items]
