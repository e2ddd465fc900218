"""What is going on, and what waits for a person."""

from config.runtime.policy import daily_cap
from passto.web.look import Look, Page
from protocol.core.steps import Status
from protocol.spend import Spend
from protocol.wording import clock_time, day_of
from router.operating.losses import describe_loss, standing_losses
from router.operating.overview import agents_of, describe_slow
from router.operating.stopwatch import recent_slow_events

_LISTED, _SLOW_EVENTS = 10, 3


def show(look: Look) -> Page:
    store, config = look.store, look.config
    today = store.spending.by_group(day_of(look.now, config.timezone))
    cap = daily_cap(config)
    listed = {status: store.tasks.with_status(status, _LISTED) for status in Status if status.is_open}
    newest, count = listed[Status.WAITING]
    pressing = sorted(store.tasks.awaiting_a_decider(), key=lambda task: not task.awaits_approval)
    listed[Status.WAITING] = list({task.id: task for task in (*pressing, *newest)}.values()), count
    return Page(
        "now",
        agents=agents_of(store, config),
        losses=[describe_loss(loss, look.words) for loss in standing_losses(store, config)],
        inbox=store.inbox.length(),
        slow_events=[
            describe_slow(slow, clock_time(slow.at, look.now, config.timezone), look.words)
            for slow in recent_slow_events(store, _SLOW_EVENTS)
        ],
        listed=listed,
        spent=sum(today.values(), Spend()),
        shortages=store.capacity.shortages(config.limits.storage),
        exhausted=look.chats(group for group, spent in today.items() if spent.reaches(cap)),
    )
