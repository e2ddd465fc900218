import json

from structlog.testing import capture_logs

from protocol.units import DAY
from router.operating import stopwatch
from tests.operating.test_probes import get, samples
from tests.team import GROUP


def test_a_slow_event_is_logged_counted_and_shown_for_a_day(team, passto, monkeypatch):
    monkeypatch.setattr(stopwatch, "SLOW", 0)
    with capture_logs() as logs:
        team.say("/help")
        team.posts()
    monkeypatch.setattr(stopwatch, "SLOW", float("inf"))

    assert ("said", GROUP) in [(log["kind"], log.get("chat")) for log in logs if log["event"] == "event.slow"]
    assert samples(get(team, "/metrics")[1])["passto_slow_events_total", "said"] >= 1
    assert f"an event (said, {GROUP}) held up all groups" in passto("status").output
    assert json.loads(passto("status", "--json").output)["slow_events"]
    team.skip(DAY + 1)
    assert not stopwatch.recent_slow_events(team.store, 10)
