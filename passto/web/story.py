"""A task's journal, sorted into what its page shows."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import JsonValue, TypeAdapter

from config.runtime.wording import vocabulary_of
from protocol.attachments import Received
from protocol.card import task_on_card
from protocol.core.approval import decision_in, wait_step
from protocol.core.asking import approval_step, call_step
from protocol.core.journal import Entry, Opening
from protocol.core.questions import APPROVE
from protocol.core.steps import Found, Sent, Step, Think
from protocol.failure import Failure
from protocol.mail import Letter, Mail, Wish
from protocol.meetings.briefing import Briefing
from protocol.meetings.deciding import ENTER
from protocol.repositories import Visit
from protocol.spend import Charged, Spend
from protocol.task import Task
from protocol.tools import Mode, ToolCall, ToolResult, Workspace
from protocol.turn import Answer
from router.features import ABILITIES

PEOPLE = "@people"  # a lane, which no agent can be named
_WORKSPACE = TypeAdapter(Workspace)

Happening = Letter | Sent | Answer | ToolResult | Received | Failure


@dataclass
class Approval:
    call: ToolCall
    event: "Event"  # its card
    step: str  # that posted the card
    waits: int = 0
    is_open: bool = False
    answer: Letter | None = None  # an operator's, or a cancel

    @property
    def state(self) -> str:
        """Has its words under `console.task.approval`."""
        if self.answer is None:
            return "open" if self.is_open else "expired"
        if self.answer.wish is Wish.CANCEL:
            return "cancelled"
        return "given" if (self.answer.wish, self.answer.text) == (Wish.CHOICE, APPROVE) else "rejected"


@dataclass(frozen=True)
class Event:
    number: int
    entry: int  # its place in the journal
    at: float
    lane: str  # an agent's name, or PEOPLE
    kind: str  # names its words and its part of the template
    what: Happening
    call: ToolCall | None = None  # that it is the result of, or asks approval for
    seat: str = ""  # the label of the one that the agent acted for

    @property
    def went_wrong(self) -> bool:
        if isinstance(self.what, Received):
            return bool(self.what.unreadable) and not self.what.documents
        return isinstance(self.what, Failure) or (isinstance(self.what, ToolResult) and self.what.failed)

    @property
    def fields(self) -> dict[str, str]:
        """What a model answered, or gave a tool."""
        given = self.what.fields if isinstance(self.what, Answer) else self.call and self.call.arguments
        return {name: _shown(value) for name, value in (given or {}).items() if value not in (None, "", [])}


class Story:
    def __init__(self, task: Task, journal: Sequence[Entry]) -> None:
        self.request = ""
        self.events: list[Event] = []
        self.approvals: list[Approval] = []
        self.decisions: list[str] = []  # their ids
        self.files: Workspace = {}
        self.costs: dict[str, Spend] = defaultdict(Spend)
        self._calls: dict[str, ToolCall] = {}  # by the step that would run them
        self._callers: dict[str, str] = {}  # likewise, the agent that made each
        self._cards: dict[str, ToolCall] = {}  # by the step that would ask for their approval
        self._seats = _seats_in(task, journal) if task.is_meeting else {}
        for self._entry, entry in enumerate(journal):
            self._take(entry)
        self._take_in("", task.mailbox)
        self.events.sort(key=lambda event: event.at)  # a letter is journaled only once its task looks
        self.files = {path: blob for path, blob in self.files.items() if blob.mode is not Mode.GONE}
        if self.approvals and task.offer and task.offer.until:
            self.approvals[-1].is_open = True

    @property
    def lanes(self) -> list[str]:
        return list(dict.fromkeys(event.lane for event in self.events))

    @property
    def posted(self) -> dict[str, int]:
        """The entry of the last card with each file that is not among `files`, by the file's name."""
        held = {path.rpartition("/")[2] for path in self.files}
        names = ((event.what.file, event.entry) for event in self.events if isinstance(event.what, Sent))
        return {name: entry for name, entry in names if name and name not in held}

    @property
    def cost(self) -> Spend:
        return sum(self.costs.values(), Spend())

    def _take(self, entry: Entry) -> None:
        result, agent = entry.result, entry.agent or ""
        if isinstance(result, Charged) and result.spend != Spend():
            self.costs[agent] += result.spend
        match result:
            case Opening(state=state):
                self._calls, self._cards = {}, {}
                self._known = vocabulary_of(result.revision, result.language)
                self.request = self.request or str(state.get("request") or state.get("subject") or "")
                self.files |= _WORKSPACE.validate_python(state.get("workspace", {}))
            case Mail():
                self._take_in(entry.step, result.letters)
            case Sent() if call := self._cards.get(entry.step):
                self._add(entry.at, agent, "approval", result, call)
                self.approvals.append(Approval(call, self.events[-1], entry.step))
            case Answer():
                for n, asked in enumerate(result.calls):
                    step = call_step(entry.step, n)
                    self._calls[step] = self._cards[approval_step(step)] = asked
                    self._callers[step] = agent
                self._add(entry.at, agent, result.kind, result)
            case ToolResult() | Received():
                if isinstance(result, ToolResult) and (result.base or result.proposal):
                    self._visited(entry.step, result)
                self.files |= result.workspace or {}
                self._add(entry.at, agent, result.kind, result, self._calls.get(entry.step))
            case Found(data={"text": str()}) if call := self._calls.get(entry.step):
                served = ToolResult.model_validate(result.data)
                self._add(entry.at, self._callers[entry.step], served.kind, served, call)
            case Sent() | Failure():
                self._add(entry.at, agent, result.kind, result, self._calls.get(entry.step))
            case Found(data={"id": str(id_)}) if entry.step.endswith(f"/{ENTER}"):
                self.decisions.append(id_)

    def _visited(self, step: str, result: ToolResult) -> None:
        """Code makes these calls, so only their results are in the journal."""
        visit = Visit.OPEN if not result.proposal else Visit.PUBLISH if result.base else Visit.PROPOSE
        about = result.base.model_dump(include={"repository", "branch", "commit"}) if result.base else {}
        about |= result.proposal.model_dump(include={"title", "commit"}) if result.proposal else {}
        self._calls[step] = call = ToolCall(id=step, name=visit, arguments=about)
        if visit is Visit.PROPOSE:
            self._cards[approval_step(step)] = call.but(name=Visit.PUBLISH)
        elif result.workspace is not None:  # the changes before it are pushed, or made anew
            self.files = {path: blob for path, blob in self.files.items() if not blob.mode}

    def _take_in(self, step: str, letters: Sequence[Letter]) -> None:
        for letter in letters:
            self._add(letter.at, PEOPLE, "letter", letter)
        if self.approvals and step == wait_step((last := self.approvals[-1]).step, last.waits):
            last.waits += 1
            cancel = next((letter for letter in letters if letter.wish is Wish.CANCEL), None)
            last.answer = cancel or decision_in(letters, self._known)

    def _add(self, at: float, lane: str, kind: str, what: Happening, call: ToolCall | None = None) -> None:
        seat = self._seats.get(self._entry, "")
        self.events.append(Event(len(self.events), self._entry, at, lane, kind, what, call, seat))


def _seats_in(task: Task, journal: Sequence[Entry]) -> dict[int, str]:
    """The label of the seat that each turn, tool call and card was for, by its place in the journal."""
    seats: dict[int, str] = {}
    askers: dict[str, str] = {}  # by the step of a turn

    def note(n: int, step: Step[Any]) -> None:
        result = journal[n].result
        if isinstance(step, Think) and isinstance(step.facts, Briefing):
            seats[n] = askers[step.name] = step.facts.seat.label
        elif isinstance(result, Sent):
            label, _ = task_on_card(result.text) or ("", "")
            seats[n] = label if label in askers.values() else ""
        else:
            seats[n] = askers.get(step.name.rpartition("/")[0], "")

    ABILITIES.steps(task, journal, note)
    return seats


def _shown(value: JsonValue) -> str:
    if isinstance(value, list):
        return "\n".join(f"• {_shown(item)}" for item in value)
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
