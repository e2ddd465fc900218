"""What the court says in its own words."""

from collections.abc import Iterable

from protocol.card import MESSAGE_LENGTH, Card
from protocol.meetings import cards
from protocol.meetings.minutes import Entry, phrase
from protocol.meetings.trial.court import JUDGE, CaseType
from protocol.meetings.trial.state import Trial
from protocol.text import lines
from protocol.wording import Phrase, Words


def says(key: str, /, **values: object) -> Phrase:
    return phrase(f"trial.{key}", **values)


def turn(task: str, entry: Entry, words: Words) -> Card:
    """The last finding is the closing words, which stay last however much is cut."""
    *findings, closing = entry.findings
    end = closing.said(words)
    text = cards.turn(task, entry.but(findings=tuple(findings)), words).text
    return Card(text=lines(text.clipped(MESSAGE_LENGTH - len(end) - 1), end))


def introduced(trial: Trial, role: str, title: Phrase) -> Phrase:
    """A role's first turn starts with who it is."""
    if role in trial.active:
        return title
    if role == JUDGE:
        return says("i_preside", role=trial.label(role), title=title)
    return says("i_am", role=trial.label(role), party=trial.parties[role], title=title)


def call(trial: Trial, roles: Iterable[str]) -> Phrase:
    return says("call", roles=" → ".join(trial.label(role) for role in roles))


def type_of(case_type: CaseType) -> Phrase:
    return says(f"type.{case_type}")
