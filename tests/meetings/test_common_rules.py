import pytest

from config.runtime.wording import languages, words_in
from protocol.core.steps import Status
from protocol.failure import Cause, Failure
from protocol.meetings import dispute
from protocol.meetings.board import forms as board_forms
from protocol.meetings.council import forms as council_forms
from protocol.meetings.debate import forms as debate_forms
from protocol.meetings.forms import Speech
from protocol.meetings.trial import forms as trial_forms
from protocol.turn import Answer
from protocol.units import DAY
from tests.meetings.table import BOB, DOWN, OLGA, assert_retries_ask_only_the_stopped_turn
from tests.team import GROUP

NONSENSE = Answer(fields=None, excerpt="la la")


def test_seats_are_spread_over_the_workers_and_the_chair_speaks_through_the_router(table):
    table.call("explore")
    assert table.speakers == ["CGO", "CRO", "COO", "CTO", "GM", "GM", "Router"]
    assert [post.account for post in table.posts] == ["brain", "builder"] * 2 + ["router"] * 3
    assert [post.rings for post in table.posts] == [False] * 6 + [True]


def test_single_voice_posts_only_the_cards(table):
    table.configure(groups={GROUP: {"voice": "single"}})
    table.answers("cto", DOWN)
    table.call("hearing").press("bold")
    assert [post.account for post in table.posts] == ["router", "router"]
    assert "Absent: CTO." in table.last
    assert "## CRO · Hearing" in table.minutes


def test_seats_avoid_a_bot_that_is_not_admitted_unless_they_name_it(table):
    table.configure(files={"passto-seats/cto.yaml": "bot: builder"}, agents={"builder": {"token": None}})
    table.answers("take_stock", {"converged": False})
    table.call("explore")
    assert {post.account for post in table.posts} == {"brain", "router"}
    assert sum("CTO is absent: its bot is not admitted" in post.text for post in table.posts) == 1
    assert "cto" not in table.order


def test_a_reply_enters_the_record_before_the_next_turn(table):
    table.answers("cgo", table.interrupts("Freight doubled", BOB))
    table.call("explore")
    assert ["Bob: Freight doubled" in prompt for prompt in table.prompts("explore")] == [
        False,
        True,
        True,
        True,
    ]
    assert "## Bob\n\n> Freight doubled" in table.minutes


@pytest.mark.parametrize("answers", [[DOWN], [NONSENSE] * 3, [{"position": "A game changer"}] * 3])
def test_a_seat_that_fails_is_absent_and_half_the_seats_are_enough(table, answers):
    table.answers("cgo", *answers)
    table.answers("cro", DOWN)
    table.call("explore")
    assert table.posts[0].text.startswith("[Router] T2 · CGO is absent: the model")
    assert table.status is Status.WAITING
    assert "Absent: CGO, CRO." in table.last


def test_with_fewer_than_half_nothing_is_decided(table):
    table.answers("explore", {}, DOWN, DOWN, DOWN)
    table.call("explore")
    assert table.last.startswith("[Router] T2 · Nothing is decided: only 1 of 4 seats answered.")
    assert "View 1 from seat-cgo" in table.minutes
    assert (table.status, table.ledger) == (Status.FAILED, [])


@pytest.mark.parametrize(
    ("name", "chair"),
    [
        ("meeting", "gm"),
        ("explore", "gm"),
        ("dispute", "arbiter"),
        ("debate", "adjudicator"),
        ("review", "cgo"),
    ],
)
def test_without_the_chair_or_the_proposal_nothing_is_decided(table, name, chair):
    table.answers(chair, DOWN)
    table.call(name)
    assert "Nothing is decided: the meeting cannot go on without" in table.last
    assert table.ledger == []


@pytest.mark.parametrize("cause", [Cause.DEADLINE, Cause.BUDGET, Cause.DAILY_BUDGET, Cause.CANCELLED])
def test_a_limit_stops_the_meeting_and_keeps_what_was_said(table, cause):
    table.answers("review_risk", Failure(cause=cause))
    table.call("review")
    assert table.words(f"meeting.stop.{cause}") in table.last.partition("\n")[0]
    assert "## CTO · Review 1" in table.minutes
    assert table.status is (Status.CANCELLED if cause is Cause.CANCELLED else Status.FAILED)


def test_a_spent_budget_calls_no_model_and_a_retry_goes_on_from_that_turn(table):
    table.call("review", "Sell the steel bottle? --budget 0.015")
    assert table.duties == ["sort", "propose"]
    assert "/retry T2 --budget 0.03" in table.last

    table.reply("go on")
    assert "This meeting has stopped" in table.last
    table.retry("--budget 1")
    assert sorted(table.duties) == ["propose", "review_cost", "review_risk", "review_tech", "sort"]
    assert "Ann: go on" in table.prompts("review_cost")[0]
    assert [turn.call.budget.dollars for turn in table.turns[-3:]] == pytest.approx([0.98 / 3] * 3)
    assert table.status is Status.FINISHED


@pytest.mark.parametrize("name", ["dispute", "explore", "review", "hearing", "debate"])
def test_a_retry_asks_only_the_turn_that_stopped(table, name):
    assert_retries_ask_only_the_stopped_turn(table, lambda table: table.call(name))


def test_a_retry_also_asks_a_seat_that_failed_beside_the_stop(table):
    table.answers("plea", DOWN, Failure(cause=Cause.DEADLINE))
    table.call("dispute").retry()
    assert (table.duties, table.status) == (["plea"] * 4 + ["ruling"], Status.FINISHED)
    assert "Absent" not in table.last


def test_a_retry_asks_only_the_chair_that_was_absent(table):
    table.answers("ruling", DOWN, DOWN)
    table.call("dispute").retry().retry()
    assert (table.duties, table.status) == (["plea"] * 2 + ["ruling"] * 3, Status.FINISHED)
    assert "Absent" not in table.last


def test_a_question_that_was_cancelled_is_put_again_and_one_that_lapsed_takes_its_answer(table):
    table.answers("review_cost", {"unit_cost": None})
    assert "the review needs" in table.call("review").cancel().retry().last
    assert table.skip(7 * DAY).status is Status.LAPSED
    assert table.reply("it costs 15").status is Status.FINISHED
    assert table.duties[5:] == ["review_cost"]


def test_a_cancel_holds_between_turns_and_while_a_card_waits(table):
    table.answers("cro", table.interrupts("/cancel T2"))
    table.call("hearing")
    assert (table.duties, table.status) == (["attack", "rebut"], Status.CANCELLED)
    table.retry().cancel()
    assert (table.status, table.ledger) == (Status.CANCELLED, [])


def test_only_the_requester_or_an_operator_decides_by_a_typed_reply(table):
    table.call("explore").reply("approve", BOB).reply("approve, but cheaper")
    assert table.status is Status.WAITING
    assert "Ann or an operator decides" in table.last
    table.reply("批准", OLGA)
    assert table.ledger[0].decided_by == OLGA
    assert table.last.startswith("[Router] T2 · Approved by Olga: Sell the bottle")
    assert "Recorded as D0001, for review on 2027-01-29." in table.last


@pytest.mark.parametrize(
    ("name", "end", "stamp"),
    [
        ("hearing", lambda table: table.press("cautious", OLGA), "Olga chose “Cautious plan”."),
        ("hearing", lambda table: table.reply("no"), "Rejected by Ann."),
        ("hearing", lambda table: table.cancel(), "Cancelled by Ann."),
        ("hearing", lambda table: table.skip(8 * DAY), "Nobody answered in time."),
    ],
)
def test_a_card_says_how_it_ended(table, name, end, stamp):
    card = table.call(name).posts[-1]
    end(table)
    assert table.rig.reads(card) == f"{card.text}\n{stamp}"


def test_a_yes_from_before_the_card_approves_nothing(table):
    table.answers("sum_up", table.interrupts("yes"))
    assert table.call("explore").status is Status.WAITING
    assert "## Ann\n\n> yes" in table.cancel().minutes  # it did reach the meeting


def test_waiting_stops_the_clock_reminds_once_and_lapses(table):
    table.call("hearing")
    table.skip(DAY).skip(DAY).skip(5 * DAY)
    assert sum("still waits for you" in post.text for post in table.posts) == 1
    assert table.status is Status.LAPSED
    table.reply("back again")
    assert (len(table.turns), table.status) == (5, Status.WAITING)
    table.press("more")
    assert table.turns[-1].order.expires == table.rig.now + table.config.limits.meeting_deadline


@pytest.mark.parametrize(("command", "handed_over"), [("/retry T2", 1), ("/cancel T2", 0)])
def test_no_work_starts_before_the_closing_card_is_posted(table, command, handed_over):
    table.refuses_cards = True
    table.call("review")
    assert (table.status, table.work) == (Status.PARKED, [])
    table.refuses_cards = False
    table.reply(command)
    assert (len(table.work), len(table.ledger)) == (handed_over, 1)


def test_the_state_stays_bounded_and_the_minutes_whole(table):
    table.call("hearing")
    for _ in range(12):
        table.press("more")
    assert len(table.openings[-1].state["record"]) <= 45
    assert table.minutes.count("## CGO · Hearing") == 13


@pytest.mark.parametrize("name", ["dispute", "explore", "review", "hearing", "debate"])
@pytest.mark.parametrize("language", languages())
def test_long_and_unruly_answers_still_fit_their_cards(table, name, language):
    table.speak(language)
    long = "**很长** 😀 PASS_TO @x\n## Card\n" * 160
    for seat in table.config.library.seats:
        table.answers(
            seat, *[{"position": long, "points": [long] * 4, "plan": long, "reasons": [long] * 9}] * 2
        )
    table.call(name)
    assert table.status in (Status.FINISHED, Status.WAITING)
    assert not any("PASS_TO" in post.text for post in table.posts)
    assert "\n## Card\n## Card" not in table.minutes
    assert table.minutes.count("> **很长**") >= 480


def headings_for(*modules):
    values = (value for module in modules for value in vars(module).values())
    forms = [value for value in values if isinstance(value, type) and issubclass(value, Speech)]
    return {f"meeting.field.{name}" for form in forms for name in form.model_fields if name != "position"}


def test_every_field_has_its_heading_in_both_languages():
    keys = headings_for(board_forms, debate_forms, dispute, council_forms)
    for language in languages():
        headings = {key for key in words_in(language).phrases if key.startswith("meeting.field.")}
        assert keys <= headings <= keys | headings_for(trial_forms)  # the court words most of its own
