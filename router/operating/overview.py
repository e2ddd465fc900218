"""How PassTo is doing, as the command line, the private chat and the HTTP server all tell it."""

from config.runtime import policy
from config.runtime.settings import Config
from protocol.core.steps import Status
from protocol.orders import Lane
from protocol.record import Record
from protocol.spend import Spend
from protocol.task import Task
from protocol.text import Text, bold, lines, paragraphs
from protocol.wording import Words, clock_time, day_of
from router.operating.losses import describe_loss, standing_losses
from router.operating.stopwatch import recent_slow_events
from store.losses import Loss
from store.room import Shortage
from store.store import Store
from store.watch import Refused, SlowEvent

SILENT_AFTER = 5  # seconds without a beat, after which a process counts as down
STALLED_AFTER = 30  # seconds without a poll's answer; Telegram holds one for 15


class AgentState(Record):
    name: str
    username: str | None
    alive: bool
    last_beat: float | None
    has_token: bool
    heard: bool  # its bot's polls are being answered
    last_poll: float | None
    problem: str
    queued: dict[Lane, int]


class TaskState(Record):
    id: str
    procedure: str
    chat: int
    status: Status
    agent: str | None
    title: str
    since: float

    @classmethod
    def of(cls, task: Task) -> "TaskState":
        return cls.model_validate({**dict(task), "chat": task.chat.id, "title": task.title})


class Storage(Record):
    used: int  # bytes of files and large results
    limit: int
    shortages: tuple[Shortage, ...]

    @property
    def is_full(self) -> bool:
        """For all groups."""
        return any(shortage.chat is None for shortage in self.shortages)


class Overview(Record):
    at: float
    agents: tuple[AgentState, ...]
    inbox: int
    slow_events: tuple[SlowEvent, ...]  # of the last 24 hours
    open_tasks: dict[Status, int]
    tasks: tuple[TaskState, ...]  # the latest few of each open status
    spend_today: dict[int, Spend]  # by group
    daily_budget: Spend
    refusals: tuple[Refused, ...]
    losses: tuple[Loss, ...]
    storage: Storage

    @property
    def is_healthy(self) -> bool:
        is_up = all(agent.alive and (agent.heard or not agent.has_token) for agent in self.agents)
        return is_up and not self.storage.is_full


def agents_of(store: Store, config: Config) -> tuple[AgentState, ...]:
    now, bots, polls = store.now(), store.presence.bots(), store.presence.polls()

    def state(name: str) -> AgentState:
        has_token = bool(config.agents[name].token)
        beat, poll = store.presence.last_beat(name), polls.get(name)
        return AgentState(
            name=name,
            username=bots[name].username if has_token and name in bots else None,
            alive=now - beat < SILENT_AFTER,
            last_beat=beat or None,
            has_token=has_token,
            heard=bool(poll and poll.answered and now - poll.answered < STALLED_AFTER),
            last_poll=poll.answered if poll else None,
            problem=poll.problem if poll else "",
            queued=store.orders.queued(name),
        )

    return tuple(map(state, config.agents))


def storage_of(store: Store, config: Config) -> Storage:
    limit = config.limits.storage
    return Storage(used=store.tasks.weight(), limit=limit, shortages=store.room.shortages(limit))


def overview(store: Store, config: Config, most: int = 10) -> Overview:
    now = store.now()
    listed = {status: store.tasks.with_status(status, most) for status in Status if status.is_open}
    return Overview(
        at=now,
        agents=agents_of(store, config),
        inbox=store.inbox.length(),
        slow_events=recent_slow_events(store, most),
        open_tasks={status: count for status, (_, count) in listed.items()},
        tasks=tuple(TaskState.of(task) for tasks, _ in listed.values() for task in tasks),
        spend_today=store.spending.by_group(day_of(now, config.timezone)),
        daily_budget=policy.daily_cap(config),
        refusals=tuple(store.watch.refusals(most)),
        losses=tuple(standing_losses(store, config)),
        storage=storage_of(store, config),
    )


def describe(view: Overview, words: Words, timezone: str) -> Text:
    def section(name: str, rows: list[str], **values: object) -> Text:
        return lines(
            bold(words(f"overview.{name}", **values)), *(f"• {row}" for row in rows or [words("field.none")])
        )

    def when(moment: float) -> str:
        return clock_time(moment, view.at, timezone)

    tasks = [
        words(
            "overview.task",
            **dict(task) | {"status": words(f"status.{task.status}"), "since": when(task.since)},
        )
        for task in view.tasks
    ]
    slow = [describe_slow(each, when(each.at), words) for each in view.slow_events]
    spend = [f"{chat}: {words.budget(spent, view.daily_budget)}" for chat, spent in view.spend_today.items()]
    refusals = [
        words("overview.refusal", **dict(each) | {"at": when(each.at), "sender": each.sender or "-"})
        + (words("overview.fix", fix=each.fix) if each.fix else "")
        for each in view.refusals
    ]
    losses = [describe_loss(loss, words) for loss in view.losses]
    return paragraphs(
        section("agents", [_agent_line(agent, view.at, words) for agent in view.agents]),
        *([section("losses", losses)] if losses else []),
        section("storage", storage_lines(view.storage, words)),
        section("refusals", refusals),
        section("spend", spend),
        section("slow_events", slow) if slow else "",
        section("tasks", tasks, **{status.value: count for status, count in view.open_tasks.items()}),
    )


def storage_lines(storage: Storage, words: Words) -> list[str]:
    """What is used, and then each shortage with its fix."""
    return [
        words("overview.stored", used=storage.used / 10**6, limit=storage.limit / 10**6),
        *(words(f"alert.storage.{each.lack}", chat=each.chat) for each in storage.shortages),
    ]


def describe_slow(slow: SlowEvent, when: str, words: Words) -> str:
    source = slow.task or slow.chat or "-"
    return words("overview.slow_event", at=when, kind=slow.kind, source=source, seconds=slow.seconds)


def _agent_line(agent: AgentState, now: float, words: Words) -> str:
    if not agent.has_token:
        poll = words("overview.no_bot")
    elif agent.last_poll:
        poll = words(
            "overview.polled" if agent.heard else "overview.stalled",
            seconds=max(0, round(now - agent.last_poll)),
        )
    else:
        poll = words("overview.never_polled")
    name = f"{agent.name} (@{agent.username})" if agent.username else agent.name
    state = words("overview.up" if agent.alive else "overview.down")
    line = words("overview.agent", name=name, state=state, poll=poll, queued=sum(agent.queued.values()))
    return f"{line} {agent.problem}".strip()
