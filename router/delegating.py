"""Has the Router's worker do the part of an errand that is too heavy for the engine's thread."""

from typing import TypeVar

from protocol.core.steps import Found
from protocol.orders import Lane, Legwork, Order
from protocol.record import Record
from protocol.task import Task
from router.context import Context

Form = TypeVar("Form", bound=Record)


def delegate(cx: Context, task: Task, work: Legwork, form: type[Form]) -> Form | None:
    """None until the worker has answered, and then the errand is run again."""
    if task.delegated is None:
        task.orders += 1
        task.delegated = f"{task.id}-{task.orders}"
        order = Order(
            id=task.delegated,
            agent=cx.config.router,
            lane=Lane.THINK,
            chat=task.chat,
            language=task.language,
            work=work,
            task=task.id,
        )
        cx.store.orders.place(order, cx.tx)
    if (result := cx.delivered.pop(task.delegated, None)) is None:
        return None
    task.delegated = None
    if not isinstance(result, Found):
        raise RuntimeError(f"the worker could not do {work.kind}: {result}")
    return form.model_validate(result.data)
