"""Carries a post or a gesture to Telegram, and decides what each kind of trouble means for it."""

import asyncio
import re
from io import BytesIO
from textwrap import wrap
from typing import IO

import structlog

from config.runtime.wording import words_in
from protocol.card import CAPTION_LENGTH, MESSAGE_LENGTH, Card, mention
from protocol.chat import Place, Upgraded
from protocol.core.steps import Sent
from protocol.failure import Cause, Failure
from protocol.foreign import one_line
from protocol.links import addresses_in, unlinked, written_out
from protocol.orders import Edit, Gesture, Order, PopUp, React, Send, ShowTyping
from protocol.text import Text, join, lines
from protocol.wording import Words
from store.errors import StorageFull
from store.files import TaskFiles
from store.orders import Claim
from store.store import Store
from workers.outcome import Outcome, PutBack
from workers.packing import marked, pack
from workers.sender import Moved, NotSent, Rejected, Sender, Throttled, Unsure
from workers.spooling import spooled

log = structlog.get_logger()

TRIES, LONGEST_PAUSE = 240, 15  # an outage of Telegram is waited out for about an hour
_ABOUT_MARKS = re.compile(r"(?i)entit|url")
_NAME = 28  # characters of each name in a refusal for several members


class Courier:
    def __init__(self, sender: Sender, store: Store) -> None:
        self._sender, self._store = sender, store

    async def carry(self, claim: Claim, work: Send | Gesture, files: TaskFiles) -> Outcome:
        if not (isinstance(work, Send) and (file := work.card.file)):
            return await self._carry(claim, work)
        if not (file.blob or file.zipped):
            return await self._carry(claim, work, BytesIO(marked(file.content)))
        try:
            with spooled() as content:
                await asyncio.to_thread(pack, file, files, content)
                return await self._carry(claim, work, content)
        except (FileNotFoundError, StorageFull) as trouble:
            reason = "it is no longer stored" if isinstance(trouble, OSError) else "the disk is full"
        log.warning("post.simplified", chat=claim.order.chat.id, reason=reason)
        if plainer := _without_the_cause(work, reason, words_in(claim.order.language)):
            return await self._carry(claim, plainer)
        return Failure(cause=Cause.INTERNAL, detail=reason)

    async def _carry(self, claim: Claim, work: Send | Gesture, content: IO[bytes] | None = None) -> Outcome:
        order = claim.order
        if isinstance(work, Send) and len(work.refused) > 1:
            work = _naming_all(work, words_in(order.language))
        try:
            if isinstance(work, Send):
                return await self._post(claim, work, content)
            await self._gesture(order, work)
        except (NotSent, Unsure, Rejected) as trouble:
            pause = await self._pause_after(claim, trouble)
            if not isinstance(work, Send):
                log.debug("gesture.failed", kind=work.kind, reason=str(trouble))
                is_owed = isinstance(work, Edit) and work.is_final and not isinstance(trouble, Rejected)
                return PutBack(pause) if is_owed and claim.tries < TRIES else None
            log.warning("post.failed", chat=order.chat.id, fate=type(trouble).__name__, reason=str(trouble))
            unsure = isinstance(trouble, Unsure)
            if isinstance(trouble, Rejected) or claim.tries >= TRIES:
                return Failure(
                    cause=Cause.TELEGRAM, detail=str(trouble), may_be_out=unsure or claim.unsure > 0
                )
            return PutBack(pause, unsure=unsure)
        return None

    async def _pause_after(self, claim: Claim, trouble: Exception) -> float:
        """Also passes on what the trouble says about the whole chat."""
        order = claim.order
        if isinstance(trouble, Throttled):
            await asyncio.to_thread(self._store.orders.hold_back, claim, trouble.seconds)
            return 0  # it waits in its chat's line, where an ACK lets its task go on
        if isinstance(trouble, Moved):
            await asyncio.to_thread(self._store.inbox.add, [Upgraded(old=order.chat.id, new=trouble.chat)])
        return min(0.25 * 2.0 ** (claim.tries - 1), LONGEST_PAUSE)

    async def _post(self, claim: Claim, work: Send, content: IO[bytes] | None) -> Sent:
        """Telegram cannot make a send idempotent, so a try that may have arrived is never just repeated."""
        order = claim.order
        if not (claim.unsure or work.resent):
            return await self._send(order, work, content)
        if work.once:
            return Sent()
        if ack := work.ack and work.ack.id_for(order.agent, order.chat.id):
            try:
                await self._sender.replace(order.chat.id, ack, work, content)
                return _sent(order, work, ack)
            except Rejected as rejected:
                log.warning("post.ack_not_editable", reason=str(rejected))
        if claim.unsure > 1:
            raise Rejected("no answer to two tries")
        log.warning("post.resent", chat=order.chat.id)
        again = work.card.text.with_first_line_ending(" " + words_in(order.language)("resent"))
        return await self._send(order, work.but(card=work.card.but(text=again)), content)

    async def _send(self, order: Order, work: Send, content: IO[bytes] | None) -> Sent:
        reply_to = work.reply_to.id_for(order.agent, order.chat.id) if work.reply_to else None
        try:
            return _sent(order, work, await self._sender.send(order.chat.id, work, reply_to, content))
        except Rejected as rejected:
            plainer = await self._without_links(order, work, str(rejected))
            if not (plainer := plainer or _without_the_cause(work, str(rejected), words_in(order.language))):
                raise
            log.warning("post.simplified", chat=order.chat.id, reason=str(rejected))
            return await self._send(order, plainer, content)

    async def _without_links(self, order: Order, work: Send, reason: str) -> Send | None:
        """Writes out the address that a refusal names, or all of them where it names none."""
        card, addresses = work.card, addresses_in(work.card.text)
        if not (addresses and _ABOUT_MARKS.search(reason)):
            return None
        # The library changes the case of a refusal's words.
        refused = [each for each in addresses if f"'{each.lower()}'" in reason.lower()] or addresses
        text = written_out(card.text, refused)
        if len(text) > (CAPTION_LENGTH if card.file else MESSAGE_LENGTH):
            text = unlinked(card.text, refused)
            for part in wrap(" ".join(refused), MESSAGE_LENGTH // 2, break_on_hyphens=False):
                ahead = Send(card=Card(text=Text(part)), topic=work.topic)
                await self._sender.send(order.chat.id, ahead, None)
        return work.but(card=card.but(text=text))

    async def _gesture(self, order: Order, work: Gesture) -> None:
        chat = order.chat.id
        match work:
            case PopUp():
                await self._sender.pop_up(work.query, work.text)
            case ShowTyping():
                await self._sender.show_typing(chat, work.topic)
            case React() if message := work.place.id_for(order.agent, chat):
                await self._sender.react(chat, message)
            case Edit() if message := work.place.id_for(order.agent, chat):
                await self._edit(chat, message, work)

    async def _edit(self, chat: int, message: int, work: Edit) -> None:
        if not work.text:
            await self._sender.remove_buttons(chat, message)
            return
        try:
            await self._sender.reword(chat, message, work.text, is_caption=work.is_caption)
        except Rejected as rejected:
            if not (work.text.marks and _ABOUT_MARKS.search(str(rejected))):
                raise
            await self._edit(chat, message, work.but(text=Text(work.text.plain)))


def _sent(order: Order, work: Send, message: int) -> Sent:
    file = work.card.file
    return Sent(
        place=Place(account=order.agent, chat=order.chat.id, message=message),
        text=work.card.text.plain,
        file=file and file.name,
    )


def _naming_all(refusal: Send, words: Words) -> Send:
    members = {member.id: mention(member, _NAME) for member in refusal.refused}
    names = words("refusal.for_all") + join(words("help.comma"), members.values())
    text = lines(refusal.card.text.clipped(MESSAGE_LENGTH - len(names) - 1), names)
    return refusal.but(card=refusal.card.but(text=text))


def _without_the_cause(work: Send, reason: str, words: Words) -> Send | None:
    """The words matter more than their formatting, their topic, their file or what they answer."""
    text, file = work.card.text, work.card.file
    if file and (file.is_picture or file.is_video) and re.search(r"(?i)photo|image|video", reason):
        return work.but(card=work.card.but(file=file.but(as_document=True)))
    if text.marks and _ABOUT_MARKS.search(reason):
        return work.but(card=work.card.but(text=Text(text.plain)))
    if work.topic and not work.needs_topic and re.search(r"(?i)thread not found|topic_deleted", reason):
        return work.but(topic=None, reply_to=None)
    if work.reply_to and re.search(r"(?i)replied not found", reason):
        return work.but(reply_to=None)
    if file and not file.vital:
        note = words("file_refused", name=file.name, reason=one_line(reason, 120))
        return work.but(card=work.card.but(text=text.with_first_line_ending(f"\n{note}"), file=None))
    return None
