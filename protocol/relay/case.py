"""All that a relay task remembers. It is bounded, however long the task goes on."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from protocol.attachments import Document, Received
from protocol.chat import Person, Place
from protocol.citation import Citations
from protocol.core.asking import Effort
from protocol.core.kinds import State
from protocol.core.steps import News, Progress, Sent
from protocol.failure import Failure
from protocol.history import Precedent
from protocol.mail import Letter, Mail, Remark, Scheduled, Wish
from protocol.memory.recall import fitted
from protocol.record import Fixed, Free, Record
from protocol.relay.checks import Findings, set_by
from protocol.relay.report import Report
from protocol.relay.shipment import Shipment
from protocol.repositories import Base, diff_name
from protocol.spend import Spend
from protocol.team import Agent, Gate, Role, Terms
from protocol.text import clip
from protocol.tools import Blob, Deed, Ending, Workspace
from protocol.turn import Exchange

YES_NO = ("yes", "no")
TALK = 120  # remarks. Telegram forwards up to 100 messages at once
DOCUMENTS = 20  # the latest attachments are shown to a model, and the others only named
RECENT, REMEMBERED, GIST = 8, 40, 200  # notes kept whole, notes kept at all, characters of an older one
PRECEDENTS = 3


class Dispatch(Record):
    agent: Agent
    text: Free = ""  # a member's words; a handoff has none
    by: Free  # the name of the member, or the label of the agent that hands off
    reply_to: Place | None = None
    meant_for: Agent | None = None  # whom the member asked for, where that agent's gate was closed
    exchanges: tuple[Exchange, ...] = ()  # the turns with tools before it stopped, which a retry goes on from
    parcels: tuple[Letter, ...] = ()  # whose attachments are still to be fetched
    forwards: tuple[Remark, ...] = ()  # that came with the member's words
    is_material: bool = False  # a member sent files or forwards, and no words
    is_spoken: bool = False  # its text was heard in a recording

    def amended(self, news: News) -> Self:
        """So that a retry does not go back to the first wording."""
        texts = (self.text, *(letter.text for letter in news.letters))
        is_spoken = self.is_spoken or any(letter.spoken for letter in news.letters)
        return self.but(text="\n\n".join(filter(None, texts)), is_spoken=is_spoken) if self.text else self


@dataclass(frozen=True)
class Turn:
    """One dispatch, and how it ended."""

    dispatch: Dispatch
    outcome: Report | Failure
    effort: Effort
    ack: Sent | None = None
    made: Workspace = field(default_factory=dict)  # the files that it wrote or changed
    findings: Findings = ()  # of the checks that its report was held to
    seen: str = ""  # its agent's deliverable before it
    progress: Progress | None = None
    shipment: Shipment | None = None


class Case(State):
    terms: Terms
    requester: Person
    request: Free
    asker: Person | None = None  # who wrote last
    dispatch: Dispatch  # the one that opens this round
    unseen_from: Free = ""  # the script that asked, until the group has seen its request
    deliverable: Free | None = None  # the form that a member asked for
    started: float  # when a person last renewed the deadline
    span: float
    budget: Spend
    spent: Spend = Spend()
    open_gates: tuple[Role, ...] = ()
    checks: Findings = ()  # Brain's latest
    history: tuple[Remark, ...] = ()
    forgotten: int = 0
    work: dict[Fixed, Free] = {}  # each agent's latest deliverable, the newest last
    notes: dict[Fixed, Report] = {}  # likewise, the rest of its latest report
    precedents: tuple[Precedent, ...] = ()
    recent: tuple[Free, ...] = ()
    quoted: Remark | None = None
    talk: tuple[Remark, ...] = ()
    rules: Citations = ()
    scheduled: Scheduled | None = None
    workspace: Workspace = {}
    repository: Fixed | None = None
    base: Base | None = None  # once that is open
    diff: Blob | None = None  # the last that was put to the operators
    documents: tuple[Document, ...] = ()
    unread: tuple[Free, ...] = ()  # attachments of this round that could not be read
    unposted: Workspace = {}  # files made since the last card that carried any
    deeds: tuple[Deed, ...] = ()  # likewise
    shipment: Shipment | None = None  # likewise
    mail: tuple[Letter, ...] = ()

    @classmethod
    def opened_by(cls, letter: Letter) -> Self:
        terms = letter.terms
        case = cls(
            terms=terms,
            requester=letter.sender,
            request=letter.text,
            dispatch=Dispatch(agent=terms.team.brain, by=letter.sender.name),
            started=letter.at,
            span=terms.deadline,
            budget=terms.budget,
            talk=letter.talk,
            scheduled=letter.scheduled,
            recent=letter.recent,
        )
        return case.renewed_by(letter, letter.at).sent_to(letter.to, [letter])

    @property
    def deadline(self) -> float:
        return self.started + self.span

    @property
    def changed(self) -> list[str]:
        """The repository's files."""
        return sorted(path for path, blob in self.workspace.items() if blob.mode)

    @property
    def own_files(self) -> Workspace:
        """What makes sense with no commit below it. The diff stands for the changes to a repository."""
        own = {path: blob for path, blob in self.workspace.items() if not blob.mode}
        return own | ({diff_name(self.task): self.diff} if self.diff else {})

    @property
    def gist(self) -> str:
        """The latest conclusions."""
        agents = {agent.label for agent in self.terms.team.workers}
        return next((note.text for note in reversed(self.history) if note.by in agents), "")

    def is_closed_to(self, agent: Agent) -> bool:
        return agent.role in (Role.BUILDER, Role.RENDERER) and agent.role not in self.open_gates

    def holds_to_checks(self, agent: Agent) -> bool:
        return agent.role in (Role.BUILDER, Role.RENDERER) and bool(self.checks)

    def after(self, turn: Turn) -> Self:
        dispatch, report, effort = turn.dispatch, turn.outcome, turn.effort
        workspace = effort.workspace
        case = self.but(
            spent=self.spent + effort.spend,
            started=self.started + effort.waited,
            workspace=workspace,
            deeds=self.deeds + effort.deeds,
            documents=tuple(each for each in self.documents if workspace.get(each.name) == each.blob),
            unposted={path: workspace[path] for path in self.unposted | turn.made if path in workspace},
        ).with_mail(Mail(at=self.started, letters=effort.letters))
        if effort.base:
            case = case.but(base=effort.base, repository=effort.base.repository)
        if shipment := turn.shipment:
            case = case.but(shipment=shipment, diff=shipment.diff or self.diff)
            if shipment.refusal is Ending.REJECTED:
                case = case.noting(shipment.by, "diff: rejected")
        for deed in effort.deeds:
            if deed.ending in (Ending.DONE, Ending.UNKNOWN):  # no later dispatch may take an act for undone
                case = case.noting(dispatch.agent.label, f"{deed.what}: {deed.ending}")
        if dispatch.agent.role is Role.BRAIN:
            case = case.but(open_gates=_gates_opened_by(report))
        if isinstance(report, Failure):
            return case
        checks = set_by(report) if dispatch.agent.role is Role.BRAIN else turn.findings or self.checks
        label, work = dispatch.agent.label, self.work
        if report.deliverable.strip():
            work = {name: text for name, text in work.items() if name != label} | {label: report.deliverable}
        said = " ".join((*report.conclusions, report.question or ""))
        return case.but(work=work, checks=checks).noting(label, clip(said.strip(), 1500))

    def with_notes_of(self, turn: Turn) -> Self:
        """A caption may have no room for them, and /files gives them whole."""
        label, report = turn.dispatch.agent.label, turn.outcome
        if isinstance(report, Failure):
            return self
        earlier = {name: notes for name, notes in self.notes.items() if name != label}
        return self.but(notes=earlier | {label: report.but(deliverable="")})

    def holding(self, received: Received, sender: str) -> Self:
        case = self.but(
            workspace=self.workspace | received.workspace,
            documents=(*self.documents, *received.opened)[-DOCUMENTS:],
            unread=(*self.unread, *(file.name for file in received.unreadable)),
        )
        return case.noting(sender, "\n".join(received.captions))

    def with_mail(self, mail: Mail) -> Self:
        """The letters before a cancel start nothing, but their words are kept for a retry."""
        # A press on an approval card whose posting failed, and yet arrived, answers nothing.
        letters = self.mail + tuple(
            each for each in mail.letters if each.wish is not Wish.CHOICE or each.text in YES_NO
        )
        cancels = [n for n, letter in enumerate(letters) if letter.wish is Wish.CANCEL]
        case, last_cancel = self, max(cancels, default=0)
        for letter in letters[:last_cancel]:
            case = case._noting_all([letter]).but(quoted=case.quoted) if letter.wish is Wish.REPLY else case
        return case.but(mail=letters[last_cancel:])

    def renewed_by(self, letter: Letter, now: float) -> Self:
        return self.but(
            started=now,
            span=letter.deadline or self.span,
            budget=letter.terms.budget.scaled_to(letter.budget) if letter.budget else self.budget,
            deliverable=letter.deliverable or self.deliverable,
            repository=self.repository or letter.repository,
        )

    def sent_to(self, name: str | None, letters: list[Letter]) -> Self:
        """Opens the next round with members' words."""
        case = self._noting_all(letters)._given([each for letter in letters for each in letter.precedents])
        dispatch = Dispatch(
            agent=self.terms.team.find(name or "") or self.terms.team.brain,
            text="\n\n".join(letter.text for letter in letters).strip(),
            by=letters[-1].sender.name,
            reply_to=letters[-1].place,
            parcels=tuple(letter for letter in letters if letter.attachments),
            forwards=tuple(letter.forward for letter in letters if letter.forward),
            is_material=not any(letter.text for letter in letters),
            is_spoken=any(letter.spoken for letter in letters),
        )
        rules = fitted(rule for letter in reversed(letters) for rule in letter.rules)
        return case.but(unread=(), rules=rules).opening_with(dispatch)

    def told(self, news: News) -> Self:
        rules = fitted((*(rule for letter in reversed(news.letters) for rule in letter.rules), *self.rules))
        return (
            self._noting_all(news.letters)
            .holding(news.received, news.letters[-1].sender.name)
            .but(rules=rules)
        )

    def _given(self, precedents: list[Precedent]) -> Self:
        files = {path: blob for each in precedents for path, blob in each.files.items()}
        latest = {each.id: each.but(files={}) for each in (*self.precedents, *precedents)}
        return self.but(precedents=tuple(latest.values())[-PRECEDENTS:], workspace=self.workspace | files)

    def _noting_all(self, letters: Iterable[Letter]) -> Self:
        case = self
        for letter in letters:
            talk = (*case.talk, letter.forward)[-TALK:] if letter.forward else case.talk
            case = case.noting(letter.sender.name, letter.text).but(
                quoted=letter.quoted or case.quoted, talk=talk, asker=letter.sender
            )
        return case

    def opening_with(self, dispatch: Dispatch) -> Self:
        """What a person sends to a closed gate goes to Brain first, unless the gate is `direct`."""
        if self.terms.gate is Gate.STRICT and self.is_closed_to(dispatch.agent):
            dispatch = dispatch.but(agent=self.terms.team.brain, meant_for=dispatch.agent, exchanges=())
        return self.but(dispatch=dispatch)

    def restaffed(self) -> Self:
        """A retry or a yes may name an agent that has left the team since."""
        team, dispatch = self.terms.team, self.dispatch
        if (agent := team.successor_of(dispatch.agent)).name == dispatch.agent.name:
            return self
        return self.opening_with(dispatch.but(agent=agent, exchanges=()))

    def noting(self, by: str, text: str) -> Self:
        if not text:
            return self
        notes = (*self.history, Remark(by=by, text=text))
        older = tuple(note.but(text=clip(note.text, GIST)) for note in notes[-REMEMBERED:-RECENT])
        return self.but(history=older + notes[-RECENT:], forgotten=self.forgotten + len(notes[:-REMEMBERED]))


def _gates_opened_by(report: Report | Failure) -> tuple[Role, ...]:
    if isinstance(report, Failure):
        return ()
    flags = {Role.BUILDER: report.ready_for_build, Role.RENDERER: report.ready_for_render}
    return tuple(role for role, ready in flags.items() if ready)
