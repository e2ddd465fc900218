"""What each turn of a council must answer, and what code holds the answer against."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from protocol.core.forms import Lines, MaybeText, Prose, among, invalid_items
from protocol.meetings.council.sources import Fact, Sources
from protocol.meetings.forms import Checks, Figure, Items, Pointer, Pointers, Said, SomeLines, Speech, Upper
from protocol.record import Record


@dataclass(frozen=True)
class Bounds(Checks):
    sources: Sources = field(default_factory=Sources)
    said: Mapping[str, str] = field(default_factory=dict)  # by letter
    doubted: frozenset[str] = frozenset()  # letters
    trusted: Mapping[str, frozenset[int]] = field(default_factory=dict)  # the options that each objects to


def _offered(option: int, info: ValidationInfo) -> int:
    if option > (last := Checks.of(info).options):
        raise ValueError(f"the options end at {last}")
    return option


def _listed(items: Iterable[object]) -> str:
    return ", ".join(sorted(map(str, items)))


Blank = Annotated[MaybeText, AfterValidator(lambda text: (text or "").strip())]  # a card leaves it out
Option = Annotated[int, Field(ge=1), AfterValidator(_offered), among("options")]
Facts = Annotated[tuple[Fact, ...], Items, Field(max_length=8)]
Terms = Annotated[Lines, Field(exclude=True)]  # what a seat proposes, whose figures need no source


class Framing(Speech):
    in_findings = ("worth_deciding", "options")
    optional = ("stake",)

    decision_type: Said
    success: Said
    constraints: Lines
    cost_of_not_deciding: Said
    worth_deciding: bool
    options: Annotated[Lines, Field(max_length=5)]
    reversibility: Annotated[Literal["EASY", "COSTLY", "IRREVERSIBLE"], Upper]
    stake: Figure

    @model_validator(mode="after")
    def _is_a_choice(self) -> Self:
        if self.worth_deciding and len(set(self.options)) < max(2, len(self.options)):
            raise ValueError("options: a choice has at least two, and each is different")
        return self


class Blind(Speech):
    optional = ("facts", "guesses", "terms")

    option: Annotated[int, Field(ge=0), AfterValidator(_offered), among("options_or_own")]  # 0 is its own way
    facts: Facts
    guesses: Lines
    confidence: Annotated[int, Field(ge=0, le=100)]
    would_change: Said
    terms: Terms = ()


class Challenge(Speech):
    in_findings = ("flaw", "found_none", "challenged")
    optional = ("challenged",)

    flaw: Blank
    found_none: bool
    challenged: Pointers

    @model_validator(mode="after")
    def _flaw_or_waiver(self) -> Self:
        if bool(self.flaw) == self.found_none:
            raise ValueError("give a flaw that would void the plan, or set found_none and give none")
        if not (self.found_none or self.challenged):
            raise ValueError("challenged: name the statements that the flaw voids")
        return self


class Response(StrEnum):
    ACCEPT = "ACCEPT"
    REFUTE = "REFUTE"
    SHELVE = "SHELVE"


def _response(value: object) -> Response:
    return Response.__members__.get(str(value).strip().upper(), Response.ACCEPT)


class Defence(Speech):
    in_findings = ("response", "missing")
    optional = ("facts", "terms")

    response: Annotated[Response, BeforeValidator(_response)] = Response.ACCEPT
    facts: Facts = ()
    missing: Blank = ""
    option: Option
    terms: Terms = ()

    def counts_as(self, sources: Sources) -> Response:
        """Anything vague counts as accepting."""
        refutes = self.response is Response.REFUTE and any(map(sources.bear_out, self.facts))
        shelves = self.response is Response.SHELVE and bool(self.missing)
        return self.response if refutes or shelves else Response.ACCEPT


class Struck(Record):
    statement: Pointer
    words: Said

    @model_validator(mode="after")
    def _was_said(self, info: ValidationInfo) -> Self:
        if self.words not in Bounds.of(info).said[self.statement]:
            raise ValueError(f"copy the words exactly from statement {self.statement}")
        return self


class Order(Speech):
    in_findings = ("struck", "too_small")
    optional = ("struck",)

    struck: Annotated[tuple[Struck, ...], Items]
    too_small: bool


class Rejection(Record):
    option: Option
    why: Said


class Reply(Record):
    statement: Pointer
    answer: Said


class Verdict(Speech):
    optional = ("reasons", "rests_on", "dissenting", "answers", "wording", "lesson")

    option: Option
    reasons: SomeLines
    rests_on: Annotated[Pointers, Field(min_length=1)]
    rejected: Annotated[tuple[Rejection, ...], Items]
    dissenting: Pointers
    answers: Annotated[tuple[Reply, ...], Items] = ()
    assumptions: SomeLines
    go_back_if: Said
    wording: Prose = ""
    lesson: Prose = ""

    @property
    def claims(self) -> tuple[str, ...]:
        """Their unsourced numbers are marked, where those of a reason are refused."""
        return self.position, *(each.why for each in self.rejected)

    @field_validator("reasons")
    @classmethod
    def _are_sourced(cls, reasons: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        sources = Bounds.of(info).sources.proposing(info.data.get("position", ""))
        if refusals := sources.refusals(reasons):
            raise invalid_items(refusals)
        return reasons

    @field_validator("go_back_if")
    @classmethod
    def _is_a_condition(cls, condition: str) -> str:
        if condition.lower().strip(".。") in ("none", "null", "n/a", "never", "-", "无"):
            raise ValueError("name what would make the team go back")
        return condition

    @model_validator(mode="after")
    def _is_whole(self, info: ValidationInfo) -> Self:
        bounds = Bounds.of(info)
        others = set(range(1, bounds.options + 1)) - {self.option}
        if {each.option for each in self.rejected} != others:
            raise ValueError(f"rejected: say why for each of the options {_listed(others)}, and for no other")
        if set(self.rests_on) <= bounds.doubted:
            raise ValueError(f"rests_on: {_listed(self.rests_on)} cannot be the only ground for a verdict")
        owed = {letter for letter, against in bounds.trusted.items() if self.option in against}
        owed |= bounds.trusted.keys() & self.dissenting
        if unanswered := owed - {each.statement for each in self.answers}:
            raise ValueError(f"answers: the objection of {_listed(unanswered)} must be answered")
        return self


class Violation(Record):
    words: Said
    rule: Said
    replacement: Said

    @field_validator("words")
    @classmethod
    def _are_in_the_wording(cls, words: str, info: ValidationInfo) -> str:
        if words not in Bounds.of(info).document:
            raise ValueError("copy them exactly from the wording")
        return words


class Clearance(Speech):
    in_findings = ("violations",)
    optional = ("violations",)

    violations: Annotated[tuple[Violation, ...], Items, Field(max_length=5)]
