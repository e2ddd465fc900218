"""Moves one task on: replays its procedure, answers the steps that it can, and places orders for the rest."""

from typing import Any, Self

import structlog

from config import policy
from config.wording import words_in
from protocol.chat import Chat
from protocol.failure import Cause, Failure
from protocol.journal import Blocked, Entry, Opening, Result
from protocol.mail import Letter, Mail, Wish
from protocol.orders import Edit
from protocol.procedures import PROCEDURES
from protocol.record import Record
from protocol.steps import Audience, Errand, Found, Listen, Post, Sent, Status, Step, Think, Wait
from protocol.task import Offer, Pending, Task
from router.alerts import alert
from router.context import Context
from router.errands import run_errand
from router.ordering import order_for
from store.chats import Thread

log = structlog.get_logger()


class Unplayable(Exception):
    """Its journal and today's procedure do not fit."""

    def __init__(self, task: str) -> None:
        self.task = task


class Run:
    def __init__(self, cx: Context, task: Task) -> None:
        self._cx, self._task = cx, task
        self._stored = task.length
        self._round: list[Entry] = []  # from the last opening on
        self._added: list[Entry] = []

    def opening_with(self, state: Record) -> Self:
        self._task.round, self._task.offline, self._round = self._task.length, [], []
        return self._recording("opening", Opening(state=state.model_dump(mode="json", exclude_defaults=True)))

    def settling(self, order: str, result: Result) -> Self:
        cx, task = self._cx, self._task
        if (pending := task.pending.pop(order, None)) is None:
            return self
        if isinstance(result, Failure):
            log.warning(
                "step.failed", task=task.id, step=pending.step, cause=result.cause, detail=result.detail
            )
        if isinstance(result, Sent) and result.place:
            thread = Thread(task=task.id, agent=pending.about)
            cx.store.chats.tie(cx.tx, result.place, thread, cx.config.limits.retention)
            if task.offer and task.offer.order == order:
                task.offer = task.offer.but(place=result.place)
        return self._recording(pending.step, result)

    def receiving(self, letter: Letter) -> Self:
        # Buttons that only some may press outlast a reply, until the procedure acts on it.
        offer = self._task.offer
        if letter.wish is not Wish.REPLY or (offer and offer.audience is Audience.MEMBERS):
            self._close_offer()
        self._task.mailbox.append(letter)
        return self

    def advance(self) -> None:
        cx, task = self._cx, self._task
        try:
            if task.round < self._stored:
                self._round[:0] = cx.store.tasks.journal(task.id, task.round)
            steps = [] if task.ended else self._play()
        except (LookupError, ValueError, TypeError, AttributeError) as error:
            raise Unplayable(task.id) from error
        self._take_status(steps)
        cx.store.tasks.save(cx.tx, task, self._added, self._next_look(steps))

    def _play(self) -> list[Step[Any]]:
        """Returns the steps that others have to answer."""
        task, kind = self._task, PROCEDURES[self._task.procedure]
        while True:
            opening = self._round[0].result
            if task.version != kind.version or not isinstance(opening, Opening):
                raise ValueError(f"{task.procedure} {task.version} is not a version that this release plays")
            state = kind.replay(opening, {entry.step: entry.result for entry in self._round})
            if not isinstance(state, Blocked):
                if state.value is None:
                    task.ended = True
                    return []
                self.opening_with(state.value)
                continue
            given = {pending.step: order for order, pending in task.pending.items()}
            if given.keys() - {step.name for step in state.steps}:
                raise ValueError("the procedure no longer asks for a step that is under way")
            answers = {step.name: self._answer(step) for step in state.steps if step.name not in given}
            if not any(answers.values()):
                break
            for name, answer in answers.items():
                if answer:
                    self._recording(name, answer)
        for step in state.steps:
            if isinstance(step, Post | Think):
                self._chase(step, given.get(step.name) or self._place(step))
        return state.steps

    def _answer(self, step: Step[Any]) -> Result | None:
        """The result of a step that needs no worker."""
        if isinstance(step, Post | Think):
            return self._interruption(step) or self._refusal(step)
        task, now = self._task, self._cx.now
        if isinstance(step, Errand):
            found = run_errand(step.request, self._cx, task)
            return Found(data=found.model_dump(mode="json", exclude_defaults=True)) if found else None
        is_over = isinstance(step, Wait) and step.until is not None and now >= step.until
        if not (isinstance(step, Listen) or task.mailbox or is_over):
            return None
        letters, task.mailbox = tuple(task.mailbox), []
        return Mail(at=now, letters=letters)

    def _interruption(self, step: Post | Think) -> Failure | None:
        """Work stops on a cancel and at the deadline. A post that reports on work still goes out."""
        if isinstance(step, Post) and not step.announces:
            return None
        return self._end_of_patience(step)

    def _end_of_patience(self, step: Post | Think) -> Failure | None:
        if step.deadline is None:
            return None
        if any(letter.wish is Wish.CANCEL for letter in self._task.mailbox):
            return Failure(cause=Cause.CANCELLED)
        return Failure(cause=Cause.DEADLINE) if self._cx.now >= step.deadline else None

    def _refusal(self, step: Post | Think) -> Failure | None:
        config, chat = self._cx.config, self._chat()
        if reason := policy.refusal(config, step.agent, chat, posting=isinstance(step, Post)):
            fix = policy.admit_line(config, step.agent, chat.id)
            log.warning("agent.not_admitted", task=self._task.id, agent=step.agent, reason=reason, fix=fix)
            return Failure(cause=Cause.NOT_ADMITTED)
        return None

    def _place(self, step: Post | Think) -> str:
        cx, task = self._cx, self._task
        task.orders += 1
        order = order_for(cx.config, task, self._chat(), step, f"{task.id}-{task.orders}")
        cx.store.orders.place(order, cx.tx)
        about = step.about if isinstance(step, Post) else step.agent
        task.pending[order.id], task.agent = Pending(step=step.name, about=about), about or task.agent
        if not isinstance(step, Post) or step.choices:
            self._close_offer()
        if isinstance(step, Post) and step.choices:
            task.offer = Offer(order=order.id, choices=step.choices, audience=step.audience)
        return order.id

    def _chase(self, step: Post | Think, order: str) -> None:
        """Looks after a step that a worker has been given."""
        cx, task = self._cx, self._task
        offline, ended = cx.is_offline(step.agent), self._end_of_patience(step)
        if interruption := self._interruption(step):
            # An ACK that may be out already has to be owned up to by its worker, so that it gets its DONE.
            spare = isinstance(step, Post) and not offline
            cx.store.orders.withdraw(cx.tx, order, task.id, interruption, spare_if_tried=spare)
        elif offline and ended:
            cx.store.orders.withdraw(
                cx.tx, order, task.id, Failure(cause=Cause.OFFLINE), spare_if_tried=False
            )
        elif offline and step.agent not in task.offline:
            task.offline.append(step.agent)
            log.warning("agent.offline", task=task.id, agent=step.agent)
            cx.say_about(task, "task.offline", agent=step.agent.capitalize(), rings=True)

    def _take_status(self, steps: list[Step[Any]]) -> None:
        cx, task = self._cx, self._task
        wait = next((step for step in steps if isinstance(step, Wait)), None)
        status = Status.FINISHED if task.ended else wait.status if wait else Status.RUNNING
        if status is task.status and self._stored:
            return
        task.status, task.since = status, cx.now
        cx.store.tasks.file(cx.tx, task)
        log.info("task.status", task=task.id, chat=task.chat.id, status=status)
        if not status.is_open:
            self._close_offer()
        if wait and wait.trouble:
            alert(
                cx,
                "parked",
                task=task.id,
                chat=task.chat.id,
                cause=words_in(task.language).cause(wait.trouble),
            )

    def _next_look(self, steps: list[Step[Any]]) -> float | None:
        cx, task = self._cx, self._task
        times = [step.deadline for step in steps if isinstance(step, Post | Think)]
        times += [step.until for step in steps if isinstance(step, Wait)]
        if task.status.expires:
            return task.since + cx.config.limits.retention
        return min((time for time in times if time and time > cx.now), default=None)

    def _close_offer(self) -> None:
        offer, self._task.offer = self._task.offer, None
        if offer and offer.place:
            self._cx.gesture(offer.place.account, self._chat(), Edit(place=offer.place))

    def _chat(self) -> Chat:
        task = self._task
        if task.chat.can_be_upgraded:
            task.chat = self._cx.store.chats.find(task.chat.id)
        return task.chat

    def _recording(self, step: str, result: Result) -> Self:
        entry = Entry(step=step, at=self._cx.now, result=result)
        self._round.append(entry)
        self._added.append(entry)
        self._task.length += 1
        return self
