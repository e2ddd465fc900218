"""What a check finds, and the time limit that each runs under."""

import asyncio
from collections.abc import AsyncIterator
from enum import StrEnum
from typing import NamedTuple


class Level(StrEnum):
    OK = "ok"
    WARN = "warn"
    FAIL = "FAIL"


class Finding(NamedTuple):
    level: Level
    subject: str
    text: str
    fix: str = ""


Check = AsyncIterator[Finding]


async def within(seconds: float, check: Check, late: Finding) -> list[Finding]:
    """All that the check found in time, and then `late` if it did not finish."""
    found = []
    try:
        async with asyncio.timeout(seconds):
            async for finding in check:
                found.append(finding)
    except TimeoutError:
        found.append(late._replace(text=f"{late.text} within {seconds:g} s."))
    except Exception as error:  # one odd server must not hide the other findings
        found.append(late._replace(text=f"{late.text} that PassTo can read ({type(error).__name__})."))
    return found
