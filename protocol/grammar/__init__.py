"""What members write in a chat, and what it means."""

from protocol.grammar.language import Script, language_of
from protocol.grammar.meaning import Command, Mistake, MistakeKind, Parameters, Request, Takes, Verb
from protocol.grammar.parser import Grammar
from protocol.grammar.vocabulary import Vocabulary

__all__ = [
    "Command",
    "Grammar",
    "Mistake",
    "MistakeKind",
    "Parameters",
    "Request",
    "Script",
    "Takes",
    "Verb",
    "Vocabulary",
    "language_of",
]
