"""/ledger, /due, /score and /health, and the reminder on a review date."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from config.runtime import policy
from config.runtime.wording import vocabulary_of, words_in
from protocol.card import MESSAGE_LENGTH, File
from protocol.foreign import one_line
from protocol.grammar import Command, Verb
from protocol.grammar.text import EDGE, any_of
from protocol.ledger import pages
from protocol.ledger.accounts import id_in
from protocol.ledger.decisions import Decision, SeatRecord, Weight
from protocol.ledger.worth import LOOKED_AT, worth
from protocol.text import Text, bold, lines, paragraphs
from protocol.wording import Words
from router.context import Context
from router.desk.message import Message, Refusal
from router.feature import Feature
from router.features.seats import seat_named

_LISTED, _FEW = 15, 5
_REMINDED = 200  # in one tick
_PAGE = re.compile(r"(?:\bpage (\d{1,6})|第 ?(\d{1,6}) ?页)\Z", re.IGNORECASE)


def _ledger(message: Message, command: Command) -> None:
    id_, rest = id_in(text := command.text.strip(), bare=False)
    if id_ and not rest:
        _show(message, find(message, id_))
        return
    store, words, asked = message.cx.store.ledger, message.words, _PAGE.search(text)
    wanted = text[: asked.start()].rstrip() if asked else text
    page = max(1, int(asked[1] or asked[2])) if asked else 1
    skip = (page - 1) * _LISTED
    found = store.search(message.chat, wanted, _LISTED + 1, skip)
    again = " ".join(("/ledger", *wanted.split()))
    if not found:
        why = "no_page" if page > 1 else "no_match" if wanted else "empty"
        message.answer(words(f"ledger.{why}", text=one_line(wanted, 60), page=page, command=again))
        return
    more = words("ledger.next_page", command=again, page=page + 1) if len(found) > _LISTED else ""
    rows = _rows(message.cx.zone_of(message.chat), words, found[:_LISTED])
    message.answer(lines(bold(words("ledger.heading")), *rows, words("ledger.how", id=found[0].id), more))


def _list_due(message: Message, _: Command) -> None:
    found, count = message.cx.store.ledger.due(message.chat, message.cx.now, _LISTED)
    message.answer(
        _due(message.cx.zone_of(message.chat), message.words, found, count)
        if found
        else message.words("ledger.none_due")
    )


def _score(message: Message, command: Command) -> None:
    records, words, text = message.cx.store.ledger.records(message.chat), message.words, command.text.strip()
    if reset := re.fullmatch(rf"(?is){any_of(vocabulary_of()['reset'])}{EDGE}\s*(.+)", text):
        _reset(message, reset[1])
    elif records and text:
        labels = {seat: record.label for seat, record in records.items()}
        message.answer(_records(words, [records[seat_named(message.cx, text, labels)]]))
    else:
        found = list(worth(message.cx.store.ledger.latest(message.chat, LOOKED_AT), words))
        councils = lines(bold(words("ledger.worth.heading")), *found) if found else ""
        seats = _records(words, records.values()) if records else words("ledger.no_records")
        message.answer(paragraphs(seats, councils))


def _records(words: Words, records: Iterable[SeatRecord]) -> Text:
    return lines(bold(words("ledger.records")), *_scores(words, records), words("ledger.weights"))


def _health(message: Message, _: Command) -> None:
    cx, chat, words = message.cx, message.chat, message.words
    overdue, late = cx.store.ledger.due(chat, cx.now, _FEW)
    unanimous, collapses = cx.store.ledger.collapses(chat, _FEW)
    weak = [each for each in cx.store.ledger.records(chat).values() if each.weight is Weight.DOUBTED]
    zone = cx.zone_of(message.chat)
    message.answer(
        paragraphs(
            lines(bold(words("ledger.health.overdue", count=late)), *_rows(zone, words, overdue)),
            lines(bold(words("ledger.health.collapses", count=collapses)), *_rows(zone, words, unanimous)),
            bold(words("ledger.health.waiting", count=cx.store.memory.waiting(chat))),
            lines(bold(words("ledger.health.weak", count=len(weak))), *_scores(words, weak)),
        )
    )


def _remind(cx: Context) -> None:
    """One message for each topic, however many fell due while PassTo was away."""
    ledger, fallen = cx.store.ledger, defaultdict(list)
    for chat_key, id_ in ledger.reminders(cx.now, _REMINDED):
        ledger.reminded(cx.tx, chat_key, id_)
        chat = cx.store.chats.find(chat_key)
        if not policy.refusal(cx.config, cx.config.router, chat, posting=True) and (
            decision := ledger.get(chat, id_)
        ):
            fallen[chat, decision.topic].append(decision)
    for (chat, topic), decisions in fallen.items():
        language = cx.language_in(chat, decisions[-1].language)
        text = _due(cx.zone_of(chat), words_in(language), decisions[:_LISTED], len(decisions))
        cx.say(chat, language, text, topic=topic, rings=True)


def find(message: Message, id_: str) -> Decision:
    if decision := message.cx.store.ledger.get(message.chat, id_):
        return decision
    raise Refusal("meeting.ledger.no_decision", id=id_)


def _reset(message: Message, typed: str) -> None:
    if not message.from_operator:
        raise Refusal("meeting.ledger.only_operators")
    cx, chat, ledger = message.cx, message.chat, message.cx.store.ledger
    labels = {name: each.label for name, each in (ledger.records(chat) | ledger.seats(chat)).items()}
    seat = seat_named(cx, typed, labels)
    ledger.drop_seat(cx.tx, chat, seat)
    ledger.save_record(cx.tx, chat, SeatRecord(seat=seat, label=labels[seat]))
    message.answer(message.words("ledger.reset", seat=labels[seat]))


def _show(message: Message, decision: Decision) -> None:
    words, timezone = message.words, message.cx.zone_of(message.chat)
    text = lines(
        bold(pages.title(decision, words, timezone)),
        *(
            bold(words("meeting.heading", name=heading))
            + (f" {items[0]}" if len(items) == 1 else "".join(f"\n• {item}" for item in items))
            for heading, items in pages.parts(decision, words, timezone)
        ),
    )
    whole = File(name=f"{decision.id}.txt", content=text.plain.encode())
    message.answer(text, file=whole if len(message.cx.signed(text)) > MESSAGE_LENGTH else None)


def _due(zone: str, words: Words, decisions: Sequence[Decision], count: int) -> Text:
    heading, how = words("ledger.due", count=count), words("ledger.how_outcome", id=decisions[0].id)
    return lines(bold(heading), *_rows(zone, words, decisions), how)


def _rows(zone: str, words: Words, decisions: Iterable[Decision]) -> list[str]:
    return [pages.row(decision, words, zone) for decision in decisions]


def _scores(words: Words, records: Iterable[SeatRecord]) -> list[str]:
    return [
        words("ledger.score", seat=each.label, right=each.right, outcomes=each.outcomes, percent=each.percent)
        + ("" if each.weight is Weight.PLAIN else " · " + words(f"ledger.weight.{each.weight}"))
        for each in records
    ]


FEATURE = Feature(
    commands={
        Verb("ledger", "records"): _ledger,
        Verb("due", "records"): _list_due,
        Verb("score", "records"): _score,
        Verb("health", "records"): _health,
    },
    on_tick=[_remind],
)
