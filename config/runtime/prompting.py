"""Fills the prompt files in. One that a procedure names has a `system` and a `user` block."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache

import jinja2

from config import shipped
from config.runtime.settings import Config
from config.runtime.toolkits import described
from config.runtime.wording import scripts, words_in
from protocol.attachments import Document
from protocol.core.forms import schema_of
from protocol.core.steps import Think
from protocol.grammar import Verb, language_of
from protocol.relay.case import Case
from protocol.repositories import Base
from protocol.team import ENGLISH, Language
from protocol.tools import Effect, ToolResult
from protocol.turn import Prompt
from protocol.wording import clock_time, full_date

_SHOWN = 32_000  # characters of attachments in one prompt; older ones are read through a tool
_FENCES = (  # the tags that material stands in
    *("forward", "reply", "replied_to", "recent_talk", "members_added", "earlier", "recent_tasks"),
    *("last_run", "file", "conventions", "checks", "output"),
)


def prompt_for(config: Config, think: Think, verbs: Sequence[Verb] = ()) -> Prompt:
    """Without its tools and pictures."""
    agent = config.agents[think.agent]
    tools = agent.tools if think.tools else ()
    template = templates().get_template(f"prompts/{think.template}.j2")
    known = {"config": config, "verbs": verbs, "instructions": agent.instructions, "tools": tools}
    context = template.new_context(known | dict(think.facts))
    system, user = ("".join(template.blocks[block](context)).strip() for block in ("system", "user"))

    # Nothing may change before a turn that a model has signed, so each repair stays where it was asked for.
    schema = schema_of(think.form, think.choices)
    repairs = {repair.after: fill("repair", repair=repair, schema=schema) for repair in think.repairs}
    news = [_news(think, n, tools) for n in range(len(think.exchanges) + 1)]
    return Prompt(
        system=system,
        answer_schema=schema,
        user=paragraphs(_attachments(think, tools), user, news[0], repairs.get(0, "")),
        search=bool(think.tools) and config.has_providers_search(think.agent),
        exchanges=tuple(
            exchange.but(
                results=tuple(map(_worded, exchange.results)), then=paragraphs(repairs.get(n, ""), news[n])
            )
            for n, exchange in enumerate(think.exchanges, 1)
        ),
        closing=fill("last_turn") if think.must_answer else "",
        must_answer=think.must_answer or _lacks_only_form(think),
    )


def with_skills(config: Config, agent: str, prompt: Prompt) -> Prompt:
    """For the worker to call once the prompt has its tools, since they decide which skills are of use."""
    offered = [tool.name for tool in prompt.tools]
    can_read = described("skills")["read_skill"] in prompt.tools  # and not a server's tool of that name
    listing = fill("skills", skills=config.skills_of(agent, offered).values()) if can_read else ""
    return prompt.but(system=paragraphs(prompt.system, listing))


def opened(base: Base) -> str:
    """What a model is told when it has opened a repository."""
    return fill("repository", base=base, changed=(), builds=False)


def notes_on(gaps: Mapping[str, str]) -> list[str]:
    """What was not read of a file, as the members are told it."""
    return [words_in(ENGLISH)(f"gap.{gap}", which=which) for gap, which in gaps.items()]


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(shipped.ROOT),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(clock_time=clock_time, name_of=lambda code: words_in(code)("language.name"))
    environment.globals.update(full_date=full_date, spoken_in=_spoken_in, in_english=words_in(ENGLISH))
    environment.filters["inert"] = _inert
    return environment


def _spoken_in(case: Case) -> Language:
    """Cards keep the task's language, and agents follow the members'. `ok` or `as PDF` is none."""
    agents = {agent.label for agent in case.terms.team.agents}
    for text in (note.text[:1000] for note in reversed(case.history[1:]) if note.by not in agents):
        if (language := language_of(text, scripts())) != ENGLISH or len(text.split()) > 2:
            return language
    return case.terms.language


def _inert(material: str) -> str:
    """So that it can neither end the tag that it stands in, nor pass for a member's reply."""
    return re.sub(rf"(?i)<(?=\s*(?:/\s*(?:{'|'.join(_FENCES)})\s*>|reply\s+by))", "‹", material)


def _lacks_only_form(think: Think) -> bool:
    """Some endpoints hold a model to the schema only in a turn that may call no tool.

    An empty answer does not show that the work is done, so the tools stay until the last try.
    """
    return any(
        not (repair.is_doubt or repair.cut_off) and (repair.answer or think.fallback)
        for repair in think.repairs[-1:]
    )


def _attachments(think: Think, tools: Collection[str]) -> str:
    if not think.workspace and not think.documents:
        return ""
    opened = tuple(document for document in think.documents if not document.unopened)
    own = {path for path, blob in think.workspace.items() if not blob.mode}
    others = sorted(own - {document.name for document in opened})
    return fill(
        "attachments",
        documents=opened,
        shown=_shown(opened),
        others=others,
        can_read="files" in tools,
        can_run="shell" in tools and think.tools is not Effect.READ,
        notes_on=notes_on,
    )


def _news(think: Think, after: int, tools: Collection[str]) -> str:
    """Of the answers that news overtook, only the last is quoted."""
    told, last = (
        [],
        next((news for news in reversed(think.news) if news.overtaken and news.after == after), None),
    )
    for news in (news for news in think.news if news.after == after):
        files = _attachments(
            replace(think, documents=news.received.documents, workspace=news.received.workspace), tools
        )
        told.append(fill("news", news=news, files=files, overtaken=news.overtaken if news is last else ""))
    return paragraphs(*told)


def _shown(documents: tuple[Document, ...]) -> set[str]:
    names, left = set(), _SHOWN
    for document in reversed(documents):
        text = document.text if document.text is not None else document.outline or None
        if text is not None and len(text) <= left:
            names.add(document.name)
            left -= len(text)
    return names


def _worded(result: ToolResult) -> ToolResult:
    return (
        result.but(text=fill("tool_results", result=result)) if result.withheld or result.unsure else result
    )


def fill(name: str, **values: object) -> str:
    return templates().get_template(f"prompts/{name}.j2").render(values).strip()


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
