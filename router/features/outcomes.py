"""/outcome: how a decision turned out, and what that does to the seats' records."""

from config.runtime.wording import vocabulary_of
from protocol.chat import Chat
from protocol.core.steps import Done
from protocol.grammar import Command, Verb
from protocol.ledger.accounts import Account, account_in, id_in, result_in
from protocol.ledger.decisions import STRIKES, Decision, Result, Review, SeatRecord
from protocol.ledger.outcome import OUTCOME, Conclude, Concluded, Explain, LookBack
from protocol.ledger.pages import marks_of
from protocol.meetings.council.reform import REFORM, Miss, Reform, Reseat
from protocol.meetings.council.state import Precedent
from protocol.meetings.minutes import phrase
from protocol.memory.rules import Cost, Lesson, Source
from protocol.task import Task
from protocol.wording import Phrase
from router.context import Context
from router.desk.message import Message, Refusal
from router.feature import Feature
from router.features.ledger import find
from router.features.memory.lessons import privacy_of, suggest
from router.features.seats import seat_named, seats_of
from router.starting import Origin

_LOOKED_AT, _MISSES = 50, 5  # decisions, for the draft of a new seat
_COSTS = {Result.WIN: Cost.LOW, Result.PARTIAL: Cost.MID, Result.LOSE: Cost.HIGH}


def _outcome(message: Message, command: Command) -> None:
    id_, rest = id_in(command.text)
    result, rest = result_in(rest, vocabulary_of())
    if id_ is None:
        raise Refusal("meeting.ledger.which_outcome", id="D0007")
    decision = find(message, id_)
    if (earlier := decision.review) and not message.from_operator:
        said = message.words(f"ledger.result.{earlier.result}")
        raise Refusal("meeting.ledger.twice", id=id_, result=said, name=earlier.by.name)
    if result is None:
        raise Refusal("meeting.ledger.which_outcome", id=id_)

    review = _by_the_votes(decision, Review(result=result, by=message.said.sender, at=message.cx.now))
    look_back = LookBack(
        call=message.wordless(),
        decision=id_,
        review=_with(message.cx, account_in(rest, vocabulary_of()), review, decision),
        questions=_questions(decision),
    )
    message.start(OUTCOME, f"{id_} {decision.question}", look_back)


def _conclude(request: Conclude, cx: Context, task: Task) -> Concluded:
    decision = cx.store.ledger.get(task.chat, request.decision)
    return _record(cx, task, decision, request.review) if decision else _unchanged(request.decision)


def _explain(request: Explain, cx: Context, task: Task) -> Concluded:
    decision = cx.store.ledger.get(task.chat, request.decision)
    if not (decision and decision.review) or vocabulary_of().acknowledges(request.text):
        return _unchanged(request.decision)
    try:
        review = _with(cx, account_in(request.text, vocabulary_of()), decision.review, decision)
    except Refusal as refusal:
        return Concluded(said=(refusal.phrase,), taken=False)
    return _record(cx, task, decision, review)


def _reseat(request: Reseat, cx: Context, task: Task) -> Done:
    seat = request.seat
    cx.store.ledger.save_seat(cx.tx, task.chat, seat)
    cx.store.ledger.save_record(cx.tx, task.chat, SeatRecord(seat=seat.name, label=seat.label))
    return Done()


def _by_the_votes(decision: Decision, review: Review) -> Review:
    """Until a member says otherwise. Only a council records who backed its verdict."""
    if decision.meeting != "council" or review.result is Result.PARTIAL:
        return review
    against = tuple(each.seat for each in decision.dissent)
    backers = tuple(each.seat for each in decision.positions if each.seat not in against)
    right, wrong = (backers, against) if review.result is Result.WIN else (against, backers)
    return review.but(right=right, wrong=wrong)


def _with(cx: Context, account: Account, review: Review, decision: Decision) -> Review:
    if privacy_of(cx, account.lesson):
        raise Refusal("meeting.ledger.private")
    review = review.but(lesson=account.lesson)
    if not account.names_seats:
        return review
    labels = {each.seat: each.label for each in decision.positions}
    right, wrong = (
        tuple(dict.fromkeys(seat_named(cx, name, labels) for name in names))
        for names in (account.right, account.wrong)
    )
    if both := [labels[seat] for seat in right if seat in wrong]:
        raise Refusal("meeting.ledger.both", seat=both[0])
    return review.but(right=right, wrong=wrong)


def _record(cx: Context, task: Task, decision: Decision, review: Review) -> Concluded:
    ledger, chat, earlier = cx.store.ledger, task.chat, decision.review
    reviewed, records = decision.but(review=review), ledger.records(chat)
    ledger.save(cx.tx, chat, reviewed)
    for each in decision.positions:
        mark, before = review.mark_of(each.seat), earlier.mark_of(each.seat) if earlier else None
        if mark is before:
            continue
        record = records.get(each.seat, SeatRecord(seat=each.seat, label=each.label))
        record = record.but(label=each.label).marked(decision.id, mark, before)
        if len(record.strikes) >= STRIKES and decision.meeting == "council":
            _reform(cx, task, record, reviewed)
            record = record.but(strikes=())
        ledger.save_record(cx.tx, chat, record)
    lesson = Lesson(
        text=review.lesson,
        source=Source.OUTCOME,
        cost=_COSTS[review.result],
        origin=decision.id,
        industry=decision.industry,
    )
    suggest(cx, task, lesson)
    result = Phrase.of(f"ledger.result.{review.result}")
    return Concluded(
        said=(phrase("ledger.recorded", id=decision.id, result=result), *marks_of(decision, review))
    )


def _unchanged(id_: str) -> Concluded:
    return Concluded(said=(phrase("ledger.stands", id=id_),))


def _reform(cx: Context, task: Task, record: SeatRecord, reviewed: Decision) -> None:
    if (seat := seats_of(cx, task.chat).get(record.seat)) is None:
        return
    origin = Origin.after(cx, task)
    reform = Reform(
        call=origin.call(cx),
        seat=seat.but(label=seat.translations.get(task.language, seat.label)),
        record=record,
        misses=_misses(cx, task.chat, seat.name, reviewed),
    )
    origin.start(cx, REFORM, record.label, reform)


def _misses(cx: Context, chat: Chat, seat: str, reviewed: Decision) -> tuple[Miss, ...]:
    others = (each for each in cx.store.ledger.latest(chat, _LOOKED_AT) if each.id != reviewed.id)
    return tuple(
        Miss(decision=Precedent.of(decision), said=position.text)
        for decision in (reviewed, *others)
        for position in decision.positions
        if position.seat == seat and decision.review and seat in decision.review.wrong
    )[:_MISSES]


def _questions(decision: Decision) -> Phrase:
    labels = [each.label for each in decision.positions] or ["…"]
    return phrase(
        "ledger.questions",
        assumptions="; ".join(decision.assumptions) or None,
        one=labels[-1],
        other=labels[0],
    )


FEATURE = Feature(
    kinds=[OUTCOME, REFORM],
    commands={Verb("outcome", "records"): _outcome},
    errands={Conclude: _conclude, Explain: _explain, Reseat: _reseat},
)
