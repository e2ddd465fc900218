"""What is to be done, for whom and when, and how its runs have gone."""

from typing import Self

from protocol.chat import Person, Place
from protocol.core.steps import Status
from protocol.mail import Remark
from protocol.record import Fixed, Free, Record
from protocol.schedules.timing import Timing
from protocol.team import Language

STRIKES = 3  # failures running, after which it pauses
LONGEST_REMINDER = 3000  # characters, so that it is one message


class Schedule(Record):
    id: Fixed = ""  # the store gives it, and it counts only in its chat
    topic: int | None = None
    language: Language
    author: Person | None = None  # an imported one has none until an operator starts it
    timing: Timing

    procedure: Fixed  # that each run is a task of
    text: Free
    quoted: Remark | None = None
    place: Place | None = None  # of the message that a reminder replies to
    to: Fixed | None = None  # an agent's name
    deadline: float | None = None
    budget: float | None = None
    deliverable: Free | None = None

    due: float | None = None  # None while it is paused
    task: Fixed | None = None  # of the last run
    ending: Status | None = None  # of that task, once it has come to rest
    failures: int = 0  # running
    result: Remark | None = None  # of the last run that had one, by its task. It outlasts that task

    @property
    def is_reminder(self) -> bool:
        return self.procedure == "reminder"

    @property
    def title(self) -> str:
        return self.text.strip() or (self.quoted.text if self.quoted else "")

    def started(self, now: float) -> Self:
        """The runs before now are not made up for, except an only one."""
        return self.but(due=self.timing.at or self.timing.next_after(now), failures=0)

    def ended_as(self, status: Status) -> Self:
        """A run counts once, however often it is retried. A cancel says nothing either way."""
        if status is self.ending:
            return self
        if status in (Status.FINISHED, Status.WAITING):
            return self.but(ending=status, failures=0)
        failed = (Status.FAILED, Status.PARKED)
        return self.but(
            ending=status, failures=self.failures + (status in failed and self.ending not in failed)
        )


class Import(Record):
    """A schedule that another program had."""

    chat: int
    schedule: Schedule
