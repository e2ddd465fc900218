import json
import sqlite3
from contextlib import closing

import pytest

from config.loading.load import load
from protocol.units import DAY
from tests.engine.rig import config_for
from tests.openclaw.conftest import run  # noqa: F401
from tests.schedules.test_runs import CHAT, after, said
from tests.team import GROUP, OPERATOR

CONFIG = {"channels": {"telegram": {"botToken": "7000000001:" + "x" * 35, "groups": {str(GROUP): {}}}}}


def job(name, schedule=None, **changes):
    return {
        "id": f"id of {name}",
        "name": name,
        "enabled": True,
        "schedule": schedule or {"kind": "cron", "expr": "0 7 * * *", "tz": "America/Los_Angeles"},
        "payload": {"kind": "agentTurn", "message": f"do the {name}"},
        "delivery": {"mode": "announce", "channel": "telegram", "to": f"{GROUP}:topic:7"},
    } | changes


FIT = [
    job("brief"),
    job("check", {"kind": "every", "everyMs": 6 * 3600_000, "anchorMs": 1_800_001_800_000}),
    job(
        "stand-up",
        {"kind": "cron", "expr": "0 30 9 * * 1"},
        payload={"kind": "systemEvent", "text": "开站会"},
        delivery={},
        sessionKey=f"agent:main:telegram:group:{GROUP}",
    ),
]
UNFIT = {
    "15 minutes apart": job("a", {"kind": "every", "everyMs": 60_000}),
    "no cron line has its interval": job("b", {"kind": "every", "everyMs": 7 * 3600_000}),
    "its time has passed": job("c", {"kind": "at", "at": "2020-02-01T16:00:00Z"}),
    "it starts on on-exit": job("d", {"kind": "on-exit"}),
    "Mars is no time zone": job("e", {"kind": "cron", "expr": "0 7 * * *", "tz": "Mars"}),
    "it runs a command": job("f", payload={"kind": "command", "argv": ["true"]}),
    "no Telegram chat": job("g", delivery={"channel": "slack", "to": "channel:C1"}),
    "chat -5 is not admitted": job("h", delivery={"channel": "telegram", "to": "-5"}),
    "its payload is missing": job("i", payload=None),
}


def database(jobs):
    with closing(sqlite3.connect(":memory:")) as made:
        made.execute("CREATE TABLE cron_jobs (job_json TEXT, sort_order INTEGER)")
        made.executemany("INSERT INTO cron_jobs VALUES (?, 0)", [(json.dumps(each),) for each in jobs])
        made.commit()
        return {"state/openclaw.sqlite": made.serialize()}


@pytest.mark.parametrize("stored", [database, lambda jobs: {"cron/jobs.json": json.dumps({"jobs": jobs})}])
def test_cron_jobs_that_fit_arrive_once_and_paused_and_the_rest_are_listed(run, rig, tmp_path, stored):  # noqa: F811
    files = stored([*FIT, *UNFIT.values()]) | {".env": "ANTHROPIC_API_KEY=key-of-the-model"}
    output = run(CONFIG, files=files).output
    for why, each in UNFIT.items():
        assert why in output.partition(f"The cron job {each['name']}: ")[2].splitlines()[0]

    imports = load(tmp_path / "team/passto.yaml").library.imports
    plain = config_for(tmp_path)
    rig.config = plain.with_library(plain.library.but(imports=imports))
    assert after(rig, DAY) == ""
    assert said(rig, "/schedule").splitlines()[1:4] == [
        "S1 · paused · Task, cron 0 7 * * * America/Los_Angeles: “do the brief”",
        "S2 · paused · Task, cron 30 2-23/6 * * *: “do the check”",
        "S3 · paused · Reminder, cron 30 9 * * 1: “开站会”",
    ]
    assert "Only the member" in said(rig, "/schedule resume S1")
    assert "Next: Sat 2027-01-16 15:00" in said(rig, "/schedule resume S1", OPERATOR)
    said(rig, "/schedule delete S2", OPERATOR)
    assert "S1 runs, as Member 41" in after(rig, DAY)
    assert (rig.posts[-1].topic, rig.store.schedules.count(CHAT)) == (7, 2)


def test_jobs_that_cannot_be_read_do_not_stop_the_import(run):  # noqa: F811
    result = run(CONFIG, files={"state/openclaw.sqlite": "no database"})
    assert result.exit_code == 0
    assert "openclaw.sqlite cannot be read" in result.output
