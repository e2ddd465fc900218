"""An e-mail's headers and text, and the files that are attached to it."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes, policy
from email.message import EmailMessage
from mimetypes import guess_extension

from lxml import html

from config.runtime.decoding import plain_text
from workers.documents.contents import Contents
from workers.html_text import as_markdown

_HEADERS = ("From", "Reply-To", "To", "Cc", "Bcc", "Date", "Subject")


def parse(content: bytes) -> Contents:
    files = members(content)
    return Contents(files[0][1].decode(), members=[(name, len(file)) for name, file in files])


def members(content: bytes) -> list[tuple[str, bytes]]:
    """The mail's own text comes first."""
    mail = message_from_bytes(content.removeprefix(BOM_UTF8), policy=policy.default)
    parts = list(_parts(mail))
    attached = [(_name(part), _content(part)) for part in parts if not _is_body(part)]
    head = [f"{name}: {mail[name]}" for name in _HEADERS if name in mail]
    head += [f"Attached: {name}" for name, _ in attached]
    text = "\n\n".join(["\n".join(head), *(_text(part) for part in parts if _is_body(part))])
    return [("message.txt", text.encode(errors="replace")), *attached]


def _name(part: EmailMessage) -> str:
    name = re.split(r"[/\\]", part.get_filename() or "")[-1]
    return name or f"attachment{guess_extension(part.get_content_type()) or ''}"


def _parts(part: EmailMessage) -> Iterator[EmailMessage]:
    """Of a text that comes in several forms, the richest: its plain form is often a stub."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    inner = [each for each in part.iter_parts() if isinstance(each, EmailMessage)]
    if part.get_content_subtype() == "alternative":
        forms = [each for each in inner if _is_body(each) or each.is_multipart()]
        inner = [each for each in inner if each not in forms[:-1]]
    for each in inner:
        yield from _parts(each)


def _is_body(part: EmailMessage) -> bool:
    is_text = part.get_content_type() in {"text/plain", "text/html"}
    return is_text and not (part.is_attachment() or part.get_filename())


def _content(part: EmailMessage) -> bytes:
    if part.is_multipart():  # a forwarded mail
        return b"".join(each.as_bytes() for each in part.get_payload() if isinstance(each, EmailMessage))
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _text(part: EmailMessage) -> str:
    text = _decoded(_content(part), part.get_content_charset("utf-8"))
    if part.get_content_subtype() == "html":
        text = as_markdown(_with_strokes(text))
    return text.replace("\r\n", "\n").strip()


def _with_strokes(page: str) -> str:
    """Many a mail program strikes words out by a style, which the converter does not look at."""
    if "line-through" not in page:
        return page
    root = html.document_fromstring(page.encode(errors="replace"), html.HTMLParser(encoding="utf-8"))
    for element in root.findall(".//*[@style]"):
        if "line-through" in element.get("style", "") and element.tag not in {"s", "del", "strike"}:
            stroke = html.Element("s")
            stroke.text, element.text = element.text, None
            stroke.extend(list(element))
            element.append(stroke)
    return html.tostring(root, encoding="unicode")


def _decoded(content: bytes, charset: str) -> str:
    with suppress(LookupError, UnicodeError):
        return content.decode(charset)
    plain = plain_text(content)  # many a mail says GB2312 and is GBK
    return plain.text if plain else content.decode(errors="replace")
