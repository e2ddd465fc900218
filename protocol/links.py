"""No address is lost: one that cannot be a link in Telegram is written out after its words."""

import re
from collections.abc import Collection, Iterator

import pyromark

from protocol.text import Text

# Telegram refuses a whole message over one link to `localhost`, or to a placeholder such as `{host}`.
_LINKABLE = re.compile(
    r"https?://(?:[\w.~%:-]+@)?[\w-]+(?:\.[\w-]+)+\.?(?::(?P<port>[1-9][0-9]{0,4}))?(?:[/?#]\S*)?"
)
_MARKUP = re.compile(r"[\\`*_~\[\]|&$<]")


def is_linkable(address: str) -> bool:
    return bool((found := _LINKABLE.fullmatch(address)) and int(found["port"] or 0) < 2**16)


def with_addresses(markdown: str) -> str:
    """The same Markdown, where each link that a card cannot keep is followed by its address."""
    if "](" not in markdown and "]:" not in markdown:
        return markdown
    source = bytearray(markdown.encode())
    for end, address in sorted(_unkept(markdown), reverse=True):
        source[end:end] = " ({})".format(_MARKUP.sub(r"\\\g<0>", address)).encode()
    return source.decode()


def addresses_in(text: Text) -> list[str]:
    """Without mentions, which Telegram also takes as links."""
    urls = (mark.url for mark in text.marks if mark.url)
    return list(dict.fromkeys(url for url in urls if not url.startswith("tg:")))


def unlinked(text: Text, addresses: Collection[str]) -> Text:
    return Text(text.plain, tuple(mark for mark in text.marks if mark.url not in addresses))


def written_out(text: Text, addresses: Collection[str]) -> Text:
    ends = {(mark.offset + mark.length, mark.url) for mark in text.marks if mark.url in addresses}
    text = unlinked(text, addresses)
    for end, address in sorted(ends, reverse=True):
        text = text.inserted(end, f" ({address})")
    return text


def _unkept(markdown: str) -> Iterator[tuple[int, str]]:
    """Each with the byte that it ends at. A link needs words to stand on, and no table can hold one."""
    source, table_end = markdown.encode(), 0
    for event, span in pyromark.events_with_range(markdown, options=pyromark.Options.ENABLE_TABLES):
        match event:
            case {"Start": {"Table": _}}:
                table_end = span["end"]
            case {"Start": {"Link": {"dest_url": str(address)}} | {"Image": {"dest_url": str(address)}}}:
                label = source[span["start"] : span["end"]].decode().lstrip("![").partition("]")[0].strip()
                is_kept = label and span["start"] >= table_end and is_linkable(address)
                if not is_kept and address not in ("", label) and not address.startswith("#"):
                    yield span["end"], address
