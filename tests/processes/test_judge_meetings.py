"""The chaos run's judge of meetings finds each thing that it counts, in transcripts doctored to hold it."""

import pytest

from bench.chaos.findings import Kind, wrong_accounts
from bench.chaos.meetings import DISPUTE, REVIEW
from bench.transcript import Line
from tests.processes.test_judge import ACK, BRAIN, BUILDER, resent


def turn(bot, seat, view=""):
    return Line(bot, f"[{seat}] T9 · Case\nView {seat}{view}.")


def card(outcome, decision="D0001"):
    return Line(
        "router", f"[Router] T9 · {outcome}: sell.\nRecorded as {decision}, for review on 2026-03-15."
    )


FOR, AGAINST = turn("brain", "Brain"), turn("builder", "Builder")
RULED = card("Ruled for Brain")
REVIEWS = [turn("router", "GM"), turn("brain", "CGO"), turn("brain", "COO"), turn("builder", "CRO")]
APPROVED = [*REVIEWS, turn("builder", "CTO"), card("Approved by the review")]


def kinds(lines, meeting=DISPUTE, minutes=""):
    return [finding.kind for finding in (*meeting.judge(lines, minutes), *wrong_accounts(lines))]


@pytest.mark.parametrize(
    ("lines", "found"),
    [
        ([FOR, AGAINST, RULED], []),
        ([], [Kind.LOST]),
        ([FOR, Line("router", "[Router] T9 · Nothing is decided: only 0 of 2 seats answered.")], [Kind.LOST]),
        ([AGAINST, FOR, RULED], [Kind.RULE]),
        ([FOR, RULED], [Kind.RULE]),
        ([FOR, turn("brain", "Brain", " again"), AGAINST, RULED], [Kind.RULE]),
        ([FOR, RULED, AGAINST], [Kind.RULE]),
        ([FOR, AGAINST, card("Rejected")], [Kind.RULE]),
        ([FOR, AGAINST, RULED, ACK], [Kind.RULE]),
        ([FOR, turn("brain", "Builder"), RULED], [Kind.ACCOUNT]),
        ([FOR, FOR, AGAINST, RULED], [Kind.DUPLICATE]),
        ([FOR, AGAINST, RULED, card("Ruled for Brain", "D0002")], [Kind.DUPLICATE]),
        ([FOR, AGAINST, RULED, resent(RULED)], [Kind.RESENT]),
    ],
)
def test_a_doctored_dispute(lines, found):
    assert kinds(lines) == found


def test_a_turn_may_be_missing_where_the_minutes_own_up_to_it():
    assert kinds([FOR, RULED], minutes="That could not be posted: no answer.") == [Kind.NO_TURN]


def test_approved_work_must_go_on():
    assert kinds([*APPROVED, *BRAIN, *BUILDER], REVIEW) == []
    assert kinds(APPROVED, REVIEW) == [Kind.LOST]
    assert not REVIEW.is_over(APPROVED)


def test_a_seat_has_its_own_bot():
    assert [finding.kind for finding in wrong_accounts([turn("builder", "CGO")])] == [Kind.ACCOUNT]
