"""Formatted text. It goes to Telegram as text plus entities, so nothing in it is ever parsed as markup."""

from collections.abc import Iterable
from dataclasses import dataclass, replace


def units(text: str) -> int:
    """Length as Telegram counts it, in UTF-16 code units."""
    return len(text.encode("utf-16-le")) // 2


def encodable(text: str) -> str:
    """With a question mark for each half character, as from a stray byte in a name or an escape in JSON."""
    return text.encode(errors="replace").decode()


def rejoined(text: str) -> str:
    """Each surrogate pair as one character. A half that stands alone becomes U+FFFD."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def clip(text: str, width: int) -> str:
    return Text(text[: width + 1]).clipped(width).plain


def clip_bytes(text: str, size: int) -> str:
    """In UTF-8, which follows a model's tokens more closely than characters do."""
    raw = text.encode(errors="replace")
    return text if len(raw) <= size else raw[: size - 3].decode(errors="ignore") + "…"


@dataclass(frozen=True)
class Mark:
    type: str
    offset: int
    length: int
    url: str | None = None
    language: str | None = None

    @property
    def end(self) -> int:
        return self.offset + self.length

    def moved(self, by: int) -> "Mark":
        return Mark(self.type, self.offset + by, self.length, self.url, self.language)


@dataclass(frozen=True)
class Text:
    plain: str = ""
    marks: tuple[Mark, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.plain)

    def __len__(self) -> int:
        return units(self.plain)

    def __add__(self, other: "Text | str") -> "Text":
        return join("", (self, other))

    def __radd__(self, other: str) -> "Text":
        return join("", (other, self))

    def marked(self, style: str, url: str | None = None) -> "Text":
        return Text(self.plain, (Mark(style, 0, len(self), url), *self.marks)) if self else self

    def with_first_line_ending(self, words: str) -> "Text":
        return self.inserted(units(self.plain.partition("\n")[0]), words)

    def with_line_replaced(self, old: str, new: "Text | str") -> "Text":
        """The last line that reads so, if any."""
        if (found := f"\n{self.plain}\n".rfind(f"\n{old}\n")) < 0:
            return self
        start, growth = units(self.plain[:found]), len(new := join("", [new])) - units(old)
        end = start + units(old)
        marks = [
            m.moved(growth) if m.offset >= end else replace(m, length=m.length + growth * (m.end >= end))
            for m in self.marks
            if m.offset < start or m.end > end
        ]
        plain = self.plain[:found] + new.plain + self.plain[found + len(old) :]
        return Text(plain, (*marks, *(mark.moved(start) for mark in new.marks)))

    def inserted(self, at: int, words: str) -> "Text":
        """Only a mark that goes on past that place covers the words."""
        encoded, added = self.plain.encode("utf-16-le"), units(words)
        before, after = (part.decode("utf-16-le") for part in (encoded[: 2 * at], encoded[2 * at :]))
        grown = (
            replace(m, length=m.length + added) if m.offset < at < m.offset + m.length else m
            for m in self.marks
        )
        return Text(before + words + after, tuple(m.moved(added) if m.offset >= at else m for m in grown))

    def clipped(self, width: int) -> "Text":
        if len(self) <= width:
            return self
        kept = self.plain.encode("utf-16-le")[: 2 * (width - 1)].decode("utf-16-le", "ignore")
        return self._start(kept) + "…"

    def stripped(self) -> "Text":
        return self._start(self.plain)

    def _start(self, kept: str) -> "Text":
        end = units(kept := kept.rstrip())
        return Text(
            kept,
            tuple(replace(m, length=min(m.length, end - m.offset)) for m in self.marks if m.offset < end),
        )


def join(separator: str, parts: Iterable[Text | str]) -> Text:
    """Empty parts are left out."""
    texts = [Text(part) if isinstance(part, str) else part for part in parts if part]
    marks: list[Mark] = []
    offset = 0
    for text in texts:
        marks += (mark.moved(offset) for mark in text.marks)
        offset += len(text) + units(separator)
    return Text(separator.join(text.plain for text in texts), tuple(marks))


def lines(*parts: Text | str) -> Text:
    return join("\n", parts)


def paragraphs(*parts: Text | str) -> Text:
    return join("\n\n", parts)


def bold(text: str) -> Text:
    return Text(text).marked("bold")


def folded(text: Text) -> Text:
    """Telegram does not nest quotes, so inner ones turn italic."""
    marks = (replace(m, type="italic") if m.type.endswith("blockquote") else m for m in text.marks)
    return Text(text.plain, tuple(marks)).marked("expandable_blockquote")
