"""Makes one message of what came as several: a paste's parts, the bots' copies, a recording's words."""

from collections import defaultdict
from collections.abc import Sequence

from config.runtime import policy
from protocol.chat import Chat, Said
from protocol.failure import Cause, Failure
from protocol.team import Voice
from router.context import Context
from router.desk.message import identity_of
from router.desk.recordings import own_recording, quoted_recording
from router.events import messages, speaking
from router.events.reading import GRAMMAR
from router.succession import as_heard_today
from store.bundles import Bundle
from store.inbox import Released, Transcribed

TAIL, COPY = 2.0, 0.5  # seconds that a message waits for its next part, and for a worker's copy
_WAKING = 6  # seconds for the first polls after a restart, which may bring a tail
_APART = 10  # seconds at most between the sending of two parts
_FULL, _MOST = 4096, 200  # units in a part; parts and copies in a bundle


def arrive(cx: Context, said: Said, at: float) -> bool:
    """False where an earlier message had to go first, so that this one is still to be handled."""
    bundles, chat = cx.store.bundles, cx.store.chats.find(said.place.chat)
    said, slot = as_heard_today(cx, said), bundles.slot(chat, said)
    bundle = None if said.edited else _held(cx, slot)
    if bundle and (bundle.order or not _belongs(cx, said, bundle.parts)):
        if _overtakes(said, bundle):
            messages.take(cx, said, chat, at)
        elif not bundle.order and _longest(bundle.parts)[-1].may_be_split:
            _let_go(cx, chat, slot, bundle)
            return False
        else:
            bundles.put(cx.tx, slot, bundle.but(behind=(*bundle.behind, said)))
        return True
    parts = (*bundle.parts, said) if bundle else (said,)
    if wait := _wait(cx, chat, parts):
        bundles.put(
            cx.tx, slot, (bundle or Bundle(parts=parts, at=at, until=0)).but(parts=parts, until=at + wait)
        )
    elif bundle:
        _let_go(cx, chat, slot, bundle.but(parts=parts))
    else:
        messages.take(cx, said, chat, at)
    return True


def look(cx: Context) -> bool:
    """Whether any message is held. Its release goes through the inbox, behind what came meanwhile."""
    slots = cx.store.bundles.slots()
    since = cx.awake_since + TAIL if cx.now < cx.awake_since + _WAKING else 0
    cx.store.inbox.add(
        (Released(slot=slot) for slot, until in slots.items() if since <= until <= cx.now), cx.tx
    )
    return bool(slots)


def release(cx: Context, slot: str) -> None:
    if not (bundle := _held(cx, slot)) or bundle.until > cx.now:
        return
    chat = cx.store.chats.find(bundle.parts[0].place.chat)
    if bundle.order:
        late = Failure(cause=Cause.DEADLINE, spend=cx.spent_on(chat, bundle.order))
        cx.store.orders.withdraw(cx.tx, bundle.order, "", None, spare_if_tried=False)
        transcribed(cx, Transcribed(slot=slot, order=bundle.order, result=late))
    else:
        _let_go(cx, chat, slot, bundle)


def transcribed(cx: Context, event: Transcribed) -> None:
    if (bundle := _held(cx, event.slot)) and bundle.order == event.order:
        cx.store.bundles.drop(cx.tx, event.slot)
        cx.store.inbox.add(bundle.behind, cx.tx)
        speaking.go_on(cx, cx.store.chats.find(bundle.parts[0].place.chat), bundle, event.result)


def give_up(cx: Context, event: Said | Released | Transcribed) -> Said | None:
    """After an error, or what is held would fail again and again. Gives the message to apologise for."""
    bundles = cx.store.bundles
    if isinstance(event, Said):
        slot = bundles.slot(cx.store.chats.find(event.place.chat), event)
    else:
        slot = event.slot
    bundle = bundles.get(slot)
    bundles.drop(cx.tx, slot)
    return bundle.parts[0] if bundle else event if isinstance(event, Said) else None


def _held(cx: Context, slot: str) -> Bundle | None:
    bundle = cx.store.bundles.get(slot)
    return bundle and bundle.but(parts=tuple(as_heard_today(cx, part) for part in bundle.parts))


def _belongs(cx: Context, said: Said, parts: Sequence[Said]) -> bool:
    if any(_is_copy(said, part) for part in parts):
        return True
    if not (own := [part for part in parts if part.place.account == said.place.account]):
        return False
    last = own[-1]
    is_apart = not 0 <= said.date - last.date <= _APART or (said.forwarded, said.author) != (
        last.forwarded,
        last.author,
    )
    starts_anew = said.text.startswith(("/", "@")) and GRAMMAR.parse(said.text, cx.team)
    return bool(last.may_be_split and said.length and not (is_apart or starts_anew))


def _overtakes(said: Said, bundle: Bundle) -> bool:
    """A member's words keep their order, but /cancel waits for no recording. A slot holds one at a time."""
    if own_recording(said) or quoted_recording(said):
        return False
    return said.text.startswith(("/cancel", "/status")) if bundle.order else _lags(said, bundle.parts)


def _lags(said: Said, parts: Sequence[Said]) -> bool:
    """It is no later than the parts, and comes from a bot that has not got to them yet."""
    return said.date <= parts[-1].date and all(part.place.account != said.place.account for part in parts)


def _is_copy(said: Said, part: Said) -> bool:
    if said.place.account == part.place.account or said.place.is_shared:
        return said.place.message == part.place.message
    return identity_of(said.but(reply_to=None)) == identity_of(part.but(reply_to=None))


def _wait(cx: Context, chat: Chat, parts: Sequence[Said]) -> float:
    said = parts[-1]
    if said.edited or len(parts) >= _MOST or not policy.allows(cx.config, chat, said.sender):
        return 0
    if _longest(parts)[-1].may_be_split:
        return TAIL
    # In a basic group only the worker is told that a message replies to its card.
    if not chat.can_be_upgraded or said.forwarded or any(part.reply_to for part in parts):
        return 0
    has_cards = len(cx.bots) > 1 and policy.group(cx.config, chat).voice is Voice.EACH
    may_act = GRAMMAR.parse(parts[0].text, cx.team) or (said.attachment and not said.album)
    return COPY if has_cards and may_act else 0


def _let_go(cx: Context, chat: Chat, slot: str, bundle: Bundle) -> None:
    cx.store.bundles.drop(cx.tx, slot)
    cx.store.inbox.add(bundle.behind, cx.tx)
    chain, router = _longest(bundle.parts), cx.config.router
    heads = [part for part in bundle.parts if _is_copy(part, chain[0])]
    head = max(heads, key=lambda each: (bool(each.reply_to), each.place.account == router))
    for tail in chain[1:]:  # so that a late copy of it is no message of its own
        cx.store.chats.is_first(cx.tx, identity_of(tail.but(reply_to=head.reply_to)))
    # An app drops the line break that it cuts at. Only a full part may end inside a word.
    text = "".join(part.text + ("" if part.length >= _FULL else "\n") for part in chain[:-1]) + chain[-1].text
    others = [each for each in heads if each.place.account != head.place.account]
    messages.take(cx, head.but(text=text), chat, bundle.at, identity=identity_of(head), copies=others)


def _longest(parts: Sequence[Said]) -> list[Said]:
    """The parts as the bot that heard most of them has them."""
    by_account: dict[str, dict[int, Said]] = defaultdict(dict)
    for part in parts:
        by_account[part.place.account][part.place.message] = part
    return list(max(by_account.values(), key=len).values())
