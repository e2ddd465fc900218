"""Moves one task on: replays its procedure, answers the steps that it can, and places orders for the rest."""

from secrets import token_hex
from typing import Any, Self

import structlog

from config.runtime import policy
from config.runtime.wording import words_in
from protocol.chat import Chat, Place
from protocol.core.journal import Blocked, Entry, Opening, Result, Unplayable
from protocol.core.questions import cancels
from protocol.core.stamps import Stamp
from protocol.core.steps import (
    Audience,
    Errand,
    Found,
    Listen,
    Post,
    Receive,
    Sent,
    Status,
    Step,
    Think,
    Use,
    Wait,
    Work,
)
from protocol.failure import Cause, Failure
from protocol.mail import Letter, Mail, Wish
from protocol.orders import Edit, Lane, Order, Send
from protocol.record import Record
from protocol.task import Offer, Pending, Task
from protocol.wording import Phrase
from router import editing
from router.alerts import alert
from router.context import Context
from router.history import indexing
from router.ordering import order_for, progress_for
from router.succession import readdressed
from router.versions import digests_in, drop_old_versions
from store.chats import Thread
from store.errors import Outage

log = structlog.get_logger()

CROWD = 2  # running tasks in one group, beyond which its model calls give way to other groups'
HANGING_UP = 2.5  # seconds: two of a worker's beats, and less than is left of its lease


class Broken(Exception):
    """A task cannot be moved on, and is to be stopped."""

    def __init__(self, task: str) -> None:
        self.task = task


class Run:
    def __init__(self, cx: Context, task: Task) -> None:
        self._cx, self._task = cx, task
        self._stored = task.length
        self._round: list[Entry] = []  # from the last opening on
        self._added: list[Entry] = []
        self._edits: dict[Place, Edit] = {}  # the last for each card

    def opening_with(self, state: Record) -> Self:
        task, self._round = self._task, []
        task.round, task.offline, task.asks, task.replies = task.length, [], False, 0
        task.version = self._cx.abilities.kinds[task.procedure].revision
        opening = Opening(
            state=state.model_dump(mode="json", exclude_defaults=True),
            revision=task.version,
            language=task.language,
        )
        return self._recording("opening", opening)

    def settling(self, order: str, result: Result) -> Self:
        cx, task = self._cx, self._task
        if (pending := task.pending.pop(order, None)) is None:
            return self
        if isinstance(result, Sent) and result.place and cx.abilities.kinds[task.procedure].takes_replies:
            thread = Thread(task=task.id, agent=pending.about)
            cx.store.chats.tie(cx.tx, result.place, thread, cx.config.limits.retention)
            if task.offer and task.offer.order == order:
                task.offer = task.offer.but(place=result.place)
        cx.store.presence.note_post(cx.tx, pending.agent, task.chat, result)
        return self._recording(pending.step, result, pending.agent)

    def receiving(self, letter: Letter) -> Self:
        # Buttons that only some may press outlast a reply, until the procedure acts on it.
        offer = self._task.offer
        if letter.wish is not Wish.REPLY or (letter.text and offer and offer.audience is Audience.MEMBERS):
            self._close_offer()
        self._task.mailbox.append(letter)
        self._task.cancelling = letter.wish is Wish.CANCEL
        self._task.replies += letter.wish is Wish.REPLY and not letter.follows
        return self

    def advance(self) -> None:
        cx, task = self._cx, self._task
        try:
            if task.round < self._stored:
                self._round[:0] = cx.store.tasks.journal(task.id, task.round)
            steps = [] if task.ended else self._play()
        except Outage:
            raise
        except Exception as error:
            raise Broken(task.id) from error
        self._take_status(steps)
        for place, edit in self._edits.items():
            cx.gesture(place.account, self._chat(), edit)
        cx.store.tasks.save(cx.tx, task, self._added, self._next_look(steps))

    def _play(self) -> list[Step[Any]]:
        """Returns the steps that others have to answer."""
        task = self._task
        given = {pending.step: order for order, pending in task.pending.items()}

        def answer(step: Step[Any]) -> Result | None:
            if result := None if step.name in given else self._answer(step):
                self._recording(step.name, result, step.agent if isinstance(step, Work) else None)
            return result

        while True:
            state = self._cx.abilities.replay(task, self._round, answer)
            steps = state.steps if isinstance(state, Blocked) else []
            if given.keys() - {step.name for step in steps}:
                raise Unplayable("the procedure no longer asks for a step that is under way")
            if isinstance(state, Blocked) or state.value is None:
                break
            self.opening_with(state.value)

        task.ended = not steps
        if not given:
            drop_old_versions(self._cx, task, self._round, steps)
        for step in steps:
            if isinstance(step, Work):
                work = readdressed(self._cx, step)
                self._chase(work, given.get(step.name) or self._place(work))
        return steps

    def _answer(self, step: Step[Any]) -> Result | None:
        """The result of a step that needs no worker."""
        if isinstance(step, Work):
            return self._interruption(step) or self._refusal(readdressed(self._cx, step))
        task, now = self._task, self._cx.now
        if isinstance(step, Errand) and isinstance(step.request, Stamp):
            self._edit(editing.stamps(step.request, words_in(task.language)))
            return Found(data={})
        if isinstance(step, Errand):
            found = self._cx.abilities.errands[type(step.request)](step.request, self._cx, task)
            return Found(data=found.model_dump(mode="json", exclude_defaults=True)) if found else None
        is_over = isinstance(step, Wait) and step.until is not None and now >= step.until
        if not (isinstance(step, Listen) or task.mailbox or is_over):
            return None
        letters, task.mailbox = tuple(task.mailbox), []
        return Mail(at=now, letters=letters)

    def _interruption(self, step: Work) -> Failure | None:
        """Work stops on a cancel and at the deadline. A post that reports on work still goes out."""
        if isinstance(step, Post) and not step.announces:
            return None
        return self._end_of_patience(step)

    def _end_of_patience(self, step: Work) -> Failure | None:
        if step.deadline is None:
            return None
        if cancels(self._task.mailbox):
            return Failure(cause=Cause.CANCELLED)
        return Failure(cause=Cause.DEADLINE) if self._cx.now >= step.deadline else None

    def _refusal(self, step: Work) -> Failure | None:
        config, chat = self._cx.config, self._chat()
        if step.agent not in config.agents:
            return Failure(cause=Cause.REMOVED, untried=True)
        if reason := policy.refusal(config, step.agent, chat, posting=isinstance(step, Post)):
            fix = policy.admit_line(config, step.agent, chat.id)
            self._cx.refuse("agent.not_admitted", chat, reason, fix=fix)
            return Failure(cause=Cause.NOT_ADMITTED, untried=True)
        return None

    def _place(self, step: Work) -> str:
        cx, task = self._cx, self._task
        task.orders += 1
        # Counters go back on a restore, and a button from before it must not fit a card from after.
        salt = f"-{token_hex(6)}" if isinstance(step, Post) and step.choices else ""
        order = order_for(cx, task, self._chat(), step, f"{task.id}-{task.orders}{salt}")
        if order.lane is Lane.THINK and cx.store.tasks.count_running(task.chat) > CROWD:
            order = order.but(lane=Lane.BACKLOG)
        cx.store.orders.place(order, cx.tx)
        if isinstance(order.work, Send) and (file := order.work.card.file):
            task.posted = list(dict.fromkeys((*task.posted, *digests_in([file]))))
        if isinstance(step, Post | Use):
            self._show(progress_for(order))
        about = step.about if isinstance(step, Post | Receive) else step.agent
        task.pending[order.id] = Pending(step=step.name, agent=step.agent, about=about)
        task.agent = about or task.agent
        if isinstance(step, Think | Use) or (isinstance(step, Post) and step.choices):
            self._close_offer()
        if isinstance(step, Post) and step.concludes:
            self._edit(editing.restoring(step.concludes, self._round, words_in(task.language)))
        if isinstance(step, Post) and step.announces:
            task.ack = order.id
        if isinstance(step, Post) and step.asks:
            task.asks = True
        if isinstance(step, Post) and step.choices:
            task.offer = Offer(
                order=order.id, choices=step.choices, audience=step.audience, until=step.choices_until
            )
        return order.id

    def _show(self, progress: Order | None) -> None:
        """Progress that has not gone out yet gives way to newer progress, and to any post."""
        cx, task = self._cx, self._task
        if task.progress:
            cx.store.orders.withdraw(cx.tx, task.progress, task.id, None, spare_if_tried=False)
        if progress:
            cx.store.orders.place(progress, cx.tx)
        task.progress = progress.id if progress else None

    def _chase(self, step: Work, order: str) -> None:
        """Looks after a step that a worker has been given."""
        cx, task = self._cx, self._task
        offline, ended = cx.is_offline(step.agent), self._end_of_patience(step)
        # An ACK or an act that may be out already has to be owned up to by its worker, if that is there.
        is_irrevocable = isinstance(step, Post) or (isinstance(step, Use) and step.approved)
        if interruption := self._interruption(step):
            if is_irrevocable or not self._waits_for_the_bill(order):
                if not isinstance(step, Post):
                    interruption = interruption.but(spend=cx.spent_on(task.chat, order))
                cx.store.orders.withdraw(cx.tx, order, task.id, interruption, spare_if_tried=is_irrevocable)
        elif isinstance(step, Post) and self._is_cancelled():  # the answer to /cancel goes before other work
            cx.store.orders.hurry(cx.tx, order)
        if offline and ended:
            cx.store.orders.withdraw(
                cx.tx, order, task.id, Failure(cause=Cause.OFFLINE), spare_if_tried=False
            )
        elif offline and step.agent not in task.offline:
            task.offline.append(step.agent)
            log.warning("agent.offline", task=task.id, agent=step.agent)
            cx.say_about(task, Phrase.of("task.offline", agent=step.agent.capitalize()), rings=True)

    def _waits_for_the_bill(self, order: str) -> bool:
        """Only its worker knows what a call has cost so far. It hangs up, books that and wakes the task."""
        cx, pending = self._cx, self._task.pending[order]
        if not cx.store.spending.is_running_up(self._task.chat, order):
            return False
        until = pending.recalled_until or cx.now + HANGING_UP
        self._task.pending[order] = pending.but(recalled_until=until)
        cx.store.orders.recall(cx.tx, order)
        return cx.now < until

    def _is_cancelled(self) -> bool:
        """By the last letters that it got."""
        mails = (entry.result for entry in reversed(self._round) if isinstance(entry.result, Mail))
        return cancels(self._task.mailbox or next((mail.letters for mail in mails if mail.letters), ()))

    def _take_status(self, steps: list[Step[Any]]) -> None:
        cx, task = self._cx, self._task
        wait = next((step for step in steps if isinstance(step, Wait)), None)
        status = Status.FINISHED if task.ended else wait.status if wait else Status.RUNNING
        if status is task.status and self._stored:
            return
        task.status, task.since = status, cx.now
        cx.store.tasks.file(cx.tx, task)
        cx.store.floors.follow(cx.tx, task)
        cx.store.schedules.follow(cx.tx, task)
        indexing.note(cx, task, wait.state if wait else None)
        cx.store.watch.count(cx.tx, "tasks", status)
        log.info("task.status", task=task.id, chat=task.chat.id, status=status)
        if not status.is_open:
            task.asks = False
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
        times = [step.deadline for step in steps if isinstance(step, Work)]
        times += [step.until for step in steps if isinstance(step, Wait)]
        times += [pending.recalled_until for pending in task.pending.values()]
        if task.status.expires:
            return task.since + cx.config.limits.retention
        return min((time for time in times if time and time > cx.now), default=None)

    def _close_offer(self) -> None:
        offer, self._task.offer = self._task.offer, None
        if offer and offer.place:
            self._edits.setdefault(offer.place, Edit(place=offer.place))

    def _edit(self, edits: list[Edit]) -> None:
        self._edits |= {edit.place: edit for edit in edits}

    def _chat(self) -> Chat:
        task = self._task
        if task.chat.can_be_upgraded:
            task.chat = self._cx.store.chats.find(task.chat.id)
        return task.chat

    def _recording(self, step: str, result: Result, agent: str | None = None) -> Self:
        cx = self._cx
        if isinstance(result, Failure):
            log.warning(
                "step.failed", task=self._task.id, step=step, cause=result.cause, detail=result.detail
            )
            cx.store.watch.count(cx.tx, "failures", result.cause)
        entry = Entry(step=step, at=cx.now, agent=agent, result=result)
        self._round.append(entry)
        self._added.append(entry)
        self._task.length += 1
        return self
