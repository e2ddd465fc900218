"""What a procedure may ask of the config and the store."""

from functools import singledispatch

from protocol.record import Record
from protocol.task import Task
from router.context import Context


@singledispatch
def run_errand(request: Record, cx: Context, task: Task) -> Record | None:
    """None means not yet: the errand is run again whenever its task is woken."""
    raise TypeError(f"{type(request).__name__} is no errand")
