"""Takes a phrase out of texts, stored records and files, and leaves their shape as it is."""

import json
import re
import unicodedata
import zipfile
import zlib
from contextlib import suppress
from html import unescape
from io import BytesIO
from itertools import product
from typing import Any

from protocol.grammar.text import UNSPACED

GAP = "[…]"

_WHOLE_BELOW = 5  # letters; `Ann` must not cut into `planning`
_SETTINGS = frozenset(("terms", "agent", "meant_for", "place", "step"))
# Code steers by what these fields hold, where that is a bare name.
_STEERING = frozenset(
    """
    about absent account audience bot cause choices day digest effect ending file_id id image_type key kind
    language meeting model offline order outcome pass_to procedure result right role seat stage status task to
    verdict wish withheld wrong
    """.split()  # noqa: SIM905
)
_NAMED_BY_CODE = frozenset(("remit", "arguments", "subject"))  # a seat, a tool call, a meeting
_FREE = frozenset(("arguments", "verbatim"))  # a model chose the fields too
_KEYED_BY_WORDS = frozenset(("tally", "workspace", "unposted"))
_NAME = re.compile(r"[\w./:-]+", re.ASCII)
_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "gb18030", "cp950", "cp1252")
_UNPACKED = 8 * 2**20  # bytes of an office file or a zip that are looked into
_APOSTROPHE = re.compile("['’‘ʼ＇]")
_ALIKE = ("'’‘ʼ＇", '"“”＂', "-‐‑‒–—−－")  # a phone or an editor puts one for another
_TO_FULL_WIDTH = 0xFEE0
_TAG = re.compile(r"<[^<>]*>")


class Redaction:
    def __init__(self, phrase: str) -> None:
        self._spellings = {phrase, *(_APOSTROPHE.sub(mark, phrase) for mark in "'’")}
        # A model's tool arguments are JSON inside JSON, where Chinese may be escaped.
        forms = dict.fromkeys((phrase, unicodedata.normalize("NFKC", phrase), json.dumps(phrase)[1:-1]))
        shape = "|".join(
            r"[\s_-]*".join("".join(map(_any_form, word)) for word in form.split()) for form in forms
        )
        is_unspaced = re.search(UNSPACED, phrase)
        if len(phrase) < _WHOLE_BELOW and not is_unspaced:
            shape = f"(?<![a-z0-9ａ-ｚ０-９])(?:{shape})(?![a-z0-9ａ-ｚ０-９])"
        self._shape = re.compile(shape, re.IGNORECASE)
        self._hints = {max(re.findall(r"[^\Wʼ]+", _plain(form)), key=len, default="") for form in forms}
        # A title or an ACK ends wherever its room does, which may be in the middle of the phrase.
        self._starts = [phrase[:n].lower() for n in range(2 if is_unspaced else _WHOLE_BELOW, len(phrase))]
        self.spoiled: set[str] = set()  # the digests of the files whose text was found in a record

    def finds(self, text: str) -> bool:
        return self.text(text) != text

    def text(self, text: str) -> str:
        if not self._may_hold(text):
            return text
        *cut, rest = self._shape.sub(GAP, text).split("…")
        return "…".join((*map(self._without_start, cut), rest))

    def record(self, raw: bytes) -> bytes:
        """Gives the same bytes where it finds nothing, or where they are no JSON object."""
        if not raw.startswith(b"{") or not self._may_hold(raw.decode(errors="replace")):
            return raw
        try:
            before = json.loads(raw)
        except ValueError:
            return raw
        after = self._value(before, "", free=False)
        return raw if after == before else json.dumps(after, ensure_ascii=False).encode()

    def file(self, content: bytes) -> bytes:
        """Plain text loses the words. Any other file that has them loses all."""
        with suppress(UnicodeDecodeError):
            if b"\0" not in content:
                return self.text(content.decode()).encode()
        return GAP.encode() if self._is_packed_in(content) or self._is_encoded_in(content) else content

    def _may_hold(self, text: str) -> bool:
        plain = _plain(text)
        may_be_cut = bool(self._starts) and "…" in text and self._starts[0] in text.lower()
        return may_be_cut or any(hint in plain for hint in self._hints)

    def _without_start(self, cut: str) -> str:
        start = next((each for each in reversed(self._starts) if cut[-len(each) :].lower() == each), "")
        return cut[: -len(start)] + GAP if start else cut

    def _value(self, value: Any, field: str, *, free: bool) -> Any:
        if not free and field in _SETTINGS:
            return value
        if isinstance(value, str):
            return value if not free and field in _STEERING and _NAME.fullmatch(value) else self.text(value)
        if isinstance(value, list):
            items = [self._value(item, field, free=free) for item in value]
            # With a gap in it, a rule is no longer what an operator confirmed.
            return [new for new, old in zip(items, value, strict=True) if new == old or field != "rules"]
        return self._fields(value, field, free=free) if isinstance(value, dict) else value

    def _fields(self, record: dict[str, Any], field: str, *, free: bool) -> dict[str, Any]:
        match record:
            case {"blob": {"digest": str(digest)}, "text": str(text)} if self.finds(text):
                self.spoiled.add(digest)
        fields = {}
        for name, value in record.items():
            is_field = name.isascii() and name.isidentifier() and field not in _KEYED_BY_WORDS
            is_kept = name == "name" and not free and not _NAMED_BY_CODE.isdisjoint(record)
            fields[name if is_field else self.text(name)] = (
                value if is_kept else self._value(value, name, free=free or name in _FREE)
            )
        return fields

    def _is_encoded_in(self, content: bytes) -> bool:
        lower = content.lower()
        for phrase, encoding in product(self._spellings, _ENCODINGS):
            with suppress(UnicodeEncodeError):
                wanted = phrase.encode(encoding).lower()
                # A few bytes turn up by chance in any picture, so the text around them must agree.
                at = lower.find(wanted)
                if at >= 0 and (len(wanted) >= 6 or self._reads_in(content, encoding)):
                    return True
        return False

    def _reads_in(self, content: bytes, encoding: str) -> bool:
        with suppress(UnicodeDecodeError):
            return self.finds(content.decode(encoding))
        return False

    def _is_packed_in(self, content: bytes) -> bool:
        room = _UNPACKED
        unreadable = (zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError, ValueError)
        with suppress(*unreadable), zipfile.ZipFile(BytesIO(content)) as archive:
            for name in sorted(archive.namelist(), key=lambda name: "/media/" in name):
                with archive.open(name) as member:
                    room -= len(part := member.read(room))
                text = part.decode(errors="ignore")
                # Word cuts a sentence into runs wherever it likes.
                if self.finds(f"{name} {text}") or self.finds(unescape(_TAG.sub("", text))):
                    return True
                if not room:
                    break
        return False


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKD", text).lower()


def _any_form(char: str) -> str:
    """A pattern for the character, and for those that a reader takes for it."""
    if alike := next((marks for marks in _ALIKE if char in marks), ""):
        escaped = (re.escape(json.dumps(mark)[1:-1]) for mark in alike if not mark.isascii())
        return f"(?:[{alike}]|{'|'.join(escaped)})"
    return f"[{re.escape(char)}{chr(ord(char) + _TO_FULL_WIDTH)}]" if "!" <= char <= "~" else re.escape(char)
