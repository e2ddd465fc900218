"""The earlier work that goes with a request: what it names, and the topic's last tasks."""

from collections.abc import Iterable, Sequence

from config.runtime.prompting import fill
from protocol.chat import Chat
from protocol.history import Precedent
from protocol.mail import Letter
from protocol.relay.case import PRECEDENTS
from protocol.task import Task
from protocol.text import clip_bytes
from protocol.tools import Workspace
from protocol.units import DAY
from router.cases import case_of
from router.context import Context
from router.history.dossiers import Dossier, dossier, ids_in, line_of

_TRIED = 10  # ids of one request
_NAMED = 24_000  # bytes of all that a request names
# Bytes of what it gets unasked. Its rules come first, then a private chat's last turn, then the lines.
_UNASKED, _LAST_AT_LEAST = 1300, 500
_GLANCE = 48  # bytes of a request, and of its result, in a line
_AROUND = 25  # bytes that a rule takes besides its text
_FILES, _LAST_FILES, _BYTES = 200, 10, 50_000_000  # half of a workspace, so that there is room to work


def with_past(cx: Context, chat: Chat, topic: int | None, letter: Letter) -> Letter:
    """For the letter that opens a task. A private chat is a conversation, so it needs no id."""
    recent = cx.store.tasks.recent(chat, topic)
    given = _named(cx, chat, ids_in(letter.text), ())
    space = _UNASKED - sum(len(rule.text.encode()) + _AROUND for rule in letter.rules)
    if not given and chat.is_private and recent and cx.now - recent[-1].since < DAY:
        given = _turn_before(cx, chat, recent[-1], max(space, _LAST_AT_LEAST))
        space -= sum(len(each.text.encode()) for each in given)
    lines: list[str] = []
    for task in (task for task in reversed(recent) if all(each.id != task.id for each in given)):
        if (space := space - len((line := line_of(cx, task, _GLANCE)).encode())) >= 0:
            lines.insert(0, line)
    return letter.but(precedents=given, recent=tuple(lines))


def of_reply(cx: Context, task: Task, text: str) -> tuple[Precedent, ...]:
    """Only a relay that rests takes them. An agent at work has read_history."""
    ids = [id_ for id_ in ids_in(text) if id_ != task.id]
    if not (ids and task.is_relay) or task.is_at_work or task.awaits_approval:
        return ()
    case = case_of(cx, task)
    new = [id_ for id_ in ids if not any(each.id == id_ and each.is_named for each in case.precedents)]
    return _named(cx, task.chat, new, case.workspace)


def share_files(cx: Context, precedents: Iterable[Precedent], task: Task) -> None:
    for each in precedents:
        if each.files:
            cx.store.holdings.share(cx.tx, each.id, task.id, (blob.digest for blob in each.files.values()))


def _named(cx: Context, chat: Chat, ids: Sequence[str], taken: Iterable[str]) -> tuple[Precedent, ...]:
    """`taken` are the paths that are in use."""
    found = [each for id_ in ids[:_TRIED] if (each := dossier(cx, chat, id_))][:PRECEDENTS]
    precedents, paths = [], set(taken)
    for each in found:
        precedents.append(_precedent(cx, chat, each, paths, len(found)))
        paths |= precedents[-1].files.keys()
    return tuple(precedents)


def _turn_before(cx: Context, chat: Chat, task: Task, size: int) -> tuple[Precedent, ...]:
    if (last := dossier(cx, chat, task.id)) is None:
        return ()
    files = _fitting(cx, chat, last.files, _LAST_FILES, _BYTES)
    return (Precedent(id=last.id, text=_start_of(last, size), files=files, is_named=False),)


def _precedent(cx: Context, chat: Chat, found: Dossier, taken: set[str], of: int) -> Precedent:
    files = _fitting(cx, chat, found.files, _FILES // of, _BYTES // of)
    tops = {path.partition("/")[0] for path in taken}
    folder = f"{found.id}/" if any(path.partition("/")[0] in tops for path in files) else ""
    text = fill(
        "history/given",
        text=_start_of(found, _NAMED // of),
        folder=folder,
        left=[path for path in found.files if path not in files],
    )
    return Precedent(id=found.id, text=text, files={folder + path: blob for path, blob in files.items()})


def _start_of(found: Dossier, size: int) -> str:
    start = clip_bytes(found.text, size)
    return start if start == found.text else fill("history/part", text=start, id=found.id, end=len(start) - 1)


def _fitting(cx: Context, chat: Chat, files: Workspace, most: int, space: int) -> Workspace:
    """The latest that there is room for."""
    kept: Workspace = {}
    for path, blob in reversed(files.items()):
        if len(kept) < most and blob.size <= space:
            kept[path], space = blob, space - blob.size
    size = sum(blob.size for blob in kept.values())
    is_full = kept and cx.store.holdings.lack(chat.key, size, cx.config.limits.storage)
    return {} if is_full else dict(reversed(kept.items()))
