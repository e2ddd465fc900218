"""The shell tool: the workspace goes into a sandbox, a command runs, and the changes come back."""

import asyncio
import errno
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from config.runtime.settings import Sandbox
from protocol.tools import Ran, ToolResult, Workspace
from store.errors import StorageFull, StoreError
from workers.tools import overlay, sandbox, skills
from workers.tools.checkout import check_in, check_out
from workers.tools.context import Context, ToolError
from workers.tools.parts import shortened
from workers.tools.probe import sandbox_problem
from workers.tools.programs import prepare
from workers.tools.tree import View

AT_ONCE = 4  # commands in one worker; the rest wait
LONGEST_COMMAND = 100_000  # bytes; the kernel takes an argument of 128 KB
_SHOWN_OUTPUT = 9000
_SHOWN_NAMES = 1000


class Left(NamedTuple):
    """By a command."""

    workspace: Workspace
    notes: tuple[str, ...] = ()


async def shell(context: Context, /, command: str, keep: bool = True) -> ToolResult:
    """A check does not `keep` what it changes."""
    if not command.strip() or "\0" in command or len(command.encode()) > LONGEST_COMMAND:
        raise ToolError("Give a command of up to 100 KB, with no NUL. Put a long script in a file.")
    if problem := await asyncio.to_thread(sandbox_problem, context.config):
        raise ToolError(problem)
    mounts = tuple(skills.mounts(context.config.skills_of(context.agent).values()))
    ending, left = await run_in(
        context.view, context.config.sandbox, command, mounts, keep=keep and not context.only_reads
    )
    output = shortened(ending.output.rstrip(), _SHOWN_OUTPUT, "Send the output to a file, and read that.")
    return ToolResult(
        text="\n".join(filter(None, (output, ending.line, *left.notes))),
        failed=ending.exit != 0,
        workspace=None if left.workspace == context.workspace else left.workspace,
        ran=Ran(command=command, exit=ending.exit),
    )


async def run_in(
    view: View, caps: Sandbox, command: str, mounts: tuple[str, ...] = (), *, keep: bool = False
) -> tuple[sandbox.Ending, Left]:
    try:
        bwrap = await _in_daemon_thread(partial(prepare, caps))
    except StoreError as error:
        raise ToolError(f"Nothing ran, and only an operator can mend this. {error}") from None
    cancelled = threading.Event()
    running = _threads().submit(_run, view, caps, bwrap, command, mounts, cancelled, keep)
    try:
        return await asyncio.wrap_future(running)
    except asyncio.CancelledError:
        cancelled.set()
        if not running.cancel():
            with suppress(Exception):
                await asyncio.wrap_future(running)
        raise


@cache
def _threads() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(AT_ONCE, "shell")


def _in_daemon_thread(work: Callable[[], Path]) -> asyncio.Future[Path]:
    """An install takes minutes. It goes on after a cancel, and does not hold up the worker's exit."""
    future = Future[Path]()

    def settle() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    threading.Thread(target=settle, daemon=True).start()
    return asyncio.wrap_future(future)


def _run(
    view: View,
    caps: Sandbox,
    bwrap: Path,
    command: str,
    mounts: tuple[str, ...],
    cancelled: threading.Event,
    keep: bool,
) -> tuple[sandbox.Ending, Left]:
    tree = view.tree
    set_up = tree.set_up(bwrap, cancelled) if tree else None
    if tree:
        mounts += tuple(overlay.mounts(tree, set_up, ("--size", str(caps.disk), "--tmpfs")))
    with sandbox.started(bwrap, caps, command, mounts, tree.user if tree else 0) as box:
        try:
            if tree:
                overlay.lay_over(view, box.folder)
            else:
                check_out(view.workspace, view.blobs, box.folder)
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            raise ToolError("Nothing ran: the workspace is larger than the config's sandbox.disk.") from None
        ending = box.run(cancelled)
        if not keep or cancelled.is_set():
            return ending, Left(view.workspace)
        try:
            if tree:
                after, refused = overlay.Harvest(view, set_up, box.folder, box.written).gather()
            else:
                after, refused = check_in(view.workspace, view.blobs, box.folder)
        except (ToolError, StorageFull) as error:
            return ending, Left(view.workspace, (f"[None of its changes were kept: {error}.]",))
    return ending, Left(after, _notes(view, replace(view, workspace=after), refused))


def _notes(before: View, after: View, refused: dict[str, str]) -> tuple[str, ...]:
    touched = sorted(before.workspace.keys() | after.workspace.keys())
    changed = [name for name in touched if before.workspace.get(name) != after.workspace.get(name)]
    kinds = {
        "Saved": [name for name in changed if name in after.files],
        "Removed": [name for name in changed if name not in after.files],
        "Not saved": [f"{name} ({reason})" for name, reason in refused.items()],
    }
    return tuple(
        f"[{kind}: {shortened(', '.join(names), _SHOWN_NAMES, f'There are {len(names)} in all.')}]"
        for kind, names in kinds.items()
        if names
    )
