"""The parser's process. A file comes in; a line of JSON goes out, followed by the picture if there is one.

The answer is no pickle, as the worker must not trust a process that has parsed a stranger's file.
To `unpack`, the members go out, and nothing else.
"""

import json
import os
import resource
import sys
import zlib
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from zipfile import BadZipFile

from workers.documents import limits
from workers.documents.contents import Contents, Unreadable
from workers.documents.outline import shortened


def main(job: str, kind: str, most: int = limits.CHARACTERS, page: int = 0) -> None:
    _confine()
    parser, content = import_module(f"workers.documents.{kind}"), sys.stdin.buffer.read()
    if job == "unpack":
        sys.stdout.buffer.writelines(member or b"" for _, member in parser.members(content))
        return
    try:
        contents = _parse(parser, content, page)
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
    # A library may load NumPy where it finds it, whose threads reserve memory by the core.
    sys.modules["numpy"] = None  # type: ignore[assignment]


def _parse(parser: ModuleType, content: bytes, page: int) -> Contents:
    try:
        contents: Contents = parser.draw(content, page) if page else parser.parse(content)
    except (Unreadable, ImportError):
        raise
    except MemoryError:
        os.abort()  # as native code does: even a refusal takes memory to write
    except (BadZipFile, EOFError, zlib.error) as error:  # a checksum or a length proves it
        raise Unreadable("damaged", type(error).__name__) from None
    except BaseException as error:  # the fault may be the parser's, and a panic in Rust is no Exception
        raise Unreadable("not_understood", type(error).__name__) from None
    if len(contents.text) > limits.CHARACTERS:
        raise Unreadable("unpacks_too_large")
    return contents.unless_empty()


def _answer(image: bytes = b"", **fields: object) -> None:
    sys.stdout.buffer.write(json.dumps(fields, ensure_ascii=False).encode(errors="replace") + b"\n" + image)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], *map(int, sys.argv[3:]))
