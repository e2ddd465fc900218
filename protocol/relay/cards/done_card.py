"""An agent's DONE: its report, and the fields that close it."""

from protocol.card import (
    STAMP,
    Card,
    Space,
    fitted,
)
from protocol.failure import Cause, Failure
from protocol.foreign import one_line
from protocol.relay.cards.parts import (
    GLANCE,
    artifacts,
    checked,
    due,
    findings_of,
    products_of,
    question_of,
    status_of,
    stem,
    subject_of,
    title_of,
    wish_of,
    work_of,
)
from protocol.relay.case import Case, Turn
from protocol.relay.checks import falls_short, is_disputed
from protocol.relay.report import Report
from protocol.relay.revising import changed_lines
from protocol.relay.rules import Move, Then
from protocol.team import Role
from protocol.text import Text, bold, folded, join, lines, paragraphs
from protocol.wording import Words

_AFTERWARDS = 40  # characters of what still blocks once a question is over


def done(case: Case, turn: Turn, move: Move, words: Words) -> Card:
    agent, outcome, router = turn.dispatch.agent, turn.outcome, case.terms.team.router
    invitation = words(f"done.invite.{move.then}") if move.asks else ""

    def draw(space: Space, body: Text) -> Text:
        if isinstance(outcome, Report):
            findings = findings_of(outcome, space, words)
        else:
            findings = lines(
                bold(words("heading.stopped" if outcome.cause is Cause.CANCELLED else "heading.cause")),
                one_line(words.cause(outcome), max(space.width, 300)),
            )
        question = question_of(turn, move, words)
        return paragraphs(
            lines(
                bold(f"[{agent.label}] DONE") + f" · {case.task}",
                findings,
                checked(case, turn, space, words),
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
    body = words.localised(changes or work_of(outcome)) if isinstance(outcome, Report) else ""
    heading = words("heading.changes", task=case.task) if changes else words("heading.deliverable")
    rings, spare = move.asks or move.then in (Then.FAIL, Then.FALL_SHORT), (STAMP + _AFTERWARDS) * move.asks
    main = next(iter(products_of(turn)), None)
    card = fitted(draw, body, stem(case, agent.label), rings=rings, file=main, spare=spare)
    if not move.asks:
        return card
    afterwards = {
        "Status: waiting": f"Status: {status_of(turn)}",
        f"Blocking: {words(f'blocking.{move.then}')}": f"Blocking: {_blocking(turn, _AFTERWARDS, words)}",
    }
    return card.but(invitation=invitation, afterwards=afterwards)


def _fields(case: Case, turn: Turn, move: Move, space: Space, words: Words) -> Text:
    width = min(space.width, GLANCE)
    if move.asks or move.then is Then.GATE:
        blocking = words(f"blocking.{move.then}", to=move.dispatch.agent.label)
    else:
        blocking = _blocking(turn, width, words)
    fields = {
        "TASK_ID": case.task,
        "Status": "waiting" if move.asks else status_of(turn),
        "Input": subject_of(wish_of(case, turn.dispatch), width),
        "Output": _output(turn, width, words),
        "Budget": words.budget(case.spent, case.budget),
        "Deadline": due(case),
        "Blocking": blocking,
        "Links/Artifacts": artifacts(turn, space.file, space, words),
    }
    return join("\n", (f"{name}: {value}" for name, value in fields.items()))


def _blocking(turn: Turn, width: int, words: Words) -> str:
    """What stands in the way, whatever the task waits for."""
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
    if work_of(outcome):
        return title_of(outcome, width)
    return next((one_line(file.name, width) for file in products_of(turn)), words("field.conclusion"))


def _readiness(case: Case, turn: Turn) -> list[str]:
    """Only Brain opens a gate, so only its card has these lines."""
    if turn.dispatch.agent.role is not Role.BRAIN:
        return []
    flags = {"BUILD": Role.BUILDER in case.open_gates}
    renders = isinstance(turn.outcome, Report) and turn.outcome.ready_for_render is not None
    if Role.RENDERER in case.open_gates or (renders and any(case.terms.team.having(Role.RENDERER))):
        flags["RENDER"] = Role.RENDERER in case.open_gates
    return [f"READY_FOR_{name}: {str(ready).lower()}" for name, ready in flags.items()]
