"""The whole way, on real processes and against a real Gitea."""

import asyncio

import pytest

from config.loading.load import load
from passto.doctor.findings import Level
from passto.doctor.repositories import check_repository
from passto.rehearsal.models_api import Calls
from tests.command.watch import until
from tests.needs import need_program, need_sandbox
from tests.relay.talk import field
from tests.repositories.forges import gitea
from tests.repositories.origin import FIX, FIXED, Origin, approved
from tests.team import GROUP, OPERATOR, RELAY, Gate

# Gitea runs it within the push, which it holds until the test has killed PassTo.
HOLD = '#!/bin/sh\ntouch "{0}/pushed"; while [ -e "{0}/hold" ]; do sleep 0.05; done\n'


@pytest.mark.processes
@pytest.mark.timeout(900)
def test_a_bug_goes_from_a_mention_to_a_pull_request_through_a_kill_on_each_side_of_the_approval(
    team, tmp_path, tmp_path_factory, no_proxies
):
    need_program("git")
    with gitea(home := tmp_path_factory.mktemp("gitea")) as (api, url, token):
        origin = Origin(tmp_path, url.replace("//", f"//acme:{token}@"))
        until(lambda: api.get("pulls").is_success)  # Gitea takes it for empty a moment longer
        shop = {"url": url, "groups": [GROUP], "token": token, "forge": "gitea"}
        team.configure(
            repositories={"shop": shop | {"setup": "cp test.sh installed", "check": "./installed"}}
        )
        need_sandbox(config := load(team.folder / "passto.yaml"))
        (finding,) = asyncio.run(check_repository(config, "shop"))
        assert finding.level is Level.OK, finding
        team.answers("brain", Calls(("open_repository", {"name": "shop"})))
        team.answers("builder", FIX, thinking := Gate(), FIXED)

        team.say("@router_bot the shop's total is too low")
        team.wait(thinking.reached.is_set)
        team.stop()
        team.start()
        card = team.posts()[-1]
        assert "✓ 1. ./installed · failed before the change" in card.text

        (hook := next(home.rglob("shop.git")) / "hooks/post-receive.d/zz").write_text(HOLD.format(home))
        hook.chmod(0o755)
        (home / "hold").touch()
        team.press(card, 0, OPERATOR)
        team.wait((home / "pushed").exists)
        team.stop()
        (home / "hold").unlink()
        assert api.get("pulls").json() == []
        team.start()

        assert team.heard() == [*RELAY[:4], "router", *RELAY[4:]]
        done, (pull,) = team.posts()[-2], api.get("pulls", params={"state": "all"}).json()
        assert (pull["state"], pull["title"]) == ("open", "Count the first item")
        assert field(done, "Links/Artifacts") == pull["html_url"]
        assert "sum(prices)" in origin.file(branch := pull["head"]["ref"], "cart.py")

        team.answers(
            "builder",
            Calls(("write_file", {"path": "NEWS", "content": "Fixed.\n"})),
            {"deliverable": "# Tell"},
        )
        team.say("add a line of news", reply_to=done)
        assert pull["html_url"] in approved(team).text
        assert origin.subjects(branch) == ["Tell", "Count the first item", "Write cart.py"]
        assert len(api.get("pulls", params={"state": "all"}).json()) == 1
