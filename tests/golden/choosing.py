"""Picks a few short rounds that do all that many do."""

import sys
from pathlib import Path

import protocol
from protocol.failure import Failure
from protocol.mail import Mail

SOURCE = str(Path(protocol.__file__).parent)


def fewest(rounds):
    """The shortest go first, and then any that the others make needless is dropped."""
    kept, seen = [], set()
    for each in sorted(rounds, key=lambda each: (len(each.journal), len(repr(each)))):
        if not (marks := _marks(each)) <= seen:
            kept.append((each, marks))
            seen |= marks
    for pair in list(kept):
        if not pair[1].difference(*(other[1] for other in kept if other is not pair)):
            kept = [other for other in kept if other is not pair]
    return sorted((each for each, _ in kept), key=lambda each: each.procedure)


def _marks(played):
    """Each jump between two lines of the rules, and each setting, letter and failure, by procedure."""
    state = played.opening.state
    terms = state.get("call", state)["terms"]
    marks = {(terms["voice"], terms["language"])}
    for _, result in played.journal:
        if isinstance(result, Failure):
            marks.add(result.cause)
        elif isinstance(result, Mail):
            marks |= {letter.wish for letter in result.letters}

    def trace(frame, _event, _argument):
        file, last = frame.f_code.co_filename, None

        def line(frame, _event, _argument):
            nonlocal last
            marks.add((file, last, last := frame.f_lineno))
            return line

        return line if file.startswith(SOURCE) else None

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        played.after(len(played.journal))
    finally:
        sys.settrace(before)
    return {(played.procedure, mark) for mark in marks}
