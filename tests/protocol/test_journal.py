import pytest

from config.runtime.wording import vocabulary_of
from protocol.core.journal import Blocked, Returned, Unplayable, replay
from protocol.core.steps import Edition, Listen, Together, since
from protocol.mail import Mail

EDITION = Edition(1, vocabulary_of(1))


def twice(name):
    first = yield from Listen(f"{name}1")
    second = yield from Listen(f"{name}2")
    return first.at + second.at


def both():
    return (yield from Together("both", [twice("a"), twice("b")]))


def journal(**times):
    return {name: Mail(at=at) for name, at in times.items()}


def test_a_replay_stops_at_the_first_step_with_no_result():
    assert replay(twice("a"), EDITION, {}) == Blocked([Listen("a1")])
    assert replay(twice("a"), EDITION, journal(a1=1)) == Blocked([Listen("a2")])
    assert replay(twice("a"), EDITION, journal(a1=1, a2=2)) == Returned(3)


def test_branches_go_on_apart_and_return_in_the_order_given():
    assert replay(both(), EDITION, journal(b1=1)) == Blocked([Listen("a1"), Listen("b2")])
    assert replay(both(), EDITION, journal(b1=1, b2=2)) == Blocked([Listen("a1")])
    assert replay(both(), EDITION, journal(b1=1, b2=2, a1=3, a2=4)) == Returned([7, 3])


@pytest.mark.parametrize(
    "stored", [journal(a2=2), journal(b1=1, gone=2), journal(a1=1, a2=2, b1=1, b2=2, gone=3)]
)
def test_an_unread_entry_stops_a_replay_before_any_new_step_is_answered(stored):
    answered = []
    with pytest.raises(Unplayable, match=f"never asked for '{list(stored)[-1]}'"):
        replay(both(), EDITION, stored, answered.append)
    assert not answered


def test_one_branch_gets_new_answers_while_the_other_has_entries():
    assert replay(both(), EDITION, journal(b1=1, b2=2), lambda _: Mail(at=5)) == Returned([10, 3])


def test_two_steps_cannot_share_a_name():
    with pytest.raises(Unplayable, match="two steps of one round are named 'a1'"):
        replay(iter(Together("both", [twice("a"), twice("a")])), EDITION, journal(a1=1))


def test_a_marked_change_leaves_no_entry_and_is_only_for_newer_rounds():
    def changed():
        if (yield from since(2)):
            yield from Listen("new")
        return (yield from twice("a"))

    assert replay(changed(), EDITION, journal(a1=1, a2=2)) == Returned(3)
    assert replay(changed(), Edition(2, EDITION.vocabulary), {}) == Blocked([Listen("new")])
