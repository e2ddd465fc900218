"""What an endpoint may refuse, and how a prompt does without it."""

import json
from collections.abc import Set
from enum import StrEnum, auto

from config.runtime.prompting import paragraphs, templates
from protocol.turn import Exchange, Prompt


class Feature(StrEnum):
    SCHEMA = auto()
    JSON_MODE = auto()
    SCHEMA_WITH_TOOLS = auto()
    TOOLS = auto()
    TOOL_CHOICE = auto()
    SEARCH = auto()
    IMAGES = auto()
    CACHE = auto()
    REASONING = auto()  # encrypted, so that it can be handed back
    ROOM = auto()  # more than the usual
    CHAT = auto()  # chat completions, where the Responses API may be spoken instead


# Those that an agent's work suffers without, least first.
ABILITIES = (Feature.SEARCH, Feature.IMAGES, Feature.TOOLS)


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
        note = _told("images", [image.name for image in prompt.images])
        prompt = prompt.but(images=(), user=paragraphs(prompt.user, note))
    if lost & {Feature.SEARCH, Feature.TOOL_CHOICE}:
        prompt = prompt.but(search=False)
    if lost & {Feature.TOOLS, Feature.TOOL_CHOICE}:
        prompt = prompt.but(tools=(), system=paragraphs(prompt.system, _told("tools")))
    if prompt.exchanges and not prompt.tools:
        user = paragraphs(prompt.user, *map(_retold, prompt.exchanges))
        prompt = prompt.but(
            exchanges=(), user=user, images=tuple(each.but(after=0) for each in prompt.images)
        )
    return prompt


def with_unshown(prompt: Prompt, pictures: list[str]) -> Prompt:
    return prompt.but(closing=paragraphs(_told("unshown", pictures), prompt.closing)) if pictures else prompt


def with_schema(prompt: Prompt) -> Prompt:
    schema = json.dumps(prompt.answer_schema, ensure_ascii=False, separators=(",", ":"))
    return prompt.but(system=paragraphs(prompt.system, _told("schema", schema, has_tools(prompt))))


def _retold(exchange: Exchange) -> str:
    return paragraphs(
        *(
            _told("past_call", call.name, json.dumps(call.arguments, ensure_ascii=False), result.text)
            for call, result in zip(exchange.answer.calls, exchange.results, strict=True)
        ),
        exchange.then,
    )


def _told(macro: str, *values: object) -> str:
    return str(getattr(templates().get_template("prompts/lacking.j2").module, macro)(*values))
