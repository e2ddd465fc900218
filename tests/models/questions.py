import asyncio
from contextlib import asynccontextmanager

from protocol.spend import Spend
from protocol.tools import Tool, ToolResult
from protocol.turn import Answer, Exchange, Image, Prompt
from workers.models import Models

FIELDS = {"deliverable": "计划 😀\u2028" * 100}
SCHEMA = {
    "type": "object",
    "properties": {"deliverable": {"type": "string"}},
    "required": ["deliverable"],
    "additionalProperties": False,
}
PROMPT = Prompt(system="You plan.", user="Plan the launch.", answer_schema=SCHEMA)
SHELL = Tool(name="shell", description="Runs a command.", parameters={"type": "object"})
WITH_TOOLS = PROMPT.but(tools=(SHELL,))
PICTURE = Image(name="chart.png", media_type="image/png", content=b"\x89PNG")
LS = ("shell", {"command": "ls"})
SPELLED_OUT = '"required":["deliverable"]'
PLENTY = Spend(dollars=100, tokens=10**7)


@asynccontextmanager
async def asking():
    models = Models()
    try:
        yield lambda main, left=PLENTY, prompt=PROMPT, on_spend=None, **others: models.ask(
            {"main": main, **others}, "main", prompt, left, on_spend
        )
    finally:
        await models.close()


def ask_again(times, *args, **others):
    async def run():
        async with asking() as ask:
            return [await ask(*args, **others) for _ in range(times)]

    return asyncio.run(run())


def ask_each(model, *prompts):
    async def run():
        async with asking() as ask:
            return [await ask(model, prompt=prompt) for prompt in prompts]

    return asyncio.run(run())


def ask(*args, **others):
    return ask_again(1, *args, **others)[0]


def after(prompt, answer, *texts):
    """The next prompt, with the answer as the journal gives it back."""
    results = [ToolResult(text=text) for text in texts or ["ok"] * len(answer.calls)]
    exchange = Exchange(answer=Answer.model_validate_json(answer.model_dump_json()), results=results)
    return prompt.but(exchanges=(*prompt.exchanges, exchange), closing="")


def in_turn(*replies):
    """A script whose last reply repeats."""
    waiting = list(replies)
    return lambda call: waiting.pop(0) if len(waiting) > 1 else waiting[0]


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110 (the stand-in runs on another thread)
            await asyncio.sleep(0.005)
