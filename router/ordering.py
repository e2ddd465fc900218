"""Turns a step into an order. This is the one time that its card is drawn or its prompt is written."""

from config.runtime import policy
from config.runtime.prompting import prompt_for
from config.runtime.toolkits import described
from config.runtime.wording import words_in
from protocol.chat import Chat
from protocol.core.steps import Post, Progress, Receive, Think, Use, Work
from protocol.foreign import one_line
from protocol.orders import Button, Call, Download, Edit, Lane, Order, RunTool, Send, Watchers
from protocol.relay import deeds
from protocol.repositories import Visit
from protocol.task import Task
from protocol.text import lines
from protocol.tools import Effect, Picture, Tool
from router.context import Context


def order_for(cx: Context, task: Task, chat: Chat, step: Work, order_id: str) -> Order:
    return Order(
        id=order_id,
        agent=step.agent,
        lane=Lane.POST if isinstance(step, Post) else Lane.THINK,
        chat=chat,
        language=task.language,
        work=_work(cx, task, step, order_id),
        task=task.id,
        step=step.name,
        expires=None if isinstance(step, Post) and not step.announces else step.deadline,
        watchers=_watchers(task, step.progress) if isinstance(step, Think | Use) and step.progress else None,
        since=task.created,
        overtakes=task.ack if isinstance(step, Post) else None,
    )


def progress_for(order: Order) -> Order | None:
    """Edits the ACK to name the tool that an order runs."""
    watchers, work = order.watchers, order.work
    if not (isinstance(work, RunTool) and watchers and watchers.ack and watchers.ack_text):
        return None
    detail = next((value for value in (work.call.arguments or {}).values() if isinstance(value, str)), "")
    words, detail = words_in(order.language), detail[:400]
    if work.call.name == "shell":
        detail = deeds.named(detail, 100, words).plain
    if work.call.name in tuple(Visit):
        doing = words(f"shipment.doing.{Visit(work.call.name).name.lower()}")
    else:
        doing = words("doing", tool=work.call.name, detail=detail)
    edit = Edit(place=watchers.ack, text=lines(watchers.ack_text, one_line(doing, 120)))
    return Order(
        id=f"{order.id}-progress",
        agent=watchers.account,
        lane=Lane.GESTURE,
        chat=order.chat,
        language=order.language,
        work=edit,
    )


def read_button(data: str) -> tuple[str, str, str]:
    """The task, order and choice that a button claims to be for."""
    order, _, choice = data.partition(":")
    return order.partition("-")[0], order, choice


def _work(cx: Context, task: Task, step: Work, order_id: str) -> Send | Call | RunTool | Download:
    match step:
        case Post():
            return _send(task, step, order_id)
        case Think():
            documents = (*step.documents, *(each for news in step.news for each in news.received.documents))
            return Call(
                prompt=prompt_for(cx.config, step, cx.abilities.verbs).but(
                    tools=(*_engine_tools(cx, task, step), *_opener(cx, task, step))
                ),
                budget=step.budget,
                model=step.model,
                fallback=step.fallback,
                tools=step.tools,
                pictures={document.name: document.blob for document in documents if document.image_type},
                scans=tuple(
                    Picture(name=each.name, blob=each.blob, page=page)
                    for each in documents
                    for page in each.scans
                ),
            )
        case Use():
            return RunTool(
                call=step.call,
                workspace=step.workspace,
                base=step.base,
                approved=step.approved,
                budget=step.budget,
            )
        case Receive():
            return Download(
                attachments=step.attachments,
                album=step.album,
                taken=step.taken,
                held=step.held,
                short=step.short,
            )


def _engine_tools(cx: Context, task: Task, think: Think) -> tuple[Tool, ...]:
    """The worker adds its own. Only one who may act may propose."""
    agent = cx.config.agents[think.agent]
    kits = (agent.seat_tools if task.is_meeting else agent.tools) if think.tools else ()
    offered = (
        described(tool.kit)[name]
        for name, tool in cx.abilities.tools.items()
        if tool.kit in kits and tool.kit not in cx.config.mcp_servers and tool.is_offered(cx, task)
    )
    return tuple(tool for tool in offered if tool.effect is Effect.LOOK_UP or think.tools is Effect.ACT)


def _opener(cx: Context, task: Task, think: Think) -> tuple[Tool, ...]:
    can_open = think.opens and "files" in cx.config.agents[think.agent].tools
    if not (names := can_open and policy.repositories(cx.config, task.chat)):
        return ()
    tool = described("repository")[Visit.OPEN]
    return (
        tool.but(parameters=tool.parameters | {"properties": {"name": {"type": "string", "enum": names}}}),
    )


def _send(task: Task, post: Post, order_id: str) -> Send:
    words = words_in(task.language)
    card = post.card(words)
    return Send(
        card=card,
        topic=task.topic,
        needs_topic=post.needs_topic,
        reply_to=post.reply_to,
        buttons=tuple(
            Button(label=words(f"button.{choice}"), data=f"{order_id}:{choice}") for choice in post.choices
        ),
        once=post.announces,
        ack=post.ack,
        resent=post.resent,
        gives_way=task.is_meeting and not card.rings,
    )


def _watchers(task: Task, progress: Progress) -> Watchers:
    ack_text = progress.card(words_in(task.language)).text if progress.card else None
    return Watchers(account=progress.account, topic=task.topic, ack=progress.ack, ack_text=ack_text)
