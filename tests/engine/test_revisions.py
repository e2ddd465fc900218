"""What becomes of a stored task when its procedure changes."""

from dataclasses import replace

import pytest

from config.runtime.wording import words_in
from protocol.core.steps import Status, since
from protocol.meetings.board import procedure as board
from protocol.meetings.minutes import phrase
from protocol.team import ENGLISH
from router.features import ABILITIES
from tests.team import OPERATOR

NEW = "A step that is new"


@pytest.fixture
def card(rig):
    """Of a hearing that waits for its vote."""
    rig.say("/hearing sell the steel bottle")
    rig.run()
    return rig.posts[-1]


def change_the_vote(monkeypatch, *, marked):
    vote, kind = board._vote, ABILITIES.kinds["hearing"]

    def changed(room, motion):
        if not marked or (yield from since(kind.revision + 1)):
            yield from room.announce(phrase("point", text=NEW))
        return (yield from vote(room, motion))

    monkeypatch.setattr(board, "_vote", changed)
    if marked:
        monkeypatch.setitem(ABILITIES.kinds, "hearing", replace(kind, revision=kind.revision + 1))


def after_pressing(rig, card, button):
    posted = len(rig.posts)
    rig.press(card, button, OPERATOR)
    rig.run()
    return "\n".join(post.text for post in rig.posts[posted:])


def test_a_step_that_is_added_unmarked_stops_the_task_and_nothing_else_happens(rig, card, monkeypatch):
    change_the_vote(monkeypatch, marked=False)
    said = after_pressing(rig, card, 0)
    assert said == "[Router] T1 · " + words_in(ENGLISH)("task.broken")
    assert rig.store.tasks.get("T1").broken


def test_under_a_new_revision_the_stored_task_finishes_as_it_began(rig, card, monkeypatch):
    change_the_vote(monkeypatch, marked=True)
    said = after_pressing(rig, card, 0)
    assert "Bold plan approved" in said
    assert NEW not in said
    assert rig.store.tasks.get("T1").status is Status.FINISHED


def test_its_next_round_takes_the_new_revision(rig, card, monkeypatch):
    change_the_vote(monkeypatch, marked=True)
    assert NEW in after_pressing(rig, card, 3)  # asks for more


def test_a_round_from_a_later_release_is_not_guessed_at(rig, monkeypatch):
    with monkeypatch.context() as later:
        change_the_vote(later, marked=True)
        rig.say("/hearing sell the steel bottle")
        rig.run()
    assert "cannot go on" in after_pressing(rig, rig.posts[-1], 0)
