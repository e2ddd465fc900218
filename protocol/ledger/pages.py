"""A decision in words, for the chat, an export and the console."""

from collections.abc import Iterator

from protocol.foreign import one_line
from protocol.ledger.decisions import Decision, Review
from protocol.wording import UNCUT, Phrase, Words, day_of


def row(decision: Decision, words: Words, timezone: str) -> str:
    question = one_line(decision.question, 60)
    return (
        f"{decision.id} · {standing(decision, words, timezone)} · {question} → {upshot(decision, words, 80)}"
    )


def upshot(decision: Decision, words: Words, width: int) -> str:
    """The action never goes without its outcome, as it may be what was rejected."""
    outcome = words(f"meeting.outcome.{decision.outcome}")
    return words("meeting.line", seat=outcome, position=one_line(decision.gist, width))


def standing(decision: Decision, words: Words, timezone: str) -> str:
    if decision.review:
        return words(f"ledger.result.{decision.review.result}")
    if decision.is_practice:
        return words("ledger.practice")
    return words("ledger.review_on", day=day_of(decision.review_at, timezone))


def is_due(decision: Decision, now: float) -> bool:
    return not (decision.review or decision.is_practice) and decision.review_at <= now


def title(decision: Decision, words: Words, timezone: str) -> str:
    meeting = words(f"meeting.name.{decision.meeting}")
    return f"{decision.id} · {day_of(decision.at, timezone)} · {meeting} {decision.task}"


def parts(decision: Decision, words: Words, timezone: str) -> Iterator[tuple[str, list[str]]]:
    """Each heading that has something under it, and its items, each on one line."""
    for name, items in contents(decision, words, timezone).items():
        heading = f"meeting.outcome.{decision.outcome}" if name == "action" else f"ledger.part.{name}"
        yield words(heading), [one_line(item, UNCUT) for item in items]


def contents(decision: Decision, words: Words, timezone: str) -> dict[str, list[str]]:
    """The items of each part that has any, by the part's name."""
    labels, review = {each.seat: each.label for each in decision.positions}, decision.review
    found = {
        "question": [decision.question],
        "action": [decision.action],
        "decided_by": [decision.decided_by.name if decision.decided_by else ""],
        "standing": [
            standing(decision, words, timezone),
            *(each.said(words) for each in (marks_of(decision, review) if review else ())),
        ],
        "collapse": [words("meeting.council.collapse") if decision.unanimous else ""],
        "unsourced": [", ".join(decision.unsourced)],
        "dissent": [words("meeting.line", seat=each.label, position=each.text) for each in decision.dissent],
        "success": [decision.success],
        "grounds": decision.grounds,
        "rejected" if decision.meeting == "council" else "options": decision.options,
        "assumptions": decision.assumptions,
        "go_back_if": [decision.go_back_if],
        "tally": [
            words(
                "meeting.line",
                seat=option,
                position=", ".join(labels.get(seat, seat) for seat in seats) or "—",
            )
            for option, seats in decision.tally.items()
        ],
        "cost": [words.spend(decision.cost) if decision.cost else ""],
    }
    return {name: list(filter(None, items)) for name, items in found.items() if any(items)}


def marks_of(decision: Decision, review: Review) -> Iterator[Phrase]:
    for mark, seats in (("right", review.right), ("wrong", review.wrong)):
        if labels := [each.label for each in decision.positions if each.seat in seats]:
            yield Phrase.of(f"meeting.ledger.{mark}", seats=", ".join(labels))
    if review.lesson:
        yield Phrase.of("meeting.ledger.lesson", lesson=review.lesson)
