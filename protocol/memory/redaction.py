"""Takes a phrase out of texts, stored records and files, and leaves their shape as it is."""

import json
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import date
from enum import EnumType
from functools import cache
from html import unescape
from io import BytesIO
from itertools import chain, product
from types import UnionType
from typing import IO, Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel

from protocol.attachments import Document
from protocol.grammar.text import UNSPACED, normalized
from protocol.pieces import decoded, pieces, rewritten
from protocol.record import Holds

GAP = "[…]"

_WHOLE_BELOW = 5  # letters; `Ann` must not cut into `planning`
_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "gb18030", "cp950", "cp1252")
_UNPACKED = 8 * 2**20  # bytes of an office file or a zip that are looked into
_APOSTROPHE = re.compile("['’‘ʼ＇]")
_ALIKE = ("'’‘ʼ＇", '"“”＂', "-‐‑‒–—−－")  # a phone or an editor puts one for another
_TO_FULL_WIDTH = 0xFEE0
_TAG = re.compile(r"<[^<>]*>")


class Redaction:
    def __init__(self, phrase: str, agents: Collection[str] = ()) -> None:
        self._agents = agents  # their names
        self._spellings = {phrase, *(_APOSTROPHE.sub(mark, phrase) for mark in "'’")}
        # A model's tool arguments are JSON inside JSON, where Chinese may be escaped.
        forms = dict.fromkeys((phrase, unicodedata.normalize("NFKC", phrase), json.dumps(phrase)[1:-1]))
        shape = "|".join(map(_shape_of, forms))
        is_unspaced = re.search(UNSPACED, phrase)
        if len(phrase) < _WHOLE_BELOW and not is_unspaced:
            shape = f"(?<![a-z0-9ａ-ｚ０-９])(?:{shape})(?![a-z0-9ａ-ｚ０-９])"
        self._shape = re.compile(shape, re.IGNORECASE)
        self._hints = {max(re.findall(r"[^\Wʼ]+", _plain(form)), key=len, default="") for form in forms}
        # A title or an ACK ends wherever its space does, which may be in the middle of the phrase.
        self._starts = [phrase[:n].lower() for n in range(2 if is_unspaced else _WHOLE_BELOW, len(phrase))]
        self.spoiled: set[str] = set()  # the digests of the files whose text was found in a record

    def finds(self, text: str) -> bool:
        return self.text(text) != text

    def text(self, text: str) -> str:
        if not self._may_hold(text):
            return text
        *cut, rest = self._shape.sub(GAP, text).split("…")
        return "…".join((*map(self._without_start, cut), rest))

    def record(self, raw: bytes, form: Any = Any, packed: Any = Any) -> bytes:
        """Gives the same bytes where it finds nothing, or where they are no JSON object.

        `packed` is the type of a record that is packed in it. All that no type accounts for counts as words.
        """
        if not raw.startswith(b"{") or not self.may_be_in(raw):
            return raw
        try:
            before = json.loads(raw)
        except ValueError:
            return raw
        after = self._value(before, form, packed)
        return raw if after == before else json.dumps(after, ensure_ascii=False).encode()

    def may_be_in(self, raw: bytes) -> bool:
        return self._may_hold(raw.decode(errors="replace"))

    def file(self, content: bytes) -> bytes:
        return b"".join(self.stream(BytesIO(content)))

    def stream(self, file: IO[bytes]) -> Iterator[bytes]:
        """Plain text loses the words. Any other file that has them loses all."""
        if _is_plain(file):
            return (text.encode() for text in rewritten(decoded(file, "utf-8"), self.text))
        return iter([GAP.encode()]) if self._is_packed_in(file) or self._is_encoded_in(file) else pieces(file)

    def _may_hold(self, text: str) -> bool:
        plain = _plain(text)
        may_be_cut = bool(self._starts) and "…" in text and self._starts[0] in text.lower()
        return may_be_cut or any(hint in plain for hint in self._hints)

    def _without_start(self, cut: str) -> str:
        start = next((each for each in reversed(self._starts) if cut[-len(each) :].lower() == each), "")
        return cut[: -len(start)] + GAP if start else cut

    def _value(self, value: Any, form: Any, packed: Any) -> Any:
        if Holds.RECORD in (forms := alternatives(form)):
            forms, packed = [packed], Any
        if isinstance(value, str):
            is_fixed = _is_fixed(value, forms) or (
                Holds.AGENT in forms and value.lower().strip("@ ") in self._agents
            )
            return value if is_fixed else self.text(value)
        if isinstance(value, list):
            item = next((get_args(each)[0] for each in forms if get_origin(each) in (tuple, list)), Any)
            pairs = ((old, self._value(old, item, packed)) for old in value)
            return [new for old, new in pairs if new == old or Holds.WHOLE_ITEMS not in forms]
        if not isinstance(value, dict):
            return value
        record = next((each for each in forms if _is_one(each, value)), None)
        if record is Document and self.finds(value.get("text") or value.get("outline") or ""):
            self.spoiled.add(value["blob"]["digest"])
        key, other = next((get_args(each) for each in forms if get_origin(each) is dict), (str, Any))
        fields, clean = _fields(record) if record else {}, {}
        for name, part in value.items():
            is_fixed = _is_fixed(name, alternatives(key)) or (
                key is str and name.isascii() and name.isidentifier()
            )
            part = self._value(part, fields.get(name, other), packed)
            clean[name if is_fixed else self.text(name)] = part
        return clean

    def _is_encoded_in(self, file: IO[bytes]) -> bool:
        for phrase, encoding in product(self._spellings, _ENCODINGS):
            with suppress(UnicodeEncodeError):
                wanted = phrase.encode(encoding).lower()
                # A few bytes turn up by chance in any picture, so the text around them must agree.
                if _has(file, wanted) and (len(wanted) >= 6 or self._reads_in(file, encoding)):
                    return True
        return False

    def _reads_in(self, file: IO[bytes], encoding: str) -> bool:
        with suppress(UnicodeDecodeError):
            gaps = sum(text.count(GAP) for text in rewritten(decoded(file, encoding), self.text))
            return gaps > sum(text.count(GAP) for text in decoded(file, encoding))
        return False

    def _is_packed_in(self, file: IO[bytes]) -> bool:
        space = _UNPACKED
        unreadable = (zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError, ValueError)
        with suppress(*unreadable), zipfile.ZipFile(file) as archive:
            for name in sorted(archive.namelist(), key=lambda name: "/media/" in name):
                with archive.open(name) as member:
                    space -= len(part := member.read(space))
                text = part.decode(errors="ignore")
                # Word cuts a sentence into runs wherever it likes.
                if self.finds(f"{name} {text}") or self.finds(unescape(_TAG.sub("", text))):
                    return True
                if not space:
                    break
        return False


def was_redacted(file: IO[bytes]) -> bool:
    return _is_plain(file) and _has(file, GAP.encode())


def _is_plain(file: IO[bytes]) -> bool:
    with suppress(UnicodeDecodeError):
        return not any("\0" in text for text in decoded(file, "utf-8"))
    return False


def _has(file: IO[bytes], wanted: bytes) -> bool:
    window = b""
    return any(wanted in (window := window[-len(wanted) :] + piece.lower()) for piece in pieces(file))


def alternatives(form: Any) -> list[Any]:
    """The types that a field may have, and what it says that it holds."""
    if get_origin(form) is Annotated:
        said = [mark for mark in form.__metadata__ if isinstance(mark, Holds)]
        return said if said and form.__origin__ is str else said + alternatives(form.__origin__)
    if get_origin(form) in (Union, UnionType):
        return [each for part in get_args(form) for each in alternatives(part)]
    return [form]


@cache
def _fields(record: type[BaseModel]) -> dict[str, Any]:
    return {name: field.rebuild_annotation() for name, field in record.model_fields.items()}


def _is_one(form: Any, value: dict[str, Any]) -> bool:
    """Where a field takes several records, `kind` tells them apart."""
    if not (isinstance(form, type) and issubclass(form, BaseModel)):
        return False
    return "kind" not in value or value["kind"] in get_args(_fields(form).get("kind"))


def _is_fixed(value: str, forms: list[Any]) -> bool:
    """A model may write anything where a choice belongs."""
    if Holds.NO_WORDS in forms or date in forms:
        return True
    choices = (each if isinstance(each, EnumType) else get_args(each) for each in forms)
    return value.strip().lower() in (each.lower() for each in chain(*choices) if isinstance(each, str))


def _plain(text: str) -> str:
    return normalized("NFKD", text).lower()


def _shape_of(phrase: str) -> str:
    """A gap between two words gives nothing back, or a line of dashes would be tried in every way."""
    shape = ""
    for word in phrase.split():
        joiners = "".join(joiner for joiner in "_-" if joiner != word[0])
        shape += (shape and rf"[\s{joiners}]{{0,256}}+") + "".join(map(_any_form, word))
    return shape


def _any_form(char: str) -> str:
    """A pattern for the character, and for those that a reader takes for it."""
    if alike := next((marks for marks in _ALIKE if char in marks), ""):
        escaped = (re.escape(json.dumps(mark)[1:-1]) for mark in alike if not mark.isascii())
        return f"(?:[{alike}]|{'|'.join(escaped)})"
    return f"[{re.escape(char)}{chr(ord(char) + _TO_FULL_WIDTH)}]" if "!" <= char <= "~" else re.escape(char)
