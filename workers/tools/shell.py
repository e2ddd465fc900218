"""The shell tool: the workspace goes into a sandbox, a command runs, and the changes come back."""

import asyncio
import errno
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from protocol.tools import Ran, ToolResult, Workspace
from store.errors import StoreError
from workers.tools import sandbox, skills
from workers.tools.checkout import check_in, check_out
from workers.tools.context import Context, ToolError
from workers.tools.parts import shortened
from workers.tools.probe import sandbox_problem
from workers.tools.programs import prepare

AT_ONCE = 4  # commands in one worker; the rest wait
LONGEST_COMMAND = 100_000  # bytes; the kernel takes an argument of 128 KB
_SHOWN_OUTPUT = 9000
_SHOWN_NAMES = 1000


async def shell(context: Context, /, command: str, keep: bool = True) -> ToolResult:
    """A check does not `keep` what it changes."""
    if not command.strip() or "\0" in command or len(command.encode()) > LONGEST_COMMAND:
        raise ToolError("Give a command of up to 100 KB, with no NUL. Put a long script in a file.")
    if problem := await asyncio.to_thread(sandbox_problem, context.config):
        raise ToolError(problem)
    try:
        bwrap = await _in_daemon_thread(partial(prepare, context.config.sandbox))
    except StoreError as error:
        raise ToolError(f"Nothing ran, and only an operator can mend this. {error}") from None
    cancelled = threading.Event()
    running = _threads().submit(_run, context, bwrap, command, cancelled, keep)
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


def _run(context: Context, bwrap: Path, command: str, cancelled: threading.Event, keep: bool) -> ToolResult:
    mounts = skills.mounts(context.config.skills_of(context.agent).values())
    with sandbox.started(bwrap, context.config.sandbox, command, mounts) as box:
        try:
            check_out(context.workspace, context.blobs, box.folder)
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            raise ToolError("Nothing ran: the workspace is larger than the config's sandbox.disk.") from None
        ending = box.run(cancelled)
        after, changes = (
            _changes(context, box.folder) if keep and not cancelled.is_set() else (context.workspace, [])
        )
    lines = [
        shortened(ending.output.rstrip(), _SHOWN_OUTPUT, "Send the output to a file, and read that."),
        f"[Stopped: {ending.stopped}.]" if ending.stopped else f"[Exit code {ending.exit}.]",
        *changes,
    ]
    return ToolResult(
        text="\n".join(filter(None, lines)),
        failed=ending.exit != 0,
        workspace=None if after == context.workspace else after,
        ran=Ran(command=command, exit=ending.exit),
    )


def _changes(context: Context, folder: int) -> tuple[Workspace, list[str]]:
    before = context.workspace
    try:
        after, refused = check_in(before, context.blobs, folder)
    except ToolError as error:
        return before, [f"[None of its changes were kept: {error}.]"]
    kinds = {
        "Saved": [name for name, blob in after.items() if before.get(name) != blob],
        "Removed": [name for name in before if name not in after],
        "Not saved": [f"{name} ({reason})" for name, reason in refused.items()],
    }
    return after, [
        f"[{kind}: {shortened(', '.join(names), _SHOWN_NAMES, f'There are {len(names)} in all.')}]"
        for kind, names in kinds.items()
        if names
    ]
