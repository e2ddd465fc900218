"""A relay's state, for the tests of its pure parts."""

from protocol.chat import Person
from protocol.core.asking import Effort
from protocol.mail import Letter, Wish
from protocol.relay.case import Case, Dispatch, Turn
from protocol.relay.report import Report
from protocol.spend import Spend
from protocol.team import ENGLISH, Agent, Gate, Role, Team, Terms, Voice

TEAM = Team(agents=tuple(Agent(name=role.value, role=role, username=f"{role}_bot") for role in Role))
TERMS = Terms(
    team=TEAM,
    voice=Voice.EACH,
    gate=Gate.STRICT,
    language=ENGLISH,
    timezone="UTC",
    auto_advance=1,
    deadline=900,
    reminder=86400,
    budget=Spend(dollars=1, tokens=1000),
)


def letter(text="write the launch plan", wish=Wish.REPLY, **more):
    return Letter(wish=wish, sender=Person(id=42, name="Member"), at=0, terms=TERMS, text=text, **more)


def opened(request="write the launch plan"):
    return Case.opened_by(letter(request)).but(task="T12")


def after(case, agent, outcome):
    """The case and the turn, once the agent has ended with a report's fields or a failure."""
    if isinstance(outcome, dict):
        outcome = Report.model_validate({"conclusions": ["so it is"]} | outcome, context=TEAM)
    turn = Turn(dispatch=Dispatch(agent=TEAM.find(agent), by="Member"), outcome=outcome, effort=Effort())
    return case.after(turn), turn
