"""A rule's life: suggested, repeated, confirmed by an operator, and faded or overruled."""

from enum import IntEnum, StrEnum, auto
from math import inf
from typing import Self

from protocol.citation import ALWAYS, Citation, Layer, Scope
from protocol.record import Fixed, Free, Record
from protocol.units import DAY

LONGEST = 300  # characters of a rule
ASKED_AT = 3  # points
_MENTIONS = 10  # that a rule keeps


LIFE = {
    Layer.CONSTITUTION: inf,
    Layer.PROJECT: 180 * DAY,
    Layer.INDUSTRY: 180 * DAY,
    Layer.GENERAL: 30 * DAY,
    Layer.SEAT: 90 * DAY,
}
CANDIDATE_LIFE = 90 * DAY


class Source(StrEnum):
    CORRECTION = auto()
    DEBATE = auto()
    OUTCOME = auto()
    PREFERENCE = auto()


class Cost(IntEnum):
    """Of breaking the rule, in points."""

    LOW = 1
    MID = 2
    HIGH = 3


class Standing(StrEnum):
    CANDIDATE = auto()
    WAITING = auto()  # for an operator
    CONFIRMED = auto()
    DECLINED = auto()
    OVERRULED = auto()


class Lesson(Record):
    """One suggestion of a rule."""

    text: Free
    source: Source
    cost: Cost
    origin: Fixed = ""  # the id of the task or the decision that taught it
    industry: Free = ""  # empty for the group's own
    scope: Scope | None = None  # None leaves it to the operator: always, or only in that industry


class Mention(Record):
    source: Source
    cost: Cost
    origin: Fixed = ""
    at: float


class Rule(Record):
    id: Fixed = ""  # as "R0001", counted per group. The store gives it
    text: Free  # never changes, since it is what an operator is shown
    industry: Free  # that it was learned in
    scope: Scope | None = None  # a confirmed rule has one
    standing: Standing = Standing.CANDIDATE
    points: int = 0
    mentions: tuple[Mention, ...] = ()  # the latest
    renewed: float = 0
    decided_by: Free = ""  # an operator's name
    asked_in: Fixed = ""  # the task that put it to the operators
    cues: tuple[Free, ...] = ()  # further words that it is found by, which enter no prompt
    everywhere: bool = False  # it bears on every request, as a rule on tone or format does
    against: tuple[Fixed, ...] = ()  # the rules that it contradicts

    @property
    def home(self) -> Scope:
        """The least that it may come to hold for."""
        return self.scope or Scope(layer=Layer.INDUSTRY, of=self.industry)

    @property
    def fades_at(self) -> float:
        if self.standing is Standing.CONFIRMED:
            return self.renewed + LIFE[self.home.layer]
        return self.renewed + CANDIDATE_LIFE if self.standing is Standing.CANDIDATE else inf

    @property
    def citation(self) -> Citation:
        return Citation(id=self.id, text=self.text, scope=self.home)

    @property
    def is_due(self) -> bool:
        return self.standing is Standing.CANDIDATE and self.points >= ASKED_AT

    def holds(self, now: float) -> bool:
        return self.standing is Standing.CONFIRMED and now < self.fades_at

    def repeated(self, lesson: Lesson, now: float) -> Self:
        """A faded rule has to earn its points again. One task or decision counts once."""
        rule = self.but(standing=Standing.CANDIDATE, points=0) if now >= self.fades_at else self
        mention = Mention(source=lesson.source, cost=lesson.cost, origin=lesson.origin, at=now)
        if lesson.origin and any(each.but(at=now) == mention for each in rule.mentions):
            return rule
        mentions = (*rule.mentions, mention)[-_MENTIONS:]
        return rule.but(points=rule.points + lesson.cost, mentions=mentions, renewed=now)

    def takes_in(self, lesson: Lesson) -> bool:
        """Whether that lesson, if it says the same, is a repeat. Industries and projects are kept apart."""
        home = lesson.scope or Scope(layer=Layer.INDUSTRY, of=lesson.industry)
        return self.home == home or (self.scope == ALWAYS and self.standing is Standing.CONFIRMED)
