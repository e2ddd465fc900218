"""What several of the relay's cards say of a task and of a turn."""

import re

from protocol.card import (
    MESSAGE_LENGTH,
    File,
    Space,
    head,
)
from protocol.failure import Cause, Failure
from protocol.foreign import markdown, one_line
from protocol.relay import checklist, deeds
from protocol.relay.case import Case, Dispatch, Turn
from protocol.relay.checks import falls_short, is_disputed, set_by
from protocol.relay.claims import missing_files
from protocol.relay.products import products
from protocol.relay.report import Report
from protocol.relay.revising import changed_lines
from protocol.relay.rules import Move, Then
from protocol.text import Text, bold, lines
from protocol.wording import UNCUT, Words, clock_time

GLANCE = 80  # characters of a request or a deliverable that name it
_MARKUP = 600  # characters of a line, such as a link's address, that may take no width once it is drawn
_NOTHING = re.compile(r"(?i)[\s.。()（）—–-]*+(?:none|nothing|n/a|null|无|暂无)?[\s.。()（）]*+")


def work_of(report: Report) -> str:
    """Its deliverable, unless that only repeats a conclusion."""
    work = report.deliverable.strip(" \n#*.。")
    is_echo = any(work == each.strip(" *.。") for each in report.conclusions)
    return "" if is_echo or not report.deliverable.strip() else report.deliverable


def wish_of(case: Case, dispatch: Dispatch) -> str:
    """The members' words that a dispatch works on. A handoff works on those that opened its round."""
    return dispatch.text or case.dispatch.text or case.request


def subject_of(request: str, width: int) -> str:
    return one_line(request.strip().partition("\n\n")[0], width)


def from_router(case: Case, text: Text) -> Text:
    return head(case.terms.team.router.label, case.task) + text


def products_of(turn: Turn) -> list[File]:
    report = turn.outcome if isinstance(turn.outcome, Report) else None
    own = {path: blob for path, blob in turn.effort.workspace.items() if not blob.mode}
    return products(report, turn.made, own | turn.made)


def findings_of(report: Report, space: Space, words: Words) -> Text:
    def section(heading: str, items: list[Text]) -> Text:
        return lines(bold(words(heading)), *items) if items else Text()

    def bullets(items: tuple[str, ...]) -> list[Text]:
        shown = [words.localised(item) for item in items if not _NOTHING.fullmatch(item)][: space.items]
        if space.items == UNCUT and sum(map(len, shown)) > 2 * MESSAGE_LENGTH:  # only a file holds that
            return [Text("• " + one_line(item, space.width)) for item in shown]
        return ["• " + item_of(item, space.width) for item in shown]

    return lines(
        section(
            "heading.conclusion",
            [
                f"{n}. " + item_of(words.localised(c), space.width)
                for n, c in enumerate(report.conclusions, 1)
            ],
        ),
        section("heading.cannot", bullets((report.cannot,) if report.cannot else ())),
        section("heading.evidence", bullets(report.evidence)),
        section("heading.next", bullets(report.next_steps)),
    )


def checked(case: Case, turn: Turn, space: Space, words: Words) -> Text:
    """The evidence that comes from code: what really ran, and which named files do not exist."""
    report = turn.outcome
    missing = missing_files(report, turn.dispatch.agent, turn.effort) if isinstance(report, Report) else ()
    return lines(
        case.shipment.said(space, words) if case.shipment else "",
        checklist.announced(set_by(report), space, words) if isinstance(report, Report) else "",
        checklist.tried(turn.findings, turn.dispatch.agent.label, space, words),
        deeds.listed(case.deeds, space, words),
        words("done.missing", names=one_line(", ".join(missing), min(space.width, 200))) if missing else "",
    )


def item_of(source: str, width: int) -> Text:
    line = " ".join(source.split())
    if len(line) > MESSAGE_LENGTH:  # it can only go in a file, or be cut
        return Text(one_line(line, width))
    text = markdown(line[: width + _MARKUP])
    return Text(text.plain.replace("\n", " "), text.marks).clipped(width)


def question_of(turn: Turn, move: Move, words: Words) -> Text:
    if move.then is Then.OFFER and move.disputed:
        return Text(words("done.offer_dispute", other=move.disputed.label))
    if move.then is Then.OFFER:
        return Text(words("done.offer", to=move.dispatch.agent.label))
    if isinstance(turn.outcome, Report) and turn.outcome.question:
        return item_of(turn.outcome.question, MESSAGE_LENGTH)
    return Text()


def status_of(turn: Turn) -> str:
    """What a dispatch came to, whatever the task waits for."""
    if isinstance(outcome := turn.outcome, Failure):
        return "cancelled" if outcome.cause is Cause.CANCELLED else "failed"
    if outcome.question:
        return "asked"
    if falls_short(turn.findings) or (turn.shipment and turn.shipment.is_held_up) or outcome.shortfall:
        return "incomplete"
    return "disputed" if is_disputed(turn.findings) else "done"


def title_of(report: Report, width: int) -> str:
    """The deliverable's heading or first line of prose, else the first conclusion."""
    first = report.deliverable.strip().partition("\n")[0]
    is_prose = re.search(r"\w", first) and not first.startswith(("```", "|"))
    return item_of(first if is_prose else report.conclusions[0], width).plain


def artifacts(turn: Turn, file: str | None, space: Space, words: Words) -> str:
    if turn.shipment and turn.shipment.is_published:
        return turn.shipment.place
    if file:
        return one_line(", ".join(dict.fromkeys((file, *(each.name for each in products_of(turn))))), 120)
    if isinstance(turn.outcome, Report) and work_of(turn.outcome):
        key = "field.changed" if changed_lines(turn) else "field.inline"
        return words(key, title=title_of(turn.outcome, min(space.width, 60)))
    return words("field.none")


def due(case: Case) -> str:
    return clock_time(case.deadline, case.started, case.terms.timezone)


def stem(case: Case, label: str) -> str:
    return f"{case.task}-{label.lower()}"
