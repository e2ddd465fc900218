"""The answer to a command that needs a task and names none."""

from collections.abc import Iterable

from protocol.task import Task
from protocol.wording import Phrase
from router.desk.message import Refusal

_OFFERED = 5


def which_task(verb: str, candidates: Iterable[Task]) -> Refusal:
    latest = sorted(candidates, key=lambda task: -int(task.id[1:]))[:_OFFERED]
    ways = tuple(
        Phrase.of("refusal.way", command=f"/{verb}", task=task.id, title=task.title) for task in latest
    )
    return Refusal("refusal.which_task", ways=ways) if ways else Refusal(f"refusal.nothing_to.{verb}")
