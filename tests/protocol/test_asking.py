from protocol.core.asking import ask
from protocol.core.forms import schema_of
from protocol.core.steps import Think
from protocol.failure import Cause
from protocol.relay.report import Report
from protocol.spend import Spend
from protocol.turn import Answer
from tests.relay.cases import TEAM, opened


def asked(*answers, dollars_each=0.25):
    """The steps, and how it ended."""
    budget = Spend(dollars=1, tokens=1000)
    think = Think("think", "brain", "dispatch", opened(), form=Report, deadline=900, budget=budget)
    procedure = ask(think, Report, TEAM)
    steps = [next(procedure)]
    try:
        for fields in answers:
            steps.append(procedure.send(Answer(fields=fields, spend=Spend(dollars=dollars_each))))
    except StopIteration as end:
        return steps, end.value
    raise AssertionError("it asks once more")


def test_repairs_name_the_problem_and_share_one_budget():
    steps, end = asked({"conclusions": ["a"], "question": "?" * 401}, None, {"conclusions": "a"})
    assert "at most 400 characters" in steps[1].repairs[0].problems[0]
    assert [(step.budget.dollars, step.fallback) for step in steps] == [
        (1, False),
        (0.75, False),
        (0.5, True),
    ]
    assert len({step.name for step in steps}) == 3
    assert (end.outcome.conclusions, end.spend.dollars) == (("a",), 0.75)


def test_no_repair_is_asked_for_once_the_budget_is_spent():
    _, end = asked(None, dollars_each=1)
    assert end.outcome.cause is Cause.BUDGET


def test_the_schema_is_strict():
    schema = schema_of(Report)
    assert schema["required"] == list(schema["properties"]) == list(Report.model_fields)
    assert schema["additionalProperties"] is False
