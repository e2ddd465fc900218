"""What any procedure may ask of memory. The handlers are in router/memory/errands.py."""

from protocol.memory.rules import Citation, Lesson
from protocol.record import Record


class Recall(Record):
    """Gives Recalled: the confirmed rules that bear on the text, in this task's group and topic."""

    text: str
    industry: str = ""  # empty for the one that the text or the config names
    seats: tuple[str, ...] = ()


class Recalled(Record):
    rules: tuple[Citation, ...] = ()


class Suggest(Record):
    """Gives Suggested. The lesson is weighed in a task of its own, which tells the group what came of it."""

    lesson: Lesson


class Suggested(Record):
    task: str | None = None  # None where the text is empty, too long or private
