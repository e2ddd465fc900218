"""What becomes of the work of an agent whose name has left the config.

A journal keeps the names that its task began with. The Router's work goes to today's Router. A worker's
fails, since its successor may have other tools and instructions, and a person's /retry hands it on.
"""

from dataclasses import replace

import structlog

from protocol.chat import Said
from protocol.core.steps import Receive, Work
from protocol.failure import Cause, Failure
from protocol.orders import Call, Download, RunTool, Transcribe
from router.context import Context

log = structlog.get_logger()


def renamed_to(cx: Context, name: str) -> str | None:
    """The agent that now has the bot which went by that name."""
    former = cx.store.presence.bots().get(name)
    return next((heir for heir, bot in cx.bots.items() if former and bot.id == former.id), None)


def as_heard_today(cx: Context, said: Said) -> Said:
    """A message that waited across a restart is its bot's, whatever that is called now."""
    account = said.place.account
    if account in cx.config.agents:
        return said
    return said.but(place=said.place.but(account=renamed_to(cx, account) or account))


def readdressed(cx: Context, step: Work) -> Work:
    if step.agent in cx.config.agents:
        return step
    return replace(step, agent=_heir(cx, step.agent, fetches=isinstance(step, Receive)) or step.agent)


def hand_on_strays(cx: Context) -> None:
    """The orders that were under way when their agent left."""
    orders = cx.store.orders
    for order, was_tried in cx.store.strays.take(cx.config.agents):
        heir = _heir(cx, order.agent, fetches=isinstance(order.work, Download | Transcribe))
        log.warning("agent.removed", agent=order.agent, task=order.task, heir=heir)
        if heir:
            orders.place(order.but(agent=heir), cx.tx)  # over the old one, whose tries still count
            continue
        failure = Failure(cause=Cause.REMOVED, may_be_out=was_tried, untried=not was_tried)
        if isinstance(order.work, Call | RunTool | Transcribe):
            failure = failure.but(spend=cx.spent_on(order.chat, order.id))
        orders.withdraw(cx.tx, order.id, order.task or "", failure, spare_if_tried=False)


def _heir(cx: Context, name: str, *, fetches: bool) -> str | None:
    """A file can be fetched only by the bot that heard it, whatever that is called."""
    if fetches:
        return renamed_to(cx, name)
    former, router = cx.store.presence.bots().get(name), cx.config.router
    if former and former.is_router is None:
        return router if renamed_to(cx, name) == router else None
    return router if former and former.is_router else None
