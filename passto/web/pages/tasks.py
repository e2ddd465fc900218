"""The list of tasks and meetings, with its search."""

from dataclasses import replace

from passto.web.look import Look, Page
from protocol.core.steps import Status
from router.features import ABILITIES
from store.catalogue import MEETING, Search

_LISTED = 30


def show(look: Look) -> Page:
    tasks, before = look.store.tasks, look.number("before")
    search = Search(
        text=look.search(),
        status=look.choice("status", Status),
        kind=look.choice("kind", (*ABILITIES.kinds, MEETING)),
        group=look.number("group"),
    )
    found, older = tasks.search(search, _LISTED, before)
    id_ = look.searched_task(bare=True)
    named = tasks.get(id_) if id_ and not before else None
    if named and replace(search, text="").finds(named):
        found = [named, *(task for task in found if task.id != named.id)]
    return Page(
        "tasks",
        search=search,
        is_narrowed=search != Search(),
        tasks=found,
        before=before,
        older=older,
        statuses=Status,
        kinds={MEETING: look.say("tasks.meetings")} | {name: look.kind(name) for name in ABILITIES.kinds},
        chats=look.chats(tasks.groups()),
    )
