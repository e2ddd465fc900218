"""What procedures ask of memory, and what it answers."""

from protocol.citation import Citation, Citations, Scope
from protocol.core.forms import Lines
from protocol.memory.privacy import Private
from protocol.memory.rules import Lesson, Rule, Standing
from protocol.record import Fixed, Free, Record


class Suggest(Record):
    """The lesson is weighed in a task of its own, which tells the group what came of it."""

    lesson: Lesson


class Comparison(Record):
    """A model's answer."""

    private: Private | None = None
    same_as: Lines
    contradicts: Lines
    cues: Lines = ()
    everywhere: bool = False


class Near(Record):
    """Gives the Neighbours of a lesson."""

    lesson: Lesson


class Neighbours(Record):
    rules: Citations = ()


class Note(Record):
    """Adds the lesson to the rule that it repeats, or as a new one. Gives Noted."""

    lesson: Lesson
    comparison: Comparison


class Settle(Record):
    """Gives Noted. A rule is not confirmed while it has an opponent that no operator has ruled on."""

    rule: Fixed
    standing: Standing
    by: Free = ""
    scope: Scope | None = None
    overrules: tuple[Fixed, ...] = ()
    yields_to: tuple[Fixed, ...] = ()  # these enter the constitution
    agrees_with: tuple[Fixed, ...] = ()


class Noted(Record):
    rule: Rule | None = None  # None where it was forgotten meanwhile
    opponents: tuple[Citation, ...] = ()  # the rules in force that it contradicts


class Retract(Record):
    """Takes an outcome's lesson out of its decision and of the task that recorded it. Gives Retracted."""

    decision: Fixed
    task: Fixed


class Retracted(Record):
    again_at: float | None = None  # where that task is at work, and needs its journal
