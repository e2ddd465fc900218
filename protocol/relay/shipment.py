"""What became of a builder's changes to a repository, and how cards say it."""

from dataclasses import dataclass

from protocol.card import Card, File, Space, captioned, head
from protocol.failure import Cause, Failure
from protocol.foreign import one_line
from protocol.record import Fixed, Free, Record
from protocol.relay import checklist
from protocol.relay.checks import Findings
from protocol.repositories import Base, Change, Drift, Proposal
from protocol.team import Terms
from protocol.text import Text, bold, join, lines
from protocol.tools import Blob, Ending
from protocol.wording import Words, clock_time


class Shipment(Record):
    trunk: Fixed
    branch: Fixed
    link: Fixed = ""
    is_published: bool = False
    # Why it is not. With neither, the checks did not hold.
    refusal: Ending | None = None
    failure: Failure | None = None
    by: Free = ""  # the operator who decided
    diff: Blob | None = None  # that the group was shown
    drift: Drift = Drift()

    @property
    def is_empty(self) -> bool:
        return self.failure is not None and self.failure.cause is Cause.NO_CHANGES

    @property
    def is_held_up(self) -> bool:
        return not (self.is_published or self.is_empty)

    @property
    def place(self) -> str:
        return self.link or self.branch

    def said(self, space: Space, words: Words) -> Text:
        name, width = one_line(self.by, 20), min(space.width, 300)
        if self.is_published:
            key = "shipment.pull" if self.link else "shipment.branch"
            published = bold(words(key)) + self.place + words("ending.by", name=name)
            return lines(published, _drift(self.drift, self.trunk, width, words))
        if self.is_empty:
            return lines(words("shipment.empty"), self.link)
        if self.failure:
            why = one_line(words.cause(self.failure), max(width, 240))
        else:
            why = words(f"shipment.why.{self.refusal or 'checks'}", name=name)
        return bold(words("shipment.held_up")) + words("shipment.kept", why=why)


@dataclass(frozen=True)
class Publication:
    """The one act that an operator is asked to approve."""

    task: str
    terms: Terms
    agent: str
    base: Base
    proposal: Proposal
    diff: File
    findings: Findings

    def card(self, now: float, words: Words) -> Card:
        base, terms, proposal = self.base, self.terms, self.proposal
        act = "commit" if base.link else "pull" if base.has_forge else "branch"
        asks = words(f"shipment.asks.{act}", agent=self.agent, repository=base.repository)
        ci = [change.path for change in proposal.changes if change.is_ci]

        def draw(space: Space, _: Text) -> Text:
            return lines(
                head(terms.team.router.label, self.task) + asks,
                bold(one_line(proposal.title, max(space.width, 30))),
                _code(base.branch, 60) + " → " + _code(base.trunk, 60),
                bold(words("shipment.ci", count=len(ci))) + _code(", ".join(ci), space.width) if ci else "",
                _files(proposal.changes, space, words),
                checklist.tried(self.findings, self.agent, space, words) or words("shipment.unchecked"),
                _drift(proposal.drift, base.trunk, space.width, words),
                words("approval.how", until=clock_time(now + terms.approval, now, terms.timezone)),
            )

        return captioned(draw, self.diff, rings=True)


def _files(changes: tuple[Change, ...], space: Space, words: Words) -> Text:
    def row(change: Change) -> Text:
        size = words("shipment.binary") if change.added is None else f"+{change.added} −{change.removed}"
        return "• " + _code(change.path, space.width) + f" {size}"

    shown = changes[: 3 * space.items]
    added, removed = (sum(getattr(each, side) or 0 for each in changes) for side in ("added", "removed"))
    return lines(
        bold(words("shipment.files", count=len(changes), added=added, removed=removed)),
        join("\n", map(row, shown)),
        words("shipment.more", count=len(changes) - len(shown)) if shown and shown != changes else "",
    )


def _drift(drift: Drift, trunk: str, width: int, words: Words) -> str:
    key = "shipment.conflicts" if drift.conflicts else "shipment.moved"
    files = one_line(", ".join(drift.conflicts), width)
    return words(key, trunk=one_line(trunk, 60), count=drift.commits, files=files) if drift.commits else ""


def _code(text: str, width: int) -> Text:
    return Text(one_line(text, width)).marked("code")
