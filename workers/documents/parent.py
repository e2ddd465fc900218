"""Runs a parser in a child process, where a hostile file can spend only what the child was given."""

import asyncio
import errno
import json
import os
import signal
import sys
from asyncio.subprocess import PIPE
from contextlib import suppress
from functools import lru_cache
from typing import IO

from workers.documents import limits
from workers.documents.contents import Contents, Unreadable

# Native code that is refused memory stops itself, in one of several ways, or the kernel stops it.
_OUT_OF_MEMORY = {signal.SIGABRT, signal.SIGILL, signal.SIGKILL, signal.SIGTRAP}


async def parse_in_child(
    kind: str, content: bytes | IO[bytes], most: int = limits.CHARACTERS, page: int = 0
) -> Contents:
    """At most `most` characters come back, or that page as a picture."""
    answer = await _run(("parse", kind, str(most), str(page)), content, PIPE)
    return await asyncio.to_thread(_contents, answer)


async def unpack_in_child(kind: str, file: IO[bytes], target: IO[bytes]) -> None:
    await _run(("unpack", kind), file, target.fileno())


async def _run(job: tuple[str, ...], content: bytes | IO[bytes], output: int) -> bytes:
    """A file on disk is read by the child itself."""
    given, source = (content, PIPE) if isinstance(content, bytes) else (None, content.fileno())
    async with _places(asyncio.get_running_loop()):
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "workers.documents.child", *job),
            env={"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            stdin=source,
            stdout=output,
            stderr=PIPE,
            start_new_session=True,  # Ctrl-C at the terminal is for the worker to act on
        )
        try:
            async with asyncio.timeout(limits.SECONDS):
                answer, complaint = await child.communicate(given)
        except TimeoutError:
            raise Unreadable("too_slow") from None
        finally:
            with suppress(ProcessLookupError):
                child.kill()
            await child.communicate()
    if child.returncode:
        raise _failure(child.returncode, complaint)
    return answer


@lru_cache(maxsize=16)
def _places(loop: asyncio.AbstractEventLoop) -> asyncio.Semaphore:
    """A semaphore serves one loop only."""
    return asyncio.Semaphore(limits.AT_ONCE)


def _failure(status: int, complaint: bytes) -> Exception:
    if -status in _OUT_OF_MEMORY or b"MemoryError" in complaint:
        return Unreadable("unpacks_too_large")
    if f"[Errno {errno.ENOSPC}]".encode() in complaint:
        return OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    if status > 0:
        return RuntimeError(f"The file reader did not run: {complaint[-1000:].decode(errors='replace')}")
    return Unreadable("too_slow" if -status == signal.SIGXCPU else "not_understood")


def _contents(answer: bytes) -> Contents:
    line, _, image = answer.partition(b"\n")
    fields = json.loads(line)
    if "reason" in fields:
        raise Unreadable(**fields)
    return Contents(**fields, image=image)
