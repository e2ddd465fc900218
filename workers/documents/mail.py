"""An e-mail's headers and text, and the files that are attached to it."""

from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes, policy
from email.message import EmailMessage
from mimetypes import guess_extension

from html_to_markdown import ConversionOptions, convert

from config.runtime.decoding import plain_text
from workers.documents.archive import Member
from workers.documents.contents import Contents

_HEADERS = ("From", "To", "Cc", "Date", "Subject")


def parse(content: bytes) -> Contents:
    mail = message_from_bytes(content, policy=policy.default)
    files = [(name, len(file or b"")) for name, file in members(content)]
    head = [f"{name}: {mail[name]}" for name in _HEADERS if name in mail]
    head += [f"Attached: {name}" for name, _ in files]
    bodies = (_text(part) for part in _parts(mail) if _is_body(part))
    return Contents("\n\n".join(["\n".join(head), *bodies]), members=files)


def members(content: bytes) -> Iterator[Member]:
    for part in _parts(message_from_bytes(content, policy=policy.default)):
        if not _is_body(part):
            name = part.get_filename() or f"attachment{guess_extension(part.get_content_type()) or ''}"
            yield name, _content(part)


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
        return b"".join(each.as_bytes() for each in part.walk() if each in part.get_payload())
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _text(part: EmailMessage) -> str:
    text = _decoded(_content(part), part.get_content_charset("utf-8"))
    if part.get_content_subtype() == "html":
        options = ConversionOptions(skip_images=True, extract_metadata=False, compact_tables=True)
        text = convert(text, options).content or ""
    return text.replace("\r\n", "\n").strip()


def _decoded(content: bytes, charset: str) -> str:
    with suppress(LookupError, UnicodeError):
        return content.decode(charset)
    plain = plain_text(content)  # many a mail says GB2312 and is GBK
    return plain.text if plain else content.decode(errors="replace")
