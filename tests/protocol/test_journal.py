from protocol.journal import Blocked, Returned, replay
from protocol.mail import Mail
from protocol.steps import Listen, Together


def twice(name):
    first = yield from Listen(f"{name}1")
    second = yield from Listen(f"{name}2")
    return first.at + second.at


def both():
    return (yield from Together("both", [twice("a"), twice("b")]))


def journal(**times):
    return {name: Mail(at=at) for name, at in times.items()}


def test_a_replay_stops_at_the_first_step_with_no_result():
    assert replay(twice("a"), journal(a2=2)) == Blocked([Listen("a1")])
    assert replay(twice("a"), journal(a1=1)) == Blocked([Listen("a2")])
    assert replay(twice("a"), journal(a1=1, a2=2)) == Returned(3)


def test_branches_go_on_apart_and_return_in_the_order_given():
    assert replay(both(), journal(b1=1)) == Blocked([Listen("a1"), Listen("b2")])
    assert replay(both(), journal(b1=1, b2=2)) == Blocked([Listen("a1")])
    assert replay(both(), journal(b1=1, b2=2, a1=3, a2=4)) == Returned([7, 3])
