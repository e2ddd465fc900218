"""Turns a step into an order. This is the one time that its card is drawn or its prompt is written."""

from config.prompting import prompt_for
from config.settings import Config
from config.wording import words_in
from protocol.chat import Chat
from protocol.orders import Button, Call, Lane, Order, Send, Watchers
from protocol.steps import Post, Think
from protocol.task import Task


def order_for(config: Config, task: Task, chat: Chat, step: Post | Think, order_id: str) -> Order:
    work: Send | Call
    if isinstance(step, Post):
        work, lane = _send(task, step, order_id), Lane.POST
        expires = step.deadline if step.announces else None
    else:
        work, lane = _call(config, task, step), Lane.BACKLOG if task.crowded else Lane.THINK
        expires = step.deadline
    return Order(
        id=order_id,
        agent=step.agent,
        lane=lane,
        chat=chat,
        language=task.language,
        work=work,
        task=task.id,
        step=step.name,
        expires=expires,
    )


def read_button(data: str) -> tuple[str, str, str]:
    """The task, order and choice that a button claims to be for."""
    order, _, choice = data.partition(":")
    return order.partition("-")[0], order, choice


def _send(task: Task, post: Post, order_id: str) -> Send:
    words = words_in(task.language)
    return Send(
        card=post.card(words),
        topic=task.topic,
        reply_to=post.reply_to,
        buttons=tuple(
            Button(label=words(f"button.{choice}"), data=f"{order_id}:{choice}") for choice in post.choices
        ),
        once=post.announces,
        ack=post.ack,
    )


def _call(config: Config, task: Task, think: Think) -> Call:
    watchers = None
    if progress := think.progress:
        ack_text = progress.card(words_in(task.language)).text if progress.card else None
        watchers = Watchers(account=progress.account, topic=task.topic, ack=progress.ack, ack_text=ack_text)
    return Call(
        prompt=prompt_for(config, think), budget=think.budget, fallback=think.fallback, watchers=watchers
    )
