"""What a request brings along of its group's earlier work."""

from protocol.record import Fixed, Free, Record
from protocol.tools import Workspace


class Precedent(Record):
    """An earlier task, meeting or decision that a request builds on."""

    id: Fixed
    text: Free
    files: Workspace = {}  # by their paths in the new task
    is_named: bool = True  # else it is only what came last in a private chat
