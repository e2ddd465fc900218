"""The tools with which agents and seats look into their group's past."""

from datetime import date
from typing import Annotated

from pydantic import Field

from config.runtime.prompting import fill
from protocol.foreign import one_line
from protocol.memory.likeness import every_term, terms
from protocol.wording import day_of
from router.context import EngineTool
from router.feature import Feature
from router.history.dossiers import Dossier, dossier, ids_in, line_of, of_decision
from router.history.indexing import catch_up
from router.tools import Calling, Unfit
from store.catalogue import Search

_TASKS, _DECISIONS = 8, 5  # that a search gives
_LISTED, _SCANNED, _LINE = 50, 300, 120  # tasks in a list, among how many, and bytes of each part of a line
_QUERY, _PART = 500, 11_000  # characters
_PASSAGE, _LOOKED_AT = 200, 300  # characters of the line that matches best, and lines


def search_history(calling: Calling, query: str = "", since: date | None = None) -> str:
    cx, chat, query = calling.cx, calling.task.chat, query[:_QUERY]
    if since:
        return _listed(calling, query, since)
    telling = terms(query)
    wanted = sorted(dict.fromkeys(every_term(query)), key=lambda term: term not in telling)
    if not wanted:
        raise Unfit("Give a name or a word of the subject. A Chinese word needs two characters.")
    ranking = cx.store.tasks.concordance.rank(chat, wanted, _TASKS + 1)
    ids = [id_ for id_ in dict.fromkeys((*ids_in(query), *ranking.tasks)) if id_ != calling.task.id]
    found = [
        *(of_decision(cx, chat, each) for each in cx.store.ledger.nearest(chat, wanted, _DECISIONS)),
        *(each for id_ in ids[:_TASKS] if (each := dossier(cx, chat, id_))),
    ]
    passages = {each.line: _passage(each, set(wanted)) for each in found}
    return fill("history/found", passages=passages, is_whole=ranking.is_whole)


def _listed(calling: Calling, query: str, since: date) -> str:
    """No word finds the work of a week."""
    cx, chat = calling.cx, calling.task.chat
    newest, more = cx.store.tasks.search(Search(query, group=chat.key), _SCANNED)
    within = [task for task in newest if day_of(task.created, cx.zone_of(chat)) >= since]
    tasks = [task for task in within if (task.is_relay or task.is_meeting) and task.id != calling.task.id]
    is_whole = len(tasks) <= _LISTED and (more is None or len(within) < len(newest))
    lines = [line_of(cx, task, _LINE) for task in tasks[:_LISTED]]
    return fill("history/listed", lines=lines, has_words=bool(query), is_whole=is_whole)


def read_history(calling: Calling, id: str, offset: Annotated[int, Field(ge=0)] = 0) -> str:  # noqa: A002
    ids = ids_in(id[:_QUERY])
    if not (ids and (found := dossier(calling.cx, calling.task.chat, ids[0]))):
        raise Unfit("This group has no such task or decision, or no longer. search_history finds the ids.")
    if offset >= len(found.text):
        raise Unfit(f"{found.id} has only {len(found.text)} characters.")
    part, end = found.text[offset : offset + _PART], offset + _PART
    return part if end >= len(found.text) else fill("history/part", text=part, id=found.id, end=end)


def _passage(found: Dossier, wanted: set[str]) -> str:
    """The line with most of the terms, where the list's own line has fewer."""
    lines = [line[: 2 * _PASSAGE] for line in found.words.splitlines()[:_LOOKED_AT]]
    best = max((found.line, *lines), key=lambda line: len(wanted.intersection(every_term(line))))
    return "" if best is found.line else one_line(best, _PASSAGE)


FEATURE = Feature(
    tools={
        "search_history": EngineTool("history", search_history),
        "read_history": EngineTool("history", read_history),
    },
    on_tick=[catch_up],
)
