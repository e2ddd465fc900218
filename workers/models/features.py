"""What an endpoint may refuse, and how a prompt does without it."""

import json
from collections.abc import Set
from enum import StrEnum, auto

from protocol.turn import Exchange, Prompt

SCHEMA_IN_PROMPT = "Answer with one JSON object and nothing else. Its JSON Schema:\n{schema}"
SCHEMA_AFTER_TOOLS = (
    "Call tools for as long as you need them. Then answer with one JSON object and nothing else. "
    "Its JSON Schema:\n{schema}"
)
NO_TOOLS = "You have no tools here. Work from what you are given, and say what you could not do without them."
NO_IMAGES = "These pictures are attached, but you cannot see them. Say so, and do not guess: {names}"
PAST_CALL = "Earlier you called {name} with {arguments}. Its result:\n{result}"


class Feature(StrEnum):
    SCHEMA = auto()
    JSON_MODE = auto()
    SCHEMA_WITH_TOOLS = auto()
    TOOLS = auto()
    TOOL_CHOICE = auto()
    SEARCH = auto()
    IMAGES = auto()
    CACHE = auto()


def has_tools(prompt: Prompt) -> bool:
    return bool(prompt.tools) or prompt.search


def may_call(prompt: Prompt) -> bool:
    return has_tools(prompt) and not prompt.must_answer


def features_of(prompt: Prompt) -> set[Feature]:
    needs = {
        Feature.TOOLS: prompt.tools,
        Feature.TOOL_CHOICE: has_tools(prompt) and prompt.must_answer,
        Feature.SEARCH: prompt.search,
        Feature.IMAGES: prompt.images,
    }
    return {feature for feature, needed in needs.items() if needed}


def without(refused: Set[Feature], prompt: Prompt) -> Prompt:
    lost = refused & features_of(prompt)
    if Feature.IMAGES in lost:
        note = NO_IMAGES.format(names=", ".join(image.name for image in prompt.images))
        prompt = prompt.but(images=(), user=paragraphs(prompt.user, note))
    if lost & {Feature.SEARCH, Feature.TOOL_CHOICE}:
        prompt = prompt.but(search=False)
    if lost & {Feature.TOOLS, Feature.TOOL_CHOICE}:
        prompt = prompt.but(tools=(), system=paragraphs(prompt.system, NO_TOOLS))
    if prompt.exchanges and not prompt.tools:
        prompt = prompt.but(exchanges=(), user=paragraphs(prompt.user, *map(_retold, prompt.exchanges)))
    return prompt


def with_schema(prompt: Prompt) -> Prompt:
    schema = json.dumps(prompt.answer_schema, ensure_ascii=False, separators=(",", ":"))
    wording = SCHEMA_AFTER_TOOLS if has_tools(prompt) else SCHEMA_IN_PROMPT
    return prompt.but(system=paragraphs(prompt.system, wording.format(schema=schema)))


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def _retold(exchange: Exchange) -> str:
    return paragraphs(
        *(
            PAST_CALL.format(
                name=call.name, arguments=json.dumps(call.arguments, ensure_ascii=False), result=result.text
            )
            for call, result in zip(exchange.answer.calls, exchange.results, strict=True)
        )
    )
