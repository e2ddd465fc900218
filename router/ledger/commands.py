"""/ledger, /due, /score and /health, and the reminder on a review date."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from config.runtime import policy
from config.runtime.wording import words_in
from protocol import ledger_pages
from protocol.card import MESSAGE_LENGTH, File
from protocol.foreign import one_line
from protocol.grammar import Command
from protocol.grammar.outcomes import id_in
from protocol.grammar.text import fold
from protocol.ledger import Decision, SeatRecord, Weight
from protocol.text import Text, bold, lines, paragraphs
from protocol.wording import Words
from router.context import Context
from router.desk import requests
from router.desk.visit import Refusal, Visit

_LISTED, _FEW = 15, 5
_REMINDED = 200  # in one tick
_PAGE = re.compile(r"(.*?)\s*(?:\bpage (\d{1,6})|第 ?(\d{1,6}) ?页)?", re.DOTALL | re.IGNORECASE)
_RESET = re.compile(r"(?:reset\b|重置)\s*(.+)", re.DOTALL | re.IGNORECASE)


def ledger(visit: Visit, command: Command) -> None:
    requests.check_length(visit, text := command.text.strip())
    id_, rest = id_in(text, bare=False)
    if id_ and not rest:
        _show(visit, find(visit, id_))
        return
    store, words, asked = visit.cx.store.ledger, visit.words, _PAGE.fullmatch(text)
    wanted, page = (asked[1], max(1, int(asked[2] or asked[3] or 1))) if asked else (text, 1)
    skip = (page - 1) * _LISTED
    found = store.search(visit.chat, wanted, _LISTED + 1, skip)
    again = " ".join(("/ledger", *wanted.split()))
    if not found:
        why = "no_page" if page > 1 else "no_match" if wanted else "empty"
        visit.answer(words(f"ledger.{why}", text=one_line(wanted, 60), page=page, command=again))
        return
    more = words("ledger.next_page", command=again, page=page + 1) if len(found) > _LISTED else ""
    rows = _rows(visit.cx, words, found[:_LISTED])
    visit.answer(lines(bold(words("ledger.heading")), *rows, words("ledger.how", id=found[0].id), more))


def due(visit: Visit) -> None:
    found, count = visit.cx.store.ledger.due(visit.chat, visit.cx.now, _LISTED)
    visit.answer(_due(visit.cx, visit.words, found, count) if found else visit.words("ledger.none_due"))


def score(visit: Visit, command: Command) -> None:
    records, words, text = visit.cx.store.ledger.records(visit.chat), visit.words, command.text.strip()
    if reset := _RESET.fullmatch(text):
        _reset(visit, reset[1])
    elif not records:
        visit.answer(words("ledger.no_records"))
    else:
        labels = {seat: record.label for seat, record in records.items()}
        shown = [records[seat_named(visit.cx, text, labels)]] if text else records.values()
        visit.answer(lines(bold(words("ledger.records")), *_scores(words, shown), words("ledger.weights")))


def health(visit: Visit) -> None:
    cx, chat, words = visit.cx, visit.chat, visit.words
    overdue, late = cx.store.ledger.due(chat, cx.now, _FEW)
    unanimous, collapses = cx.store.ledger.collapses(chat, _FEW)
    weak = [each for each in cx.store.ledger.records(chat).values() if each.weight is Weight.DOUBTED]
    visit.answer(
        paragraphs(
            lines(bold(words("ledger.health.overdue", count=late)), *_rows(cx, words, overdue)),
            lines(bold(words("ledger.health.collapses", count=collapses)), *_rows(cx, words, unanimous)),
            bold(words("ledger.health.waiting", count=cx.store.memory.waiting(chat))),
            lines(bold(words("ledger.health.weak", count=len(weak))), *_scores(words, weak)),
        )
    )


def remind(cx: Context) -> None:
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
        text = _due(cx, words_in(language), decisions[:_LISTED], len(decisions))
        cx.say(chat, language, text, topic=topic, rings=True)


def find(visit: Visit, id_: str) -> Decision:
    if decision := visit.cx.store.ledger.get(visit.chat, id_):
        return decision
    raise Refusal("meeting.ledger.no_decision", id=id_)


def seat_named(cx: Context, typed: str, labels: Mapping[str, str]) -> str:
    """By its name, or its label in any language, with or without `Guest:` or `Expert:`."""
    wanted, filed = _bare(typed), cx.config.library.seats
    for seat, label in labels.items():
        known = (seat, label, *(filed[seat].translations.values() if seat in filed else ()))
        if any(wanted in (_bare(name), _bare(fold(name).rpartition(":")[2])) for name in known):
            return seat
    raise Refusal("meeting.ledger.no_seat", seat=one_line(typed, 40), seats=", ".join(labels.values()) or "—")


def _bare(name: str) -> str:
    return re.sub(r"^\s*the |[\W_]", "", fold(name))


def _reset(visit: Visit, typed: str) -> None:
    if not visit.from_operator:
        raise Refusal("meeting.ledger.only_operators")
    cx, chat, ledger = visit.cx, visit.chat, visit.cx.store.ledger
    labels = {name: each.label for name, each in (ledger.records(chat) | ledger.seats(chat)).items()}
    seat = seat_named(cx, typed, labels)
    ledger.drop_seat(cx.tx, chat, seat)
    ledger.save_record(cx.tx, chat, SeatRecord(seat=seat, label=labels[seat]))
    visit.answer(visit.words("ledger.reset", seat=labels[seat]))


def _show(visit: Visit, decision: Decision) -> None:
    words, timezone = visit.words, visit.cx.config.timezone
    text = lines(
        bold(ledger_pages.title(decision, words, timezone)),
        *(
            bold(words("meeting.heading", name=heading))
            + (f" {items[0]}" if len(items) == 1 else "".join(f"\n• {item}" for item in items))
            for heading, items in ledger_pages.parts(decision, words, timezone)
        ),
    )
    whole = File(name=f"{decision.id}.txt", content=text.plain.encode())
    visit.answer(text, file=whole if len(visit.cx.signed(text)) > MESSAGE_LENGTH else None)


def _due(cx: Context, words: Words, decisions: Sequence[Decision], count: int) -> Text:
    heading, how = words("ledger.due", count=count), words("ledger.how_outcome", id=decisions[0].id)
    return lines(bold(heading), *_rows(cx, words, decisions), how)


def _rows(cx: Context, words: Words, decisions: Iterable[Decision]) -> list[str]:
    return [ledger_pages.row(decision, words, cx.config.timezone) for decision in decisions]


def _scores(words: Words, records: Iterable[SeatRecord]) -> list[str]:
    return [
        words("ledger.score", seat=each.label, right=each.right, outcomes=each.outcomes, percent=each.percent)
        + ("" if each.weight is Weight.PLAIN else " · " + words(f"ledger.weight.{each.weight}"))
        for each in records
    ]
