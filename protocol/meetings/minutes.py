"""All that was said and found in a meeting."""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import Self

from pydantic import JsonValue

from protocol.chat import Person
from protocol.foreign import one_line
from protocol.record import Fixed, Free, Record
from protocol.wording import UNCUT, Phrase, Words

# The fields that give a statement's letter or an option's number.
_POINTERS = ("option", "statement", "rests_on", "dissenting", "challenged", "upholds")


def phrase(key: str, /, **values: object) -> Phrase:
    """None is a figure that nobody gave."""
    return Phrase.of(f"meeting.{key}", **{name: _value(value) for name, value in values.items()})


def _value(value: object) -> str | Phrase:
    if value is None:
        return phrase("missing")
    return value if isinstance(value, Phrase) else figure(value) if isinstance(value, float) else str(value)


def figure(number: float) -> str:
    return f"{number:.3g}" if abs(number) < 1 else f"{number:,.2f}".rstrip("0").rstrip(".")


class Entry(Record):
    """A seat's turn, a member's words, or what code found."""

    number: int = 0
    by: Free = ""  # a seat's label or a member's name
    seat: Fixed | None = None
    sender: Person | None = None  # where a member said it
    forwarded_by: Free = ""  # then it is material, and no member's word
    title: Phrase | None = None  # the part of the meeting
    text: Free = ""
    fields: dict[str, JsonValue] = {}  # the rest of a seat's answer
    findings: tuple[Phrase, ...] = ()
    names: dict[Fixed, Free] = {}  # what the letters and numbers in its fields stand for

    def details(self, words: Words) -> Iterator[tuple[str, str, list[str] | str]]:
        """The name, heading and content of each field that says something."""
        for name, value in self.fields.items():
            if value not in ("", []):
                items = (
                    [self._shown(name, item, words) for item in value] if isinstance(value, list) else None
                )
                heading = words("meeting.heading", name=words(f"meeting.field.{name}"))
                yield name, heading, items or self._shown(name, value, words)

    def _shown(self, name: str, value: JsonValue, words: Words) -> str:
        match value:
            case None:
                return words("meeting.missing")
            case bool():
                return words("button.yes" if value else "button.no")
            case dict():
                parts = {key: self._shown(key, part, words) or "—" for key, part in value.items()}
                return words(f"meeting.item.{name}", **parts)
        if name in _POINTERS and str(value) in self.names:
            return self.names[str(value)]
        if (key := f"meeting.value.{name}.{value}") in words.phrases:
            return words(key)
        return figure(value) if isinstance(value, int | float) else words.localised(str(value))


class Cover(Record):
    """What the archive lists minutes by."""

    task: Fixed
    meeting: Fixed
    subject: Free
    requester: Free
    day: date
    topic: int | None = None

    @property
    def file_name(self) -> str:
        return f"{self.day}-{self.task}-{self.meeting}.md"

    def title(self, words: Words) -> str:
        return f"{self.day} · {self.task} · " + words(f"meeting.name.{self.meeting}")


class Minutes(Record):
    cover: Cover
    entries: tuple[Entry, ...] = ()

    @classmethod
    def of(cls, cover: Cover, entries: Mapping[int, Entry]) -> Self:
        return cls(cover=cover, entries=tuple(entries[number] for number in sorted(entries)))

    def markdown(self, words: Words) -> str:
        cover = self.cover
        parts = [
            f"# {cover.title(words)}",
            words("meeting.minutes.called_by", name=one_line(cover.requester, 80)),
            _quoted(cover.subject),
        ]
        for entry in self.entries:
            parts += _in_markdown(entry, words)
        return "\n\n".join(part for part in parts if part) + "\n"


def _in_markdown(entry: Entry, words: Words) -> Iterator[str]:
    if heading := [
        part
        for part in (
            one_line(f"{entry.by} ↪ {entry.forwarded_by}" if entry.forwarded_by else entry.by, 80),
            entry.title and entry.title.said(words),
        )
        if part
    ]:
        yield "## " + " · ".join(heading)
    yield _quoted(entry.text)
    for _, name, content in entry.details(words):
        if isinstance(content, list):
            yield f"**{name}**\n" + "\n".join(f"- {one_line(item, UNCUT)}" for item in content)
        else:
            yield f"**{name}**\n{_quoted(content)}" if "\n" in content else f"**{name}** {content}"
    yield from (finding.said(words) for finding in entry.findings)


def _quoted(text: str) -> str:
    """So that nobody's words can pass for a heading or a finding of the minutes."""
    return "\n".join(f"> {line}".rstrip() for line in text.strip().splitlines())
