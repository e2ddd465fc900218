"""How a feature declares itself."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from protocol.core.kinds import Kind, State
from protocol.grammar import Command, Verb
from protocol.record import Record
from router.context import Context, EngineTool, Runner, Summons
from router.desk.message import Message


@dataclass(frozen=True)
class Feature:
    kinds: Sequence[Kind[Any]] = ()
    commands: Mapping[Verb, Callable[[Message, Command], None]] = field(default_factory=dict)
    errands: Mapping[type[Record], Runner] = field(default_factory=dict)  # by the type of the request
    tools: Mapping[str, EngineTool] = field(default_factory=dict)  # by name
    openers: Mapping[str, Callable[[Summons], State]] = field(default_factory=dict)  # of meetings, by name
    on_tick: Sequence[Callable[[Context], None]] = ()
