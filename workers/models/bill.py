"""What a question has cost so far."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace

from protocol.spend import Spend
from protocol.turn import Prompt
from workers.models.cost import Usage, size_of, text_size, tokens_in
from workers.models.provider import Streamed

USUAL_IMAGE = 1600  # tokens


@dataclass
class Bill:
    """The spend of one question, over all its tries and models."""

    cap: Spend
    on_spend: Callable[[Spend], object] | None
    reserve: Callable[[Spend], Awaitable[Spend]] | None = None  # sets a total aside, and gives what it could
    spent: Spend = field(default_factory=Spend)

    async def cover(self, request: Spend) -> None:
        """Money is set aside one request at a time, because a kill costs all that is set aside."""
        needed = (self.spent + request).within(self.cap)
        if self.reserve and (reserved := await self.reserve(needed)).falls_short_of(needed):
            self.cap = reserved

    def add(self, spend: Spend) -> None:
        self.spent += spend
        if self.on_spend:
            self.on_spend(spend)


def billed(streamed: Streamed, prompt: Prompt, carried: int, max_tokens: int) -> Usage:
    """What the endpoint reported, with an estimate for what it did not."""
    usage = streamed.usage
    if not usage.prompt:
        usage = replace(
            usage, input=tokens_in(text_size(prompt) + carried) + USUAL_IMAGE * len(prompt.images)
        )
    if streamed.stop and usage.output:
        return usage
    unspoken = (
        block.text(key)
        for block in (*streamed.blocks, streamed.reasoning)
        for key in block.pieces
        if key != "text"
    )
    written = tokens_in(size_of("".join([*streamed.pieces, *unspoken])))
    searches = sum(block.fields.get("type") == "web_search_tool_result" for block in streamed.blocks)
    return replace(
        usage, output=max(usage.output, min(written, max_tokens)), searches=max(usage.searches, searches)
    )
