"""/retry takes the seats as the config has them by then."""

import pytest

from protocol.core.steps import Status
from protocol.failure import Cause, Failure
from tests.meetings.table import DOWN

OTHER = {"other": {"model": "other", "api_key": "key-of-the-model", "base_url": "http://127.0.0.1:1"}}


@pytest.mark.parametrize(
    ("meeting", "seat", "absent"),
    [
        ("debate", "adjudicator", ["adjudicator"]),
        ("dispute", "arbiter", ["arbiter"]),
        ("hearing", "cto", ["cgo", "cro", "coo", "cto"]),  # no quorum, so the round starts again
    ],
)
def test_a_retry_takes_the_mended_seat(table, meeting, seat, absent):
    for each in absent:
        table.answers(each, DOWN)
    assert table.call(meeting).status is Status.FAILED
    table.configure(
        files={f"passto-seats/{seat}.yaml": "model: other\nremit: Mind the pennies."}, models=OTHER
    )
    table.retry()
    turn = [turn for turn in table.turns if turn.seat == seat][-1]
    assert (turn.call.model, "Mind the pennies." in turn.prompt) == ("other", True)
    assert table.status is not Status.FAILED


def test_a_retry_moves_a_seat_off_a_bot_that_is_gone(table):
    table.answers("cto", Failure(cause=Cause.DEADLINE))
    table.call("hearing")
    table.configure(agents={"builder": None})
    table.retry()
    assert [turn.order.agent for turn in table.turns if turn.seat == "cto"] == ["builder", "brain"]


def test_no_other_bot_pleads_under_the_name_of_an_agent_that_is_gone(table):
    table.answers("objector", Failure(cause=Cause.DEADLINE))
    table.call("dispute")
    table.configure(agents={"builder": None})
    assert "Builder" not in table.retry().speakers
