"""The edits that keep a card true after it was posted."""

from collections.abc import Sequence

from protocol.card import stamped
from protocol.core.journal import Entry
from protocol.core.stamps import Stamp
from protocol.core.steps import Progress, Sent
from protocol.orders import Edit
from protocol.text import Text
from protocol.turn import Answer
from protocol.units import MINUTE
from protocol.wording import Words


def stamps(stamp: Stamp, words: Words) -> list[Edit]:
    edits = []
    for posted in stamp.cards:
        card, sent = posted.post.card(words), posted.sent
        if card.text.plain != sent.text:  # it went out plainer, or in other words, and those must stand
            card = card.but(text=Text(sent.text))
        if sent.place:
            text = stamped(card, stamp.said, words, is_caption=bool(sent.file))
            edits.append(Edit(place=sent.place, text=text, is_caption=bool(sent.file), is_final=True))
    return edits


def restoring(progress: Progress, entries: Sequence[Entry], words: Words) -> list[Edit]:
    """Takes the progress off an ACK. It shows some only once a tool was called, or a minute has passed."""
    places = [entry.result.place if isinstance(entry.result, Sent) else None for entry in entries]
    if not (progress.ack and progress.card and progress.ack in places):
        return []
    ack, *later = entries[places.index(progress.ack) :]
    if not any(
        entry.at - ack.at >= MINUTE or (isinstance(entry.result, Answer) and entry.result.calls)
        for entry in later
    ):
        return []
    return [Edit(place=progress.ack, text=progress.card(words).text, is_final=True)]
