"""What a request brings along of its group's earlier work."""

import re

from protocol.grammar.text import LETTER, fold
from protocol.ledger.decisions import decision_id
from protocol.record import Fixed, Free, Record
from protocol.tools import Workspace

_ID = re.compile(rf"(?<!{LETTER})(?<![/=-])([td])0*([1-9][0-9]{{0,11}})(?!{LETTER})")


class Precedent(Record):
    """An earlier task, meeting or decision that a request builds on."""

    id: Fixed
    text: Free
    files: Workspace = {}  # by their paths in the new task
    is_named: bool = True  # else it is only what came last in a private chat


def ids_in(text: str) -> list[str]:
    """Of tasks and decisions, each once and as it is stored."""
    found = _ID.findall(fold(text))
    return list(dict.fromkeys(f"T{n}" if kind == "t" else decision_id(int(n)) for kind, n in found))
