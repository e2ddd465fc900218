"""The relay's cards. Prefixes, ACK, DONE, field names and control lines are the same in every language."""

import re
from collections.abc import Callable

from protocol.card import MESSAGE_LENGTH, Card, File, Space, captioned, fitted, head, mention
from protocol.core.steps import Sent
from protocol.failure import Cause, Failure
from protocol.foreign import markdown, one_line
from protocol.relay import checklist
from protocol.relay.case import Case, Dispatch, Turn
from protocol.relay.checks import falls_short, is_disputed, set_by
from protocol.relay.claims import missing_files
from protocol.relay.report import Report
from protocol.relay.rules import Move, Then
from protocol.team import Role, Voice
from protocol.text import Text, bold, folded, join, lines, paragraphs
from protocol.tools import Ending
from protocol.wording import UNCUT, Words, clock_time

Notice = Callable[[Case, Words], Card]

_GLANCE = 80  # characters of a request or a deliverable that name it
_MARKUP = 600  # characters of a line, such as a link's address, that may take no width once it is drawn


def ack(case: Case, dispatch: Dispatch, words: Words) -> Card:
    agent = dispatch.agent
    subject = _subject(case.request, _GLANCE)
    doing = words("ack.line", doing=words(f"ack.doing.{agent.role}"), subject=subject, due=_due(case))
    detour = dispatch.meant_for and words("ack.detour", agent=agent.label, meant_for=dispatch.meant_for.label)
    return Card(text=lines(bold(f"[{agent.label}] ACK") + f" · {case.task} · {doing}", detour or ""))


def done(case: Case, turn: Turn, move: Move, words: Words) -> Card:
    agent, outcome, router = turn.dispatch.agent, turn.outcome, case.terms.team.router

    def draw(space: Space, body: Text) -> Text:
        if isinstance(outcome, Report):
            findings = _findings(outcome, space, words)
        else:
            findings = lines(
                bold(words("heading.stopped" if outcome.cause is Cause.CANCELLED else "heading.cause")),
                one_line(words.cause(outcome), max(space.width, 300)),
            )
        question = _question(turn, move, words)
        return paragraphs(
            lines(
                bold(f"[{agent.label}] DONE") + f" · {case.task}",
                findings,
                _checked(case, turn, space, words),
            ),
            body and lines(bold(words("heading.deliverable")), body),
            question and lines(bold(words("heading.question")), question),
            lines(
                folded(_fields(case, turn, move, space, words)),
                *_readiness(case, turn),
                f"PASS_TO @{router.username or router.name} (TASK_ID={case.task})",
            ),
        )

    body = outcome.deliverable if isinstance(outcome, Report) else ""
    rings = move.then in (Then.ASK, Then.OFFER, Then.FAIL, Then.FALL_SHORT)
    return fitted(draw, body, _file_name(case, agent.label), rings=rings, files=turn.made)


def summary(case: Case, turn: Turn, move: Move, done: Sent | Failure | None, words: Words) -> Card:
    """Short where a DONE holds the result. Where none does, it holds the result itself."""
    agent, outcome = turn.dispatch.agent, turn.outcome
    author, body = _unposted_work(case, turn, done)
    in_full = not isinstance(done, Sent)

    def draw(space: Space, folded_body: Text) -> Text:
        verdict = _from_router(case, _verdict(turn, space, words, brief=not in_full))
        question = _question(turn, move, words)
        closing = lines(
            words(
                "summary.no_done", agent=agent.label, cause=one_line(words.cause(done), min(space.width, 300))
            )
            if isinstance(done, Failure)
            else "",
            words("summary.artifacts", artifacts=_artifacts(turn, done.file, space, words))
            if isinstance(done, Sent) and isinstance(outcome, Report)
            else "",
            question and bold(words("summary.question", agent=agent.label)) + question,
            bold(words("summary.next")) + _next(case, turn, move, words),
        )
        if not (in_full and (isinstance(outcome, Report) or case.deeds or folded_body)):
            return lines(verdict, closing)
        return paragraphs(
            lines(
                verdict,
                _findings(outcome, space, words) if isinstance(outcome, Report) else "",
                _checked(case, turn, space, words),
            ),
            folded_body and lines(bold(words("heading.work_of", agent=author)), folded_body),
            closing,
        )

    if isinstance(done, Sent) and (done.file or "").endswith(".zip"):
        made = (File(name=path.rpartition("/")[2], blob=blob) for path, blob in turn.made.items())
        if picture := next((file for file in made if file.is_picture), None):
            return captioned(draw, picture, rings=not move.goes_on)
    files = case.unposted if in_full and not _is_barred(done) else {}
    return fitted(draw, body, _file_name(case, author), rings=not move.goes_on, files=files)


def reminder(case: Case, words: Words) -> Card:
    said = words("task.reminder", task=case.task, subject=_subject(case.request, _GLANCE))
    return Card(text=_from_router(case, mention(case.requester) + said), rings=True)


def lapsed(case: Case, words: Words) -> Card:
    return Card(text=_from_router(case, Text(words("task.lapsed"))))


def cancelled(case: Case, words: Words) -> Card:
    return Card(text=_from_router(case, Text(words("task.cancelled", task=case.task))))


def _subject(request: str, width: int) -> str:
    return one_line(request.strip().partition("\n\n")[0], width)


def _from_router(case: Case, text: Text) -> Text:
    return head(case.terms.team.router.label, case.task) + text


def _verdict(turn: Turn, space: Space, words: Words, *, brief: bool) -> Text:
    agent, outcome = turn.dispatch.agent.label, turn.outcome
    if isinstance(outcome, Failure):
        key = "summary.cancelled" if outcome.cause is Cause.CANCELLED else "summary.failed"
        return Text(words(key, agent=agent, cause=words.cause(outcome)))
    if falls_short(turn.findings) or is_disputed(turn.findings):
        return Text(words("checks.short", agent=agent))
    if turn.shipment and turn.shipment.is_held_up:
        return turn.shipment.said(space, words) if brief else Text(words("shipment.short", agent=agent))
    if brief:
        return words("summary.done_with", agent=agent) + _item(outcome.conclusions[0], min(space.width, 400))
    return Text(words("summary.done", agent=agent))


def _next(case: Case, turn: Turn, move: Move, words: Words) -> str:
    if move.then is Then.FAIL and isinstance(turn.outcome, Failure) and turn.outcome.cause is Cause.BUDGET:
        return words(
            "next.over_budget",
            task=case.task,
            budget=f"{max(2 * case.budget.dollars, case.terms.budget.dollars):g}",
        )
    return words(f"next.{move.then}", task=case.task, to=(move.disputed or move.dispatch.agent).label)


def _unposted_work(case: Case, turn: Turn, done: Sent | Failure | None) -> tuple[str, str]:
    """The deliverable that the group has not seen, and whose it is."""
    agent = turn.dispatch.agent
    if isinstance(done, Failure) and not _is_barred(done) and isinstance(turn.outcome, Report):
        return agent.label, turn.outcome.deliverable
    if case.terms.voice is Voice.SINGLE:
        if isinstance(turn.outcome, Report) and turn.outcome.deliverable.strip():
            return agent.label, turn.outcome.deliverable
        if case.work and agent != case.dispatch.agent:  # an agent before it worked in this round
            return next(reversed(case.work.items()))
    return agent.label, ""


def _findings(report: Report, space: Space, words: Words) -> Text:
    def section(heading: str, items: list[Text]) -> Text:
        return lines(bold(words(heading)), *items) if items else Text()

    def bullets(items: tuple[str, ...]) -> list[Text]:
        shown = items[: space.items]
        if space.items == UNCUT and sum(map(len, shown)) > 2 * MESSAGE_LENGTH:  # only a file holds that
            return [Text("• " + one_line(item, space.width)) for item in shown]
        return ["• " + _item(item, space.width) for item in shown]

    return lines(
        section(
            "heading.conclusion",
            [f"{n}. " + _item(c, space.width) for n, c in enumerate(report.conclusions, 1)],
        ),
        section("heading.evidence", bullets(report.evidence)),
        section("heading.next", bullets(report.next_steps)),
    )


def _checked(case: Case, turn: Turn, space: Space, words: Words) -> Text:
    """The evidence that comes from code: what really ran, and which named files do not exist."""
    deeds, report = case.deeds, turn.outcome
    # An act that may have happened is the last thing to be cut.
    unknown = [deed for deed in deeds if deed.ending is Ending.UNKNOWN][:2]
    shown = [deed for n, deed in enumerate(deeds) if len(deeds) - n <= space.items or deed in unknown]
    rows = [
        "• "
        + Text(one_line(deed.what, min(space.width, 200))).marked("code")
        + words(f"ending.{deed.ending}", exit=deed.exit)
        + (deed.by and words("ending.by", name=one_line(deed.by, 20)))
        for deed in shown
    ]
    missing = missing_files(report, turn.dispatch.agent, turn.effort) if isinstance(report, Report) else ()
    return lines(
        case.shipment.said(space, words) if case.shipment else "",
        checklist.announced(set_by(report), space, words) if isinstance(report, Report) else "",
        checklist.tried(turn.findings, turn.dispatch.agent.label, space, words),
        lines(bold(words("heading.ran", count=len(deeds))), *rows) if deeds else "",
        words("done.missing", names=one_line(", ".join(missing), min(space.width, 200))) if missing else "",
    )


def _is_barred(done: Sent | Failure | None) -> bool:
    """No other account speaks for one that is not admitted."""
    return isinstance(done, Failure) and done.cause is Cause.NOT_ADMITTED


def _item(source: str, width: int) -> Text:
    line = " ".join(source.split())
    if len(line) > MESSAGE_LENGTH:  # it can only go in a file, or be cut
        return Text(one_line(line, width))
    text = markdown(line[: width + _MARKUP])
    return Text(text.plain.replace("\n", " "), text.marks).clipped(width)


def _question(turn: Turn, move: Move, words: Words) -> Text:
    if move.then is Then.OFFER and move.disputed:
        return Text(words("done.offer_dispute", other=move.disputed.label))
    if move.then is Then.OFFER:
        return Text(words("done.offer", to=move.dispatch.agent.label))
    if isinstance(turn.outcome, Report) and turn.outcome.question:
        return _item(turn.outcome.question, MESSAGE_LENGTH)
    return Text()


def _fields(case: Case, turn: Turn, move: Move, space: Space, words: Words) -> Text:
    outcome, width = turn.outcome, min(space.width, _GLANCE)
    if isinstance(outcome, Failure):
        status = "cancelled" if outcome.cause is Cause.CANCELLED else "failed"
        output, blocking = words("field.none"), words(f"cause.{outcome.cause}")
    else:
        status, output = "done", _title(outcome, width).plain
        blocked = move.then in (Then.ASK, Then.GATE, Then.OFFER)
        blocking = (
            words(f"blocking.{move.then}", to=move.dispatch.agent.label) if blocked else words("field.none")
        )
        if falls_short(turn.findings) or is_disputed(turn.findings):
            status, blocking = (
                "incomplete" if falls_short(turn.findings) else "disputed",
                words("checks.blocking"),
            )
        elif turn.shipment and turn.shipment.is_held_up:
            status, blocking = "incomplete", words("shipment.blocking")
    fields = {
        "TASK_ID": case.task,
        "Status": status,
        "Input": _subject(turn.dispatch.text or case.request, width),
        "Output": output,
        "Budget": words.budget(case.spent, case.budget),
        "Deadline": _due(case),
        "Blocking": blocking,
        "Links/Artifacts": _artifacts(turn, space.file, space, words),
    }
    return join("\n", (f"{name}: {value}" for name, value in fields.items()))


def _title(report: Report, width: int) -> Text:
    """The deliverable's heading or first line of prose, else the first conclusion."""
    first = report.deliverable.strip().partition("\n")[0]
    is_prose = re.search(r"\w", first) and not first.startswith(("```", "|"))
    return _item(first if is_prose else report.conclusions[0], width)


def _artifacts(turn: Turn, file: str | None, space: Space, words: Words) -> str:
    if turn.shipment and turn.shipment.is_published:
        return turn.shipment.place
    if file:
        inside = ", ".join(turn.made) if file.endswith(".zip") else ""
        return one_line(f"{file} ({inside})" if inside else file, 120)
    if isinstance(turn.outcome, Report) and turn.outcome.deliverable.strip():
        return words("field.inline", title=_title(turn.outcome, min(space.width, 60)).plain)
    return words("field.none")


def _readiness(case: Case, turn: Turn) -> list[str]:
    """Only Brain opens a gate, so only its card has these lines."""
    if turn.dispatch.agent.role is not Role.BRAIN:
        return []
    flags = {"BUILD": Role.BUILDER in case.open_gates}
    renders = isinstance(turn.outcome, Report) and turn.outcome.ready_for_render is not None
    if Role.RENDERER in case.open_gates or (renders and any(case.terms.team.having(Role.RENDERER))):
        flags["RENDER"] = Role.RENDERER in case.open_gates
    return [f"READY_FOR_{name}: {str(ready).lower()}" for name, ready in flags.items()]


def _due(case: Case) -> str:
    return clock_time(case.deadline, case.started, case.terms.timezone)


def _file_name(case: Case, label: str) -> str:
    return f"{case.task}-{label.lower()}.md"
