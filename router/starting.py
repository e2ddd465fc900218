"""Starts a task, whoever asks for it."""

from dataclasses import dataclass
from typing import Self

from protocol.chat import Chat, Person
from protocol.core.kinds import Kind, S
from protocol.foreign import one_line
from protocol.mail import Letter, Wish
from protocol.task import Task
from protocol.team import Language
from router.context import Context
from router.run import Run
from store.catalogue import SEARCHED


@dataclass(frozen=True)
class Origin:
    """Where a task is asked for, and by whom."""

    chat: Chat
    topic: int | None
    language: Language
    requester: Person
    at: float
    schedule: str | None = None

    @classmethod
    def after(cls, cx: Context, task: Task) -> Self:
        """Of what goes on with another task's work. That task was admitted, so no limit refuses this one."""
        return cls(task.chat, task.topic, task.language, task.requester, cx.now, task.schedule)

    def call(self, cx: Context, *, meeting: bool = False) -> Letter:
        """An opening letter where no member wrote one, on today's terms."""
        terms = cx.terms(self.chat, self.language, meeting=meeting)
        return Letter(wish=Wish.REPLY, sender=self.requester, at=self.at, terms=terms)

    def start(
        self, cx: Context, kind: Kind[S], title: str, state: S, *, files_of: Task | None = None
    ) -> Task:
        task = Task(
            id=cx.new_task_id(),
            procedure=kind.name,
            version=kind.revision,
            meeting=kind.is_meeting,
            chat=self.chat,
            topic=self.topic,
            language=self.language,
            requester=self.requester,
            excerpt=one_line(title, SEARCHED),
            created=self.at,
            schedule=self.schedule,
            since=self.at,
        )
        Run(cx, task).opening_with(state.but(task=task.id)).advance()
        cx.store.tasks.list_as_recent(cx.tx, task, cx.config.limits.retention)
        if files_of:
            cx.store.holdings.share(cx.tx, files_of.id, task.id)
        return task
