"""Reads the files that a group lists under `policies`."""

from collections.abc import Sequence
from pathlib import Path

from config.loading.mistakes import Mistake
from config.loading.sources import Sources, Unreadable
from protocol.meetings.policy import Policy, clauses_in

LONGEST_POLICY = 60_000  # characters of a group's files, which all go into CRO's prompt


def read_policy(chat: int, paths: Sequence[Path], sources: Sources) -> tuple[Policy, list[Mistake]]:
    clauses: dict[str, str] = {}
    mistakes, keys = [], ("groups", str(chat), "policies")
    for index, path in enumerate(paths):
        try:
            if any(path.stem.lower() == earlier.stem.lower() for earlier in paths[:index]):
                raise Unreadable(path, "has the name of another, and clauses are cited by name. Rename one.")
            if path.suffix.lower() in (".pdf", ".doc", ".docx", ".rtf"):
                raise Unreadable(path, "is not plain text. Save it as Markdown or text.")
            if (text := sources.read(path)) is None:
                raise Unreadable(path, "does not exist. Give its path from the config's folder.")
            if not (found := clauses_in(path.stem, text)):
                raise Unreadable(path, "has no clause. Write one a line, as in: 1. No health claims.")
            clauses |= found
        except Unreadable as error:
            mistakes.append(Mistake((*keys, index), f"That file {error.why}"))
    if sum(map(len, clauses.values())) > LONGEST_POLICY:
        cause = f"has more than {LONGEST_POLICY:,} characters in all"
        mistakes.append(Mistake(keys, "Keep the clauses that bear on decisions.", cause))
    return Policy(clauses=clauses), mistakes
