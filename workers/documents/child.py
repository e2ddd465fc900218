"""The parser's process. A file comes in; a line of JSON goes out, followed by the picture if there is one.

The answer is no pickle, as the worker must not trust a process that has parsed a stranger's file.
"""

import json
import os
import resource
import sys
from contextlib import suppress
from importlib import import_module

from workers.documents import limits
from workers.documents.contents import Contents, Unreadable
from workers.documents.outline import shortened


def main(kind: str, most: int = limits.CHARACTERS) -> None:
    _confine()
    try:
        contents = _parse(kind, sys.stdin.buffer.read())
    except Unreadable as refusal:
        _answer(reason=refusal.reason, detail=refusal.detail)
    else:
        _answer(**vars(shortened(contents, most)))


def _confine() -> None:
    for limit, most in (
        (resource.RLIMIT_CPU, limits.CPU_SECONDS),
        (resource.RLIMIT_AS, limits.MEMORY),
        (resource.RLIMIT_CORE, 0),
    ):
        with suppress(ValueError):  # the system's own limit is lower, or it is macOS and caps no memory
            resource.setrlimit(limit, (most, resource.getrlimit(limit)[1]))
    # openpyxl loads NumPy where it finds it, whose threads reserve memory by the core.
    sys.modules["numpy"] = None  # type: ignore[assignment]


def _parse(kind: str, content: bytes) -> Contents:
    try:
        contents: Contents = import_module(f"workers.documents.{kind}").parse(content)
    except (Unreadable, ImportError):
        raise
    except MemoryError:
        os.abort()  # as native code does: even a refusal takes memory to write
    except Exception as error:  # a parser that is fed a broken file may raise anything
        raise Unreadable("damaged", type(error).__name__) from None
    if len(contents.text) > limits.CHARACTERS:
        raise Unreadable("unpacks_too_large")
    return contents.unless_empty()


def _answer(image: bytes = b"", **fields: object) -> None:
    sys.stdout.buffer.write(json.dumps(fields, ensure_ascii=False).encode(errors="replace") + b"\n" + image)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
