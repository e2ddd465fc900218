"""What the board's seats answer."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, ValidationInfo, field_validator, model_validator

from protocol.core.forms import AsLines, Lines, Prose, among
from protocol.meetings.forms import Checks, Figure, Pointers, Said, SomeLines, Speech, Upper
from protocol.record import Free

INPUTS = ("unit_price", "unit_cost", "monthly_units", "monthly_fixed_costs", "upfront_cost", "stock_units")


class Intent(StrEnum):
    NEW_CATEGORY = "NEW_CATEGORY"
    COMPLEX_STRATEGY = "COMPLEX_STRATEGY"
    PRODUCT_LAUNCH = "PRODUCT_LAUNCH"
    SOURCING = "SOURCING"
    TECH_FIX = "TECH_FIX"


class Opinion(StrEnum):
    APPROVE = "APPROVE"
    REVISE = "REVISE"
    VETO = "VETO"


class Sorting(Speech):
    optional = ("stake",)

    intent_category: Annotated[Intent, Upper]
    stake: Figure = None
    high_risk: bool = False


class View(Speech):
    points: Lines = ()
    evidence: Lines = ()


class Stocktaking(Speech):
    converged: bool


class Proposal(Speech):
    points: Lines = ()
    plan: Said
    assumptions: Lines = ()


class SummingUp(Proposal):
    optional = ("dissenting",)

    options: Lines = ()
    dissenting: Pointers = ()  # code copies their words


class Review(Speech):
    verdict: Annotated[Opinion, Upper]
    points: Lines = ()
    changes: Lines = ()


class Priced(Speech):
    optional = INPUTS

    # Models write 0 for a price that they do not know.
    unit_price: Annotated[Figure, AfterValidator(lambda price: price or None)] = None
    unit_cost: Figure = None
    figures_source: Prose = ""

    @model_validator(mode="after")
    def _has_a_source(self) -> "Priced":
        if (self.unit_price or self.unit_cost) and not self.figures_source.strip():
            raise ValueError("say in figures_source where the figures come from, or give null for them")
        return self


class CostReview(Priced, Review):
    pass


class RiskReview(Review):
    risk_score: int = Field(ge=1, le=5)


class TechReview(Review):
    tech_ready: bool


class Rebuttal(Speech):
    points: SomeLines
    clauses: Annotated[
        tuple[Annotated[Free, among("clauses")], ...], AsLines, Field(validate_default=True)
    ] = ()
    changes: Lines = ()

    @field_validator("clauses")
    @classmethod
    def _exist(cls, cited: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        policy = Checks.of(info).policy
        if not policy.clauses:
            return ()  # there is nothing to cite, and the card says so
        if not cited:
            raise ValueError("cite at least one clause of the policy, by its id in brackets")
        if unknown := [citation for citation in cited if policy.find(citation) is None]:
            raise ValueError(f"no such clause: {', '.join(unknown)}. Use the ids in brackets in the policy")
        return tuple(dict.fromkeys(policy.find(citation) or "" for citation in cited))


class Costed(Priced):
    monthly_units: Figure = None
    monthly_fixed_costs: Figure = None
    upfront_cost: Figure = None
    stock_units: Figure = None


class Figures(Costed):
    points: Lines = ()
    changes: Lines = ()


class Advice(Costed):
    """The chair's. Its position, plan and figures are the cautious plan's."""

    in_findings = ("recommends", "why")

    plan: Said
    assumptions: Lines = ()
    go_back_if: Prose = ""
    recommends: Annotated[Literal["BOLD", "CAUTIOUS", "REJECT"], Upper]
    why: Said


class Feasibility(Speech):
    optional = ("days",)

    points: Lines = ()
    days: Figure = None
    tools: Lines = ()
    risks: Lines = ()
