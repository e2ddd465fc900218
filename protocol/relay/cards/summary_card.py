"""The Router's summary of a turn."""

from protocol.card import (
    STAMP,
    Card,
    File,
    Space,
    bundled,
    fitted,
    is_folded_in,
    notes_file,
)
from protocol.core.steps import Sent
from protocol.failure import Cause, Failure
from protocol.foreign import one_line
from protocol.relay.cards.parts import (
    artifacts,
    checked,
    findings_of,
    from_router,
    item_of,
    products_of,
    question_of,
    status_of,
    stem,
    work_of,
)
from protocol.relay.case import Case, Turn
from protocol.relay.checks import falls_short
from protocol.relay.products import products
from protocol.relay.report import Report
from protocol.relay.rules import Move, Then
from protocol.team import Voice
from protocol.text import Text, bold, folded, lines, paragraphs
from protocol.wording import UNCUT, Words


def summary(case: Case, turn: Turn, move: Move, done: Sent | Failure | None, words: Words) -> Card:
    """It holds whatever of the result no DONE holds, and is otherwise short."""
    agent, outcome = turn.dispatch.agent, turn.outcome
    author, body = _unposted_work(case, turn, done, words)
    in_full = not isinstance(done, Sent)
    next_step = bold(words("summary.next")) + _next(case, turn, move, words)
    was_cut = isinstance(done, Sent) and _was_cut(case, turn, done, words)

    def draw(space: Space, folded_body: Text) -> Text:
        verdict = from_router(case, _verdict(turn, space, words, brief=not in_full))
        question = question_of(turn, move, words)
        closing = lines(
            words(
                "summary.no_done", agent=agent.label, cause=one_line(words.cause(done), min(space.width, 300))
            )
            if isinstance(done, Failure)
            else "",
            words("summary.artifacts", artifacts=artifacts(turn, done.file, space, words))
            if isinstance(done, Sent) and isinstance(outcome, Report) and (done.file or work_of(outcome))
            else "",
            words("summary.files", task=case.task) if _holds_more(case, done, space) else "",
            question and bold(words("summary.question", agent=agent.label)) + question,
            next_step,
        )
        details = _details(case, turn, space, words) if in_full or was_cut else Text()
        if not (details or folded_body):
            return lines(verdict, closing)
        return paragraphs(
            lines(verdict, details if in_full else folded(details)),
            folded_body and lines(bold(words("heading.work_of", agent=author)), folded_body),
            closing,
        )

    has_rung = move.asks and not in_full  # with the DONE
    rings, spare = not (move.goes_on or has_rung), STAMP * move.asks
    file = _unposted_file(case, turn, done)
    card = fitted(draw, body, stem(case, author), rings=rings, file=file, spare=spare)
    return card.but(invitation=next_step.plain) if move.asks else card


def _verdict(turn: Turn, space: Space, words: Words, *, brief: bool) -> Text:
    agent, outcome = turn.dispatch.agent.label, turn.outcome
    if isinstance(outcome, Failure):
        key = "summary.cancelled" if outcome.cause is Cause.CANCELLED else "summary.failed"
        return Text(words(key, agent=agent, cause=words.cause(outcome)))
    if falls_short(turn.findings):
        return Text(words("checks.short", agent=agent))
    if turn.shipment and turn.shipment.is_held_up:
        return turn.shipment.said(space, words) if brief else Text(words("shipment.short", agent=agent))
    key = f"summary.{status_of(turn)}"
    if brief:
        return words(f"{key}_with", agent=agent) + item_of(
            words.localised(outcome.conclusions[0]), min(space.width, 400)
        )
    return Text(words(key, agent=agent))


def _next(case: Case, turn: Turn, move: Move, words: Words) -> str:
    if move.then is Then.FAIL and isinstance(turn.outcome, Failure) and turn.outcome.cause is Cause.BUDGET:
        return words(
            "next.over_budget",
            task=case.task,
            budget=f"{max(2 * case.budget.dollars, case.terms.budget.dollars):g}",
        )
    if move.then is Then.FINISH and (status := status_of(turn)) in ("incomplete", "disputed"):
        return words(f"next.{status}", brain=case.terms.team.brain.label)
    return words(f"next.{move.then}", task=case.task, to=(move.disputed or move.dispatch.agent).label)


def _unposted_work(case: Case, turn: Turn, done: Sent | Failure | None, words: Words) -> tuple[str, str]:
    """The deliverable that the group has not seen, and whose it is."""
    agent = turn.dispatch.agent
    work = words.localised(work_of(turn.outcome)) if isinstance(turn.outcome, Report) else ""
    if isinstance(done, Failure) and not _is_barred(done) and isinstance(turn.outcome, Report):
        return agent.label, work
    if isinstance(done, Sent) and isinstance(turn.outcome, Report) and products_of(turn):
        return agent.label, "" if is_folded_in(done.text, work) else work
    if case.terms.voice is Voice.SINGLE:
        if isinstance(turn.outcome, Report) and turn.outcome.deliverable.strip():
            return agent.label, work
        if case.work and agent != case.dispatch.agent:  # an agent before it worked in this round
            author, work = next(reversed(case.work.items()))
            return author, words.localised(work)
    return agent.label, ""


def _unposted_file(case: Case, turn: Turn, done: Sent | Failure | None) -> File | None:
    """The main file, or all the others where a DONE has carried that."""
    files = [] if _is_barred(done) else products_of(turn)
    if isinstance(done, Sent):
        return bundled(files[1:], f"{stem(case, turn.dispatch.agent.label)}.zip") if files[1:] else None
    if not files and case.terms.voice is Voice.SINGLE:  # an agent before it may have made them
        reports = (*reversed(case.notes.values()), None)
        files = next(filter(None, (products(each, case.unposted, case.unposted) for each in reports)), [])
    return files[0] if files else None


def _holds_more(case: Case, done: Sent | Failure | None, space: Space) -> bool:
    return bool(case.unposted or space.file or (isinstance(done, Sent) and done.file))


def _was_cut(case: Case, turn: Turn, done: Sent, words: Words) -> bool:
    if not done.file or done.file == notes_file(stem(case, turn.dispatch.agent.label), Text()).name:
        return False
    return _details(case, turn, Space(UNCUT, UNCUT), words).plain not in done.text


def _details(case: Case, turn: Turn, space: Space, words: Words) -> Text:
    findings = findings_of(turn.outcome, space, words) if isinstance(turn.outcome, Report) else ""
    return lines(findings, checked(case, turn, space, words))


def _is_barred(done: Sent | Failure | None) -> bool:
    """No other account speaks for one that is not admitted."""
    return isinstance(done, Failure) and done.cause is Cause.NOT_ADMITTED
