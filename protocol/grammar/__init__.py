"""What members write in a chat, and what it means."""

from protocol.grammar.language import language_of
from protocol.grammar.meaning import Command, Mistake, MistakeKind, Parameters, Request, Verb
from protocol.grammar.parser import parse
from protocol.grammar.replies import acknowledges, choice_in, task_on_card, yes_or_no

__all__ = [
    "Command",
    "Mistake",
    "MistakeKind",
    "Parameters",
    "Request",
    "Verb",
    "acknowledges",
    "choice_in",
    "language_of",
    "parse",
    "task_on_card",
    "yes_or_no",
]
