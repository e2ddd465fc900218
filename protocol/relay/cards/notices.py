"""The short cards around the work, and the work as files."""

from collections.abc import Callable

from protocol.card import (
    Card,
    File,
    Space,
    mention,
    notes_file,
    quoting,
    work_file,
)
from protocol.foreign import one_line
from protocol.relay.cards.parts import GLANCE, due, findings_of, from_router, stem, subject_of, wish_of
from protocol.relay.case import Case, Dispatch
from protocol.text import Text, bold, lines
from protocol.wording import UNCUT, Words

Notice = Callable[[Case, Words], Card]


def request(case: Case, words: Words) -> Card:
    files = case.workspace and words("script.files", names=one_line(", ".join(case.workspace), 300))
    said = lines(words("script.request", source=one_line(case.unseen_from, 40)), files or "")
    return quoting(from_router(case, said), case.request, f"{case.task}-request.txt")


def ack(case: Case, dispatch: Dispatch, words: Words) -> Card:
    agent = dispatch.agent
    subject = subject_of(wish_of(case, dispatch), GLANCE)
    doing = words("ack.line", doing=words(f"ack.doing.{agent.role}"), subject=subject, due=due(case))
    detour = dispatch.meant_for and words("ack.detour", agent=agent.label, meant_for=dispatch.meant_for.label)
    return Card(text=lines(bold(f"[{agent.label}] ACK") + f" · {case.task} · {doing}", detour or ""))


def written(case: Case, words: Words) -> list[File]:
    """Each agent's latest deliverable, and what it said of it."""
    notes = {by: findings_of(report, Space(UNCUT, UNCUT), words) for by, report in case.notes.items()}
    return [
        *(work_file(stem(case, by), words.localised(body)) for by, body in case.work.items()),
        *(notes_file(stem(case, by), text) for by, text in notes.items()),
    ]


def reminder(case: Case, words: Words) -> Card:
    said = words("task.reminder", task=case.task, subject=subject_of(case.request, GLANCE))
    return Card(text=from_router(case, mention(case.requester) + said), rings=True)


def lapsed(case: Case, words: Words) -> Card:
    return Card(text=from_router(case, Text(words("task.lapsed"))))


def cancelled(case: Case, words: Words) -> Card:
    return Card(text=from_router(case, Text(words("task.cancelled", task=case.task))))
