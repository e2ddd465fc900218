"""Commands in a repository: the shell, `setup` and `check`."""

import pytest

from passto.rehearsal.models_api import Calls
from tests.relay.talk import field
from tests.repositories.origin import FIX, FIXED, REQUEST, approved, run

pytestmark = pytest.mark.timeout(900)  # any of them may be the first, and wait for the sandbox's Python


def results(team):
    team.posts()
    return team.calls("builder")[-1].results


def test_the_shell_has_the_history_and_keeps_links_modes_and_removals(team, shop, origin):
    legacy = "# 商店的旧代码，请保持原来的编码不变\r\nrate = 1\r\n"
    origin.commit({"old/a.py": "a\n", "lib/b.py": "b\n", "out": "-> /etc", "gbk.py": legacy.encode("gbk")})
    shop(check="true")
    team.answers(
        "builder",
        FIX,
        run("git log --format=%s; git status --short; git blame -s -L1,1 cart.py; git diff | tail -1"),
        run(
            "touch AGENTS.md; chmod +x cart.py; mv old new; rm -r lib; echo > lib; ln -s cart.py c; "
            "mkdir build __pycache__; echo > build/x; git commit -qam mine"
        ),
        Calls(
            ("edit_file", {"path": "test.sh", "old": "total", "new": "sum"}),
            ("edit_file", {"path": "gbk.py", "old": "= 1", "new": "= 2"}),
            ("write_file", {"path": "out/passwd", "content": ""}),
            ("write_file", {"path": ".git/hooks/pre-push", "content": ""}),
            ("read_file", {"path": "out"}),
        ),
        run("./test.sh; git log -1 --format=%s; ls; rm out; mkdir out; echo > out/x"),
        run("git checkout -q cart.py"),
        FIXED,
    )
    team.say(REQUEST)
    _, history, moved, _, _, through_link, hook, link, again, _ = results(team)
    assert history.startswith("Write old/a.py\nWrite cart.py\n M cart.py\n^")
    assert history.endswith("+    return sum(prices)\n[Exit code 0.]")
    assert moved.split("\n")[1:] == [
        "[Saved: c, cart.py, lib, new/a.py]",
        "[Removed: lib/b.py, old/a.py]",
        "[Not saved: build (.gitignore lists it)]",
    ]
    assert "both a file and a folder" in through_link
    assert "git keeps that name" in hook
    assert "out is a link to /etc" in link
    assert again.startswith("Write old/a.py\nAGENTS.md\nc\ncart.py\ngbk.py\nlib\nnew\nout\ntest.sh\n")

    approved(team)
    tip = origin.tip(*origin.branches())
    changes = (row.split() for row in origin.git("diff-tree", "-r", f"{tip}~", tip).splitlines())
    assert {row[5]: row[1] for row in changes} == {
        **dict.fromkeys(("lib/b.py", "old/a.py", "out"), "000000"),
        **dict.fromkeys(("gbk.py", "lib", "new/a.py", "out/x"), "100644"),
        "c": "120000",
        "test.sh": "100755",
    }
    assert origin.git("cat-file", "-s", f"{tip}:gbk.py") == f"{len(legacy.encode('gbk'))}\n"


def test_only_setup_has_the_network_and_it_runs_again_when_the_dependencies_change(
    team, shop, origin, github
):
    port = github.url.rpartition(":")[2]
    reach = f"(: > /dev/tcp/127.0.0.1/{port}) 2>/dev/null && echo online || echo offline"
    shop(setup=f"mkdir deps; {{ {reach}; echo $RANDOM$RANDOM; env; }} > deps/log; echo mine > AGENTS.md")

    def seen():
        look = f"head -2 deps/log; {reach}; cat AGENTS.md; echo > deps/cache; git status --short"
        team.answers("builder", run(f"{look}; cat deps/log /proc/self/environ .git/config | grep -c ghp_; :"))
        team.say(REQUEST)
        return results(team)[0].split("\n")

    first = seen()
    assert first[:1] + first[2:] == ["online", "offline", "Prices are whole cents.", "0", "[Exit code 0.]"]
    origin.commit({"README": "Shop\n"})
    assert seen() == first
    origin.commit({"requirements.txt": "pytest\n"})
    assert seen()[1] != first[1]


def test_a_failed_setup_stops_before_builder_is_paid_for(team, shop):
    shop(setup="echo no such package; exit 3")
    team.say(REQUEST)
    assert "setup failed, which an operator can mend (3: no such package)" in team.posts()[-2].text
    assert not team.calls("builder")
    shop(setup="true")
    team.answers("builder", FIX)
    team.say("/retry T1")
    assert team.posts()[-1].buttons


def test_an_old_failure_is_told_from_a_new_one(team, shop, origin):
    origin.commit({"broken": "tax\n"})
    shop(check='sed "s/^/FAILED test_/" broken; echo "$(wc -l < broken) failed in 0.$RANDOM s"; exit 1')
    team.answers("builder", run("echo cart >> broken"), FIXED, run("git checkout broken"), FIX, FIXED)
    team.say(REQUEST)
    card = team.posts()[-1]
    assert "New since the change: FAILED test_cart" in team.calls("builder")[2].prompt + results(team)[0]
    assert "an old failure: it failed in the same way before the change" in card.text
    assert card.buttons


def test_work_that_breaks_the_check_is_not_put_to_an_operator(team, shop):
    shop(check="test -f AGENTS.md")
    wrong = {"checked": [{"number": 1, "says": "wrong", "where": "Nobody needs it."}]}
    team.answers("builder", run("rm AGENTS.md"), wrong, wrong, wrong)
    team.say(REQUEST)
    done = team.posts()[-2]
    assert "Not published: the checks do not hold." in done.text
    assert "✗ 1. test -f AGENTS.md · passed before the change" in done.text
    assert field(done, "Status") == "incomplete"


def test_a_command_keeps_no_right_to_mount_and_changes_nothing_for_the_next_task(team, shop, origin):
    shop(check="true")
    meddle = "git config core.fsmonitor true; echo mine > AGENTS.md; touch /opt/git/x 2>/dev/null || echo no"
    team.answers("builder", run(f"grep CapEff /proc/self/status; ls /opt/layers; {meddle}"))
    team.say(REQUEST)
    assert results(team)[0].split("\n")[:2] == ["CapEff:\t0000000000000000", "no"]
    team.answers("builder", run("cat AGENTS.md; git config core.fsmonitor"))
    team.say(REQUEST)
    assert results(team) == ["Prices are whole cents.\n[Exit code 1.]"]


def test_with_no_sandbox_the_card_says_that_the_check_was_not_run(team, shop, monkeypatch):
    shop(check="./test.sh")
    monkeypatch.setattr("workers.tools.probe._problem", lambda: "shell is off")
    team.answers("builder", FIX, FIXED)
    team.say(REQUEST)
    card = team.posts()[-1]
    assert "commands were not run: 1" in card.text
    assert card.buttons


def test_the_agents_are_told_what_is_installed_and_what_failed_but_not_the_setups_command(team, shop):
    shop(check="./test.sh")
    team.answers("builder", FIX, FIXED)
    team.say(REQUEST)
    team.posts()
    assert "line numbers:\n<output>\nFAILED test_total\n" in (prompt := team.calls("builder")[0].prompt)
    assert "dependencies are not installed" in prompt

    shop(setup="LOGIN=hunter2 true")
    team.answers("builder", FIX, FIXED)
    team.say(REQUEST)
    team.posts()
    for agent in ("brain", "builder"):
        assert "call programs as the repository's own check does" in (prompt := team.calls(agent)[-1].prompt)
        assert "hunter2" not in prompt
