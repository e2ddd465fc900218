"""The relay's cards. Prefixes, ACK, DONE, field names and control lines are the same in every language."""

import re
from collections.abc import Callable

from protocol.card import (
    MESSAGE_LENGTH,
    STAMP,
    Card,
    File,
    Space,
    bundled,
    fitted,
    head,
    is_folded_in,
    mention,
    notes_file,
    quoting,
    work_file,
)
from protocol.core.steps import Sent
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
from protocol.team import Role, Voice
from protocol.text import Text, bold, folded, join, lines, paragraphs
from protocol.wording import UNCUT, Words, clock_time

Notice = Callable[[Case, Words], Card]

_GLANCE = 80  # characters of a request or a deliverable that name it
_AFTERWARDS = 40  # characters of what still blocks once a question is over
_MARKUP = 600  # characters of a line, such as a link's address, that may take no width once it is drawn
_NOTHING = re.compile(r"(?i)[\s.。()（）—–-]*+(?:none|nothing|n/a|null|无|暂无)?[\s.。()（）]*+")


def request(case: Case, words: Words) -> Card:
    files = case.workspace and words("script.files", names=one_line(", ".join(case.workspace), 300))
    said = lines(words("script.request", source=one_line(case.unseen_from, 40)), files or "")
    return quoting(_from_router(case, said), case.request, f"{case.task}-request.txt")


def ack(case: Case, dispatch: Dispatch, words: Words) -> Card:
    agent = dispatch.agent
    subject = _subject(_wish(case, dispatch), _GLANCE)
    doing = words("ack.line", doing=words(f"ack.doing.{agent.role}"), subject=subject, due=_due(case))
    detour = dispatch.meant_for and words("ack.detour", agent=agent.label, meant_for=dispatch.meant_for.label)
    return Card(text=lines(bold(f"[{agent.label}] ACK") + f" · {case.task} · {doing}", detour or ""))


def done(case: Case, turn: Turn, move: Move, words: Words) -> Card:
    agent, outcome, router = turn.dispatch.agent, turn.outcome, case.terms.team.router
    invitation = words(f"done.invite.{move.then}") if move.asks else ""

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
            body and lines(bold(heading), body),
            question and lines(bold(words("heading.question")), question, Text(invitation).marked("italic")),
            lines(
                folded(_fields(case, turn, move, space, words)),
                *_readiness(case, turn),
                f"PASS_TO @{router.username or router.name} (TASK_ID={case.task})",
            ),
        )

    changes = changed_lines(turn)
    body = words.localised(changes or _work(outcome)) if isinstance(outcome, Report) else ""
    heading = words("heading.changes", task=case.task) if changes else words("heading.deliverable")
    rings, spare = move.asks or move.then in (Then.FAIL, Then.FALL_SHORT), (STAMP + _AFTERWARDS) * move.asks
    main = next(iter(_products(turn)), None)
    card = fitted(draw, body, _stem(case, agent.label), rings=rings, file=main, spare=spare)
    if not move.asks:
        return card
    afterwards = {
        "Status: waiting": f"Status: {_status(turn)}",
        f"Blocking: {words(f'blocking.{move.then}')}": f"Blocking: {_blocking(turn, _AFTERWARDS, words)}",
    }
    return card.but(invitation=invitation, afterwards=afterwards)


def summary(case: Case, turn: Turn, move: Move, done: Sent | Failure | None, words: Words) -> Card:
    """It holds whatever of the result no DONE holds, and is otherwise short."""
    agent, outcome = turn.dispatch.agent, turn.outcome
    author, body = _unposted_work(case, turn, done, words)
    in_full = not isinstance(done, Sent)
    next_step = bold(words("summary.next")) + _next(case, turn, move, words)
    was_cut = isinstance(done, Sent) and _was_cut(case, turn, done, words)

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
            if isinstance(done, Sent) and isinstance(outcome, Report) and (done.file or _work(outcome))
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
    card = fitted(draw, body, _stem(case, author), rings=rings, file=file, spare=spare)
    return card.but(invitation=next_step.plain) if move.asks else card


def written(case: Case, words: Words) -> list[File]:
    """Each agent's latest deliverable, and what it said of it."""
    notes = {by: _findings(report, Space(UNCUT, UNCUT), words) for by, report in case.notes.items()}
    return [
        *(work_file(_stem(case, by), words.localised(body)) for by, body in case.work.items()),
        *(notes_file(_stem(case, by), text) for by, text in notes.items()),
    ]


def reminder(case: Case, words: Words) -> Card:
    said = words("task.reminder", task=case.task, subject=_subject(case.request, _GLANCE))
    return Card(text=_from_router(case, mention(case.requester) + said), rings=True)


def lapsed(case: Case, words: Words) -> Card:
    return Card(text=_from_router(case, Text(words("task.lapsed"))))


def cancelled(case: Case, words: Words) -> Card:
    return Card(text=_from_router(case, Text(words("task.cancelled", task=case.task))))


def _work(report: Report) -> str:
    """Its deliverable, unless that only repeats a conclusion."""
    work = report.deliverable.strip(" \n#*.。")
    is_echo = any(work == each.strip(" *.。") for each in report.conclusions)
    return "" if is_echo or not report.deliverable.strip() else report.deliverable


def _wish(case: Case, dispatch: Dispatch) -> str:
    """The members' words that a dispatch works on. A handoff works on those that opened its round."""
    return dispatch.text or case.dispatch.text or case.request


def _subject(request: str, width: int) -> str:
    return one_line(request.strip().partition("\n\n")[0], width)


def _from_router(case: Case, text: Text) -> Text:
    return head(case.terms.team.router.label, case.task) + text


def _verdict(turn: Turn, space: Space, words: Words, *, brief: bool) -> Text:
    agent, outcome = turn.dispatch.agent.label, turn.outcome
    if isinstance(outcome, Failure):
        key = "summary.cancelled" if outcome.cause is Cause.CANCELLED else "summary.failed"
        return Text(words(key, agent=agent, cause=words.cause(outcome)))
    if falls_short(turn.findings):
        return Text(words("checks.short", agent=agent))
    if turn.shipment and turn.shipment.is_held_up:
        return turn.shipment.said(space, words) if brief else Text(words("shipment.short", agent=agent))
    key = f"summary.{_status(turn)}"
    if brief:
        return words(f"{key}_with", agent=agent) + _item(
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
    if move.then is Then.FINISH and (status := _status(turn)) in ("incomplete", "disputed"):
        return words(f"next.{status}", brain=case.terms.team.brain.label)
    return words(f"next.{move.then}", task=case.task, to=(move.disputed or move.dispatch.agent).label)


def _unposted_work(case: Case, turn: Turn, done: Sent | Failure | None, words: Words) -> tuple[str, str]:
    """The deliverable that the group has not seen, and whose it is."""
    agent = turn.dispatch.agent
    work = words.localised(_work(turn.outcome)) if isinstance(turn.outcome, Report) else ""
    if isinstance(done, Failure) and not _is_barred(done) and isinstance(turn.outcome, Report):
        return agent.label, work
    if isinstance(done, Sent) and isinstance(turn.outcome, Report) and _products(turn):
        return agent.label, "" if is_folded_in(done.text, work) else work
    if case.terms.voice is Voice.SINGLE:
        if isinstance(turn.outcome, Report) and turn.outcome.deliverable.strip():
            return agent.label, work
        if case.work and agent != case.dispatch.agent:  # an agent before it worked in this round
            author, work = next(reversed(case.work.items()))
            return author, words.localised(work)
    return agent.label, ""


def _products(turn: Turn) -> list[File]:
    report = turn.outcome if isinstance(turn.outcome, Report) else None
    own = {path: blob for path, blob in turn.effort.workspace.items() if not blob.mode}
    return products(report, turn.made, own | turn.made)


def _unposted_file(case: Case, turn: Turn, done: Sent | Failure | None) -> File | None:
    """The main file, or all the others where a DONE has carried that."""
    files = [] if _is_barred(done) else _products(turn)
    if isinstance(done, Sent):
        return bundled(files[1:], f"{_stem(case, turn.dispatch.agent.label)}.zip") if files[1:] else None
    if not files and case.terms.voice is Voice.SINGLE:  # an agent before it may have made them
        reports = (*reversed(case.notes.values()), None)
        files = next(filter(None, (products(each, case.unposted, case.unposted) for each in reports)), [])
    return files[0] if files else None


def _holds_more(case: Case, done: Sent | Failure | None, space: Space) -> bool:
    return bool(case.unposted or space.file or (isinstance(done, Sent) and done.file))


def _was_cut(case: Case, turn: Turn, done: Sent, words: Words) -> bool:
    if not done.file or done.file == notes_file(_stem(case, turn.dispatch.agent.label), Text()).name:
        return False
    return _details(case, turn, Space(UNCUT, UNCUT), words).plain not in done.text


def _details(case: Case, turn: Turn, space: Space, words: Words) -> Text:
    findings = _findings(turn.outcome, space, words) if isinstance(turn.outcome, Report) else ""
    return lines(findings, _checked(case, turn, space, words))


def _findings(report: Report, space: Space, words: Words) -> Text:
    def section(heading: str, items: list[Text]) -> Text:
        return lines(bold(words(heading)), *items) if items else Text()

    def bullets(items: tuple[str, ...]) -> list[Text]:
        shown = [words.localised(item) for item in items if not _NOTHING.fullmatch(item)][: space.items]
        if space.items == UNCUT and sum(map(len, shown)) > 2 * MESSAGE_LENGTH:  # only a file holds that
            return [Text("• " + one_line(item, space.width)) for item in shown]
        return ["• " + _item(item, space.width) for item in shown]

    return lines(
        section(
            "heading.conclusion",
            [f"{n}. " + _item(words.localised(c), space.width) for n, c in enumerate(report.conclusions, 1)],
        ),
        section("heading.cannot", bullets((report.cannot,) if report.cannot else ())),
        section("heading.evidence", bullets(report.evidence)),
        section("heading.next", bullets(report.next_steps)),
    )


def _checked(case: Case, turn: Turn, space: Space, words: Words) -> Text:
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
    width = min(space.width, _GLANCE)
    if move.asks or move.then is Then.GATE:
        blocking = words(f"blocking.{move.then}", to=move.dispatch.agent.label)
    else:
        blocking = _blocking(turn, width, words)
    fields = {
        "TASK_ID": case.task,
        "Status": "waiting" if move.asks else _status(turn),
        "Input": _subject(_wish(case, turn.dispatch), width),
        "Output": _output(turn, width, words),
        "Budget": words.budget(case.spent, case.budget),
        "Deadline": _due(case),
        "Blocking": blocking,
        "Links/Artifacts": _artifacts(turn, space.file, space, words),
    }
    return join("\n", (f"{name}: {value}" for name, value in fields.items()))


def _status(turn: Turn) -> str:
    """What a dispatch came to, whatever the task waits for."""
    if isinstance(outcome := turn.outcome, Failure):
        return "cancelled" if outcome.cause is Cause.CANCELLED else "failed"
    if outcome.question:
        return "asked"
    if falls_short(turn.findings) or (turn.shipment and turn.shipment.is_held_up) or outcome.shortfall:
        return "incomplete"
    return "disputed" if is_disputed(turn.findings) else "done"


def _blocking(turn: Turn, width: int, words: Words) -> str:
    """Likewise."""
    if isinstance(outcome := turn.outcome, Failure):
        return words(f"cause.{outcome.cause}")
    if falls_short(turn.findings):
        return words("checks.blocking")
    if turn.shipment and turn.shipment.is_held_up:
        return words("shipment.blocking")
    disputed = "checks.in_dispute" if is_disputed(turn.findings) else "field.none"
    return one_line(outcome.shortfall, width) or words(disputed)


def _output(turn: Turn, width: int, words: Words) -> str:
    if isinstance(outcome := turn.outcome, Failure):
        return words("field.none")
    if _work(outcome):
        return _title(outcome, width, words)
    return next((one_line(file.name, width) for file in _products(turn)), words("field.conclusion"))


def _title(report: Report, width: int, words: Words) -> str:
    """The deliverable's heading or first line of prose, else the first conclusion."""
    first = report.deliverable.strip().partition("\n")[0]
    is_prose = re.search(r"\w", first) and not first.startswith(("```", "|"))
    return _item(first if is_prose else report.conclusions[0], width).plain


def _artifacts(turn: Turn, file: str | None, space: Space, words: Words) -> str:
    if turn.shipment and turn.shipment.is_published:
        return turn.shipment.place
    if file:
        return one_line(", ".join(dict.fromkeys((file, *(each.name for each in _products(turn))))), 120)
    if isinstance(turn.outcome, Report) and _work(turn.outcome):
        key = "field.changed" if changed_lines(turn) else "field.inline"
        return words(key, title=_title(turn.outcome, min(space.width, 60), words))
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


def _stem(case: Case, label: str) -> str:
    return f"{case.task}-{label.lower()}"
