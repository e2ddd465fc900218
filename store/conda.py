"""Installs conda-forge packages: `python conda.py PREFIX CACHE SPEC...`.

It runs as a process of its own, because rattler's threads and memory would stay with its caller.
"""

import asyncio
import os
import sys
import threading
from pathlib import Path


async def install(specs: tuple[str, ...], prefix: Path, cache: Path) -> None:
    import rattler

    records = await rattler.solve(
        ["conda-forge"],
        specs,
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False)


def _end_with_caller() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main(prefix: str, cache: str, *specs: str) -> None:
    threading.Thread(target=_end_with_caller, daemon=True).start()
    try:
        asyncio.run(install(specs, Path(prefix), Path(cache)))
    except Exception as error:
        print(error, file=sys.stderr, flush=True)
        os._exit(1)
    # Rattler's threads can crash an interpreter that shuts down under them.
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
