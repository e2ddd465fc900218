"""/files: whatever a task holds, with no card around it."""

import re
from fnmatch import fnmatchcase

from protocol.attachments import Received
from protocol.card import File, bundled
from protocol.core.steps import Status
from protocol.foreign import one_line
from protocol.grammar import Command, Verb
from protocol.grammar.meaning import Takes
from protocol.relay import cards
from protocol.repositories import diff_name
from protocol.task import Task
from protocol.text import Text, bold, lines
from protocol.tools import Mode, ToolResult, Workspace
from router.cases import case_of
from router.desk.message import Message, Refusal
from router.desk.which import which_task
from router.feature import Feature
from store.catalogue import Search

_LISTED, _WIDTH = 40, 70


def _files(message: Message, command: Command) -> None:
    task = message.task_meant(command.parameters)
    if task is None:
        latest, _ = message.cx.store.tasks.search(Search(group=message.chat.key), _LISTED)
        raise which_task(command.verb, (each for each in latest if each.is_relay and not each.broken))
    if not task.is_relay:
        raise Refusal("files.of_meeting" if task.is_meeting else "files.none", task=task.id)
    if not (held := _held(message, task)):
        raise Refusal("files.none", task=task.id)
    if not (asked := command.text.strip()):
        message.answer(_listing(message, task, held))
        return
    if asked.startswith("-"):  # the name began with the task's id, as in T12-builder.md
        asked = task.id + asked
    if not (chosen := _chosen(held, asked) or _several(held, asked)):
        raise Refusal("files.no_such", task=task.id, name=one_line(asked, _WIDTH))
    file = bundled(chosen, f"{task.id}.zip").but(task=task.id, as_document=True)
    message.answer(f"{task.id} · {one_line(file.name, _WIDTH)}", file=file)


def _held(message: Message, task: Task) -> list[File]:
    case = case_of(message.cx, task)
    is_at_rest = task.status not in (Status.RUNNING, Status.PARKED) and not task.awaits_approval
    workspace = case.workspace if is_at_rest else _as_it_stands(message, task, case.workspace)
    workspace = {path: blob for path, blob in workspace.items() if blob.mode is not Mode.GONE}
    if case.diff:
        workspace.setdefault(diff_name(task.id), case.diff)
    written = (file for file in cards.written(case, message.words) if file.name not in workspace)
    return [*(File(name=path, blob=workspace[path]) for path in sorted(workspace)), *written]


def _as_it_stands(message: Message, task: Task, workspace: Workspace) -> Workspace:
    for entry in message.cx.store.tasks.journal(task.id, task.round):
        match entry.result:
            case ToolResult(workspace=dict() as changed):
                workspace = changed
            case Received(workspace=received):
                workspace = workspace | received
    return workspace


def _chosen(held: list[File], asked: str) -> list[File]:
    """By its path, else by its number in the list, else by a name, a folder or a pattern."""
    pattern = asked.casefold().rstrip("/")
    shapes = (pattern, f"*/{pattern}", f"{pattern}/*")
    return (
        [file for file in held if file.name == asked]
        or [file for n, file in enumerate(held, 1) if str(n) == asked]
        or [file for file in held if any(fnmatchcase(file.name.casefold(), shape) for shape in shapes)]
    )


def _several(held: list[File], asked: str) -> list[File]:
    """As in `1, 3 *.png`. None unless each is found."""
    found = [_chosen(held, each) for each in set(re.findall(r"[^\s,，、]+", asked))]
    names = {file.name for files in found for file in files}
    return [file for file in held if file.name in names] if all(found) else []


def _listing(message: Message, task: Task, held: list[File]) -> Text:
    words, more = message.words, len(held) - _LISTED
    rows = (
        f"{n}. " + Text(one_line(file.name, _WIDTH)).marked("code") + f" · {_size(file.size)}"
        for n, file in enumerate(held[:_LISTED], 1)
    )
    return lines(
        f"{task.id} · " + bold(words("files.heading")),
        *rows,
        words("status.more", count=more) if more > 0 else "",
        words("files.how", task=task.id),
    )


def _size(size: int) -> str:
    return f"{size / 10**6:.1f} MB" if size >= 10**6 else f"{-(-size // 1000)} KB"


FEATURE = Feature(commands={Verb("files", "tasks", Takes.TASK_AND_TEXT): _files})
