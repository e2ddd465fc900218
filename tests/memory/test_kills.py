"""Learning and forgetting where every step is killed once: in the engine, and in a worker."""

import time

import pytest

from protocol.chat import Chat
from router.features.forget import sweep
from store.orders import LEASE
from tests.engine.rig import Fate
from tests.memory.teaching import ALWAYS, NEW, judged, rules, stored
from tests.team import GROUP, OPERATOR

CHAT = Chat(id=GROUP)


class Dying:
    def __init__(self, rig, fate):
        self.rig, self._fate, self._tried = rig, fate, set()

    def say(self, text, *answers):
        self.rig.answers[:] = [answer for answer in answers for _ in range(6)]
        self.rig.say(text, OPERATOR)
        return self._go_on()

    def press(self, card, button):
        self.rig.press(card, button, OPERATOR)
        return self._go_on()

    @property
    def told(self):
        """A post whose worker died comes again, and says so."""
        texts = [post.text for post in self.rig.posts]
        assert len(set(texts)) == len(texts)
        return list(dict.fromkeys(text.replace(" (resent)", "") for text in texts))

    def _go_on(self):
        rig, patience = self.rig, time.monotonic() + 60  # Redis rewrites its log in real time
        while time.monotonic() < patience:
            rig.crash_before_commit(rig.engine.step)
            if rig.engine.step():
                rig.restart()
            elif orders := set(rig.redis.zrange("passto:orders:due", 0, -1)):
                fate = Fate.FINE if orders <= self._tried else self._fate
                self._tried |= orders
                while rig.work(fate):
                    pass
                rig.skip(LEASE + 1)
            elif rig.store.tasks.running(CHAT):
                rig.skip(1)
            else:
                return rig.posts[-1]
        raise AssertionError("PassTo does not come to rest")


@pytest.mark.parametrize("fate", [Fate.KILLED_BEFORE, Fate.KILLED_AFTER])
def test_each_lesson_counts_once_and_each_ruling_holds(rig, fate):
    dying = Dying(rig, fate)
    dying.say("/learn Never discount", judged())
    dying.press(dying.say("/learn mid: Give no discounts", judged(same_as=["R0001"])), ALWAYS)
    dying.press(dying.say("/learn Discount in spring", judged(contradicts=["R0001"])), NEW)
    assert "movements" in dying.say("/learn Mei is in Oslo", judged(private="movements")).text
    assert [(rule.points, rule.standing) for rule in rules(rig)] == [(3, "overruled"), (1, "confirmed")]
    assert len(dying.told) == 6
    assert "oslo" not in stored(rig)


def test_a_phrase_is_forgotten_and_a_wipe_follows_its_backup(rig, monkeypatch):
    dying = Dying(rig, Fate.KILLED_AFTER)
    monkeypatch.setattr(sweep, "SLICE", 0)
    dying.say("/learn Never order from Zorblax", judged())
    dying.say("/learn Quote in euros", judged())
    assert "Forgotten, as" in dying.press(dying.say("/forget Zorblax"), 0).text
    assert "zorblax" not in stored(rig)
    assert [rule.id for rule in rules(rig)] == ["R0002"]

    assert "are wiped" in dying.press(dying.say("/forget --all"), 0).text
    assert "The backup of" in dying.told[-2]
    assert (len(dying.told), rules(rig)) == (7, [])
