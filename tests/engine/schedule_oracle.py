"""Judges an hourly schedule by its runs and its notices. It shares no code with the rules that it checks."""

import time

HOUR = 3600


class ScheduleOracle:
    def __init__(self, name, since):
        self.name, self._since = name, since
        self._hours = set()  # in which it has started a run

    def started(self, task):
        assert task.created // HOUR > self._since // HOUR, "a run before its time"
        assert task.created // HOUR not in self._hours, "a run was made twice"
        self._hours.add(task.created // HOUR)

    def accounts_for(self, now, posts):
        """The latest hour has its run, or the group was told why not."""
        if now // HOUR > self._since // HOUR and now // HOUR not in self._hours:
            skipped = time.strftime("%Y-%m-%d %H:00 was not made", time.gmtime(now))
            own = [post.text for post in posts if post.text.startswith(f"[Router] {self.name} · ")]
            assert any(skipped in text or "It is paused" in text for text in own), "a run skipped in silence"


class ReminderOracle:
    """Of one run's task, which asks no model and posts under its schedule's name."""

    def thought(self, _thought):
        raise AssertionError("a reminder asked a model")

    def posted(self, post):
        assert post.account == "router", "posted through the wrong account"

    def _nothing(self, *_):
        pass

    person_acted = all_quiet = bounced = rests = _nothing
