import asyncio
from contextlib import asynccontextmanager

from protocol.spend import Spend
from protocol.turn import Prompt
from workers.models import Models

FIELDS = {"deliverable": "计划 😀\u2028" * 100}
SCHEMA = {
    "type": "object",
    "properties": {"deliverable": {"type": "string"}},
    "required": ["deliverable"],
    "additionalProperties": False,
}
PROMPT = Prompt(system="You plan.", user="Plan the launch.", answer_schema=SCHEMA)
PLENTY = Spend(dollars=100, tokens=10**7)


@asynccontextmanager
async def asking():
    models = Models()
    try:
        yield lambda main, left=PLENTY, **others: models.ask({"main": main, **others}, "main", PROMPT, left)
    finally:
        await models.close()


def ask_again(times, *args, **others):
    async def run():
        async with asking() as ask:
            return [await ask(*args, **others) for _ in range(times)]

    return asyncio.run(run())


def ask(*args, **others):
    return ask_again(1, *args, **others)[0]


def in_turn(*replies):
    """A script whose last reply repeats."""
    waiting = list(replies)
    return lambda call: waiting.pop(0) if len(waiting) > 1 else waiting[0]


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110 (the stand-in runs on another thread)
            await asyncio.sleep(0.005)
