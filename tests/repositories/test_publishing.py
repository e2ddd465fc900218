"""From a request to a pull request, with real git."""

import shutil
from io import BytesIO

import pytest
from PIL import Image

from passto.rehearsal.models_api import Calls
from passto.rehearsal.telegram import File
from protocol.repositories import Visit
from protocol.units import DAY, HOUR
from tests.command.test_ask import ask  # noqa: F401
from tests.relay.talk import ALONE, answer_to, field
from tests.repositories.origin import CART, FIX, FIXED, REQUEST, approved
from tests.team import GROUP, MEMBER, OPERATOR, OTHER_GROUP, RELAY, Gate

WAITING = [*RELAY[:4], "router"]
NOTE = Calls(("write_file", {"path": "NEWS", "content": "Totals are right.\n"}))


def card_for(team, *answers, request=REQUEST, **more):
    team.answers("builder", *answers)
    team.say(request, **more)
    card = team.posts()[-1]
    assert card.buttons, card.text
    return card


def test_a_fix_is_published_on_an_operators_yes_and_a_reply_adds_a_commit(team, origin, github):
    workflow = Calls(("write_file", {"path": ".github/workflows/test.yml", "content": "on: push\n"}))
    card = card_for(team, FIX, workflow, FIXED, file=File("error.log", b"the total was 0"))
    assert team.heard() == WAITING
    assert "Prices are whole cents." in team.calls("builder")[0].prompt
    assert "--repo" not in team.calls("brain")[0].prompt
    assert "asks to open a pull request in shop.\nCount the first item\npassto/t1-" in card.text
    assert "once pushed: .github/workflows/test.yml\nFiles changed: 2 (+2 −1)" in card.text
    assert b"-    return sum(prices[1:])\n+    return sum(prices)\n" in card.file.content
    assert team.press(card, 0, MEMBER) == "Only an operator may decide this."
    assert origin.branches() == []

    github.next_opening = "lost"
    done = approved(team)
    ((branch,), (pull,)) = origin.branches(), github.pulls
    assert (pull["head"], pull["base"], pull["body"]) == (branch, "main", "The total left it out.")
    assert field(done, "Links/Artifacts") == pull["html_url"]
    assert (field(done, "Status"), done.file) == ("done", None)
    assert "error.log" not in origin.git("ls-tree", "-r", origin.tip(branch))

    origin.commit({"README": "By a reviewer.\n"}, branch)
    shutil.rmtree(team.folder / "data/repositories")  # as on another machine
    card = card_for(team, NOTE, {"deliverable": "# Tell of it"}, request="add a line of news", reply_to=done)
    assert f"began at {origin.tip('main')[:10]} of main" in team.calls("builder")[-1].prompt
    assert "asks to add a commit" in card.text
    assert "Files changed: 1" in card.text
    assert pull["html_url"] in approved(team).text
    assert origin.subjects(branch) == ["Tell of it", "Write README", "Count the first item", "Write cart.py"]
    assert (len(github.pulls), origin.subjects("main")) == (1, ["Write cart.py"])
    assert "remote-http" in github.command_lines
    assert not any(secret in github.command_lines for secret in (github.token, github.login))
    files = (path for path in (team.folder / "data").rglob("*") if path.is_file())
    assert not any(github.token.encode() in path.read_bytes() for path in files)


def test_brain_opens_a_repository_from_plain_words_and_only_reads_it(team, shop):
    team.answers(
        "brain",
        Calls(("open_repository", {"name": "till"}), ("open_repository", {"name": "shop"})),
        Calls(("search_files", {"text": "def total"}), ("write_file", {"path": "cart.py", "content": ""})),
        {"evidence": ["cart.py skips the first price."]},
    )
    card = card_for(team, FIX, FIXED, request="@router_bot 商店的总价太低了，请修复")
    wrong, opened, found, written = team.calls("brain")[-1].results
    assert wrong == "Give the name of one of these: shop."
    assert "Prices are whole cents." in opened
    assert found.startswith("cart.py:1 ")
    assert "You only read the repository" in written
    assert "请求推送到 shop" in card.text
    team.press(card, 0, OPERATOR)
    assert "已推送分支：passto/t1-" in team.posts()[-2].text


def test_only_the_groups_that_it_lists_reach_it(team, shop, origin):
    assert "No repository is open to this group" in answer_to(team, REQUEST, OTHER_GROUP)
    assert "--repo takes one of these: shop." in answer_to(team, "@router_bot --repo till fix it")
    team.answers("brain", Calls(("open_repository", {"name": "shop"})), ALONE)
    team.say("@router_bot what does `gh --repo shop` show?", OTHER_GROUP)
    team.posts()
    assert team.calls("brain")[-1].results == ["Not run: you have no such tool."]

    card_for(team, FIX, FIXED)
    shop(groups=[OTHER_GROUP])
    assert "this group may not use that repository" in approved(team).text
    assert origin.branches() == []


def test_a_team_with_no_repositories_keeps_the_flag_in_its_request(team):
    team.say(REQUEST)
    team.posts()
    assert "--repo shop the total" in team.calls("brain")[0].prompt
    assert "open_repository" not in team.calls("brain")[0].tools


def test_a_rejections_reason_goes_back_to_builder_in_single_voice_too(team, shop, origin):
    team.configure(groups={GROUP: {"voice": "single"}})
    first = card_for(team, FIX, FIXED)
    second = card_for(team, NOTE, FIXED, request="say so in NEWS", reply_to=first, user=OPERATOR)
    assert "Not published: Member 41 rejected the diff. The work is kept." in team.posts()[-2].text
    assert "diff: rejected" in (prompt := team.calls("builder")[2].prompt)
    assert "<request>\nsay so in NEWS" in prompt
    assert "Files changed: 2" in second.text
    assert origin.branches() == []
    team.press(second, 0, OPERATOR)
    assert "Pushed the branch: passto/t1-" in team.posts()[-1].text


def test_a_base_that_has_moved_is_named_and_a_conflict_is_resolved_on_a_retry(team, shop, origin):
    def meanwhile(files):
        return lambda _: origin.commit(files) or FIXED

    team.answers("builder", FIX, meanwhile({"cart.py": CART.replace("1:", "2:")}))
    team.say(REQUEST)
    done = team.posts()[-2]
    assert "conflicts with the change" in done.text
    assert field(done, "Status") == "incomplete"
    assert "1. cart.py" in answer_to(team, "/files T1")

    team.say("/retry T1")
    assert "conflicts with the change" in team.posts()[-2].text  # its markers were left
    assert "with conflicts in: cart.py" in team.calls("builder")[-1].prompt

    resolve = Calls(("write_file", {"path": "cart.py", "content": CART.replace("[1:]", "")}))
    card = card_for(team, resolve, meanwhile({"README": "Shop\n"}), request="/retry T1")
    assert "main has moved on (new commits: 1). The change merges cleanly" in card.text
    assert b"-    return sum(prices[2:])" in card.file.content
    origin.commit({"cart.py": CART})
    assert "(new commits: 2), and conflicts with this branch in cart.py" in approved(team).text


def test_a_refused_token_and_a_forge_that_is_down_keep_the_work(team, origin, github):
    card_for(team, FIX, FIXED)
    token, github.token = github.token, "revoked"
    done = approved(team)
    assert "Not published: the repository refused the token" in done.text
    assert (field(done, "Status"), origin.branches()) == ("incomplete", [])

    github.token, github.next_opening = token, "down"
    card_for(team, FIXED, request="/retry T1")
    assert "the forge’s API failed (502)" in approved(team).text

    assert b"+    return sum(prices)" in card_for(team, FIXED, request="/retry T1").file.content
    assert github.pulls == []
    assert approved(team).text.count(github.pulls[0]["html_url"])
    assert origin.subjects(*origin.branches()) == ["Count the first item", "Write cart.py"]


@pytest.mark.parametrize(("merged_at", "files"), [(None, 2), ("2027-01-04T15:00:00Z", 1)])
def test_a_reply_after_its_pull_request_has_ended_opens_another(team, origin, github, merged_at, files):
    card_for(team, FIX, FIXED)
    done = approved(team)
    github.pulls[0] |= {"state": "closed", "merged_at": merged_at}
    assert f"Files changed: {files}" in card_for(team, NOTE, FIXED, request="add news", reply_to=done).text
    assert approved(team).text.count(github.pulls[1]["html_url"])
    assert len(origin.branches()) == 2


def test_a_push_by_someone_else_is_never_overwritten(team, shop, origin):
    card_for(team, FIX, FIXED)
    done, (branch,) = approved(team), origin.branches()
    card_for(team, NOTE, FIXED, request="add news", reply_to=done)
    origin.commit({"README": "By a reviewer.\n"}, branch)
    assert "PassTo never forces" in approved(team).text
    assert origin.subjects(branch)[0] == "Write README"


def test_an_empty_diff_asks_nobody(team, shop):
    team.answers("builder", FIX, Calls(("write_file", {"path": "cart.py", "content": CART})))
    team.say(REQUEST)
    assert team.heard() == RELAY
    assert "Nothing to publish: no file of the repository was changed." in team.posts()[-2].text


def test_a_diff_that_forget_has_changed_can_no_longer_be_approved(team, shop, origin):
    card = card_for(team, Calls(("write_file", {"path": "NEWS", "content": "For Annabel Lee\n"})), FIXED)
    team.say("/forget Annabel Lee", user=OPERATOR)
    team.press(team.posts()[-1], 0, OPERATOR)
    team.posts()
    assert not card.buttons
    assert any("T1 · This task cannot go on" in post.text for post in team.posts())
    assert origin.branches() == []


def test_a_kill_once_the_pull_request_is_open_opens_no_second_one(team, origin, github):
    github.answering = Gate()
    team.press(card_for(team, FIX, FIXED), 0, OPERATOR)
    team.wait(github.answering.reached.is_set)
    team.stop("builder")
    github.answering.open()
    github.pulls[0]["state"] = "closed"  # so that the forge itself would take another
    team.start()
    (pull,) = github.pulls
    assert field(team.posts()[-2], "Links/Artifacts") == pull["html_url"]
    assert (len(github.pulls), origin.subjects(pull["head"])) == (
        1,
        ["Count the first item", "Write cart.py"],
    )


def test_with_no_yes_nothing_is_pushed_and_the_work_is_kept(team, shop, origin):
    card_for(team, FIX, FIXED)
    assert "1. T1.diff" in (listing := answer_to(team, "/files T1"))
    assert "2. cart.py" in listing
    team.skip(2 * DAY)
    assert "Not published: the diff was not approved in time. The work is kept." in team.posts()[-2].text

    team.press(card_for(team, FIXED, request="/retry T1"), 1, OPERATOR)
    assert "Not published: Member 41 rejected the diff." in team.posts()[-2].text

    card_for(team, FIXED, request="/retry T1")
    team.say("/cancel T1")
    assert "Not published: the task was cancelled." in team.posts()[-2].text
    assert origin.branches() == []
    team.say("/files T1 T1.diff")
    assert b"+    return sum(prices)\n" in team.posts()[-1].file.content


def test_a_script_and_a_schedule_name_a_repository_too(team, shop, ask):  # noqa: F811
    team.start()
    team.answers("brain", ALONE, ALONE)
    assert "--repo takes one of these: shop." in ask("the build failed --repo till").output
    assert "--repo takes one of these: shop." in answer_to(team, "/schedule --in 2h --repo till tidy up")
    assert ask("the build failed --repo shop").exit_code == 0
    team.say("/schedule --in 2h --repo shop tidy up")
    team.posts()
    team.skip(2 * HOUR)
    team.wait(lambda: len(team.calls("brain")) == 2)
    for call in team.calls("brain"):
        assert "The workspace is the repository shop" in call.prompt
        assert "--repo" not in call.prompt


def test_a_picture_is_shown_and_a_submodule_and_an_lfs_file_stay_as_they_are(team, shop, origin):
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 9\n"
    Image.new("RGB", (40, 40), "red").save(logo := BytesIO(), "PNG")
    origin.commit({"logo.png": logo.getvalue(), "film.mp4": pointer, ".gitattributes": "*.mp4 filter=lfs\n"})
    origin.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},vendor")
    origin.git("commit", "-qm", "Add a submodule")
    origin.git("push", "-q", origin.url, "HEAD:main")
    looks = Calls(
        *(("read_file", {"path": path}) for path in ("logo.png", "film.mp4", "vendor/a.c")),
        ("write_file", {"path": "vendor/a.c", "content": ""}),
    )
    card_for(team, looks, FIX, FIXED)
    picture, film, read, written, _ = team.calls("builder")[-1].results
    assert "logo.png follows as a picture" in picture
    assert "image/" in str(team.calls("builder")[-1].messages)
    assert film.strip() == pointer.strip()
    assert all("in a submodule" in result for result in (read, written))
    approved(team)
    assert (
        origin.git("diff", "--name-only", origin.tip("main"), origin.tip(*origin.branches())) == "cart.py\n"
    )


def test_a_later_task_gets_the_diff_of_an_earlier_one_and_none_of_its_changes(team, shop):
    team.press(card_for(team, FIX, FIXED), 1, OPERATOR)
    team.posts()
    look = Calls(("read_file", {"path": "T1.diff"}))
    card = card_for(team, look, NOTE, FIXED, request="@router_bot --repo shop tell of T1 in the news")
    assert "+    return sum(prices)" in team.calls("builder")[-1].results[0]
    assert "Files changed: 1 (+1 −0)\n• NEWS" in card.text


def test_the_card_of_a_large_change_still_has_the_warning_and_the_whole_diff(team, shop):
    paths = [f"{'a_long_folder/' * 10}{n}.py" for n in range(47)] + [".gitea/workflows/ship.yml"]
    writes = [("write_file", {"path": path, "content": "<b>x</b>\n"}) for path in paths]
    checks = [{"what": f"{n} holds " * 30} for n in range(8)]
    checked = [{"number": n + 1, "says": "met", "where": "here " * 50} for n in range(8)]
    team.answers("brain", {"checks": checks})
    turns = (Calls(*writes[n : n + 12]) for n in range(0, len(writes), 12))
    card = card_for(team, *turns, {"deliverable": "# " + "Long " * 50, "checked": checked})
    assert all(words in card.text for words in ("CI files changed (1)", "Files changed: 48", "8 of 8 met"))
    assert card.file.content.count(b"+<b>x</b>") == len(paths)


def test_a_yes_after_the_deadline_publishes_onto_the_branch_that_the_config_names(team, origin, github, shop):
    origin.git("push", "-q", origin.url, "HEAD:refs/heads/release/2")
    origin.commit({"README": "Only on main.\n"})
    shop(branch="release/2")
    card_for(team, FIX, FIXED)
    team.skip(3 * HOUR)
    assert field(approved(team), "Status") == "done"
    (pull,) = github.pulls
    assert pull["base"] == "release/2"
    assert origin.subjects(pull["head"]) == ["Count the first item", "Write cart.py"]


def test_commits_that_the_base_branch_has_dropped_do_not_come_back(team, shop, origin):
    def drop(_):
        origin.git("push", "-qf", origin.url, "HEAD~:main")
        return FIXED

    origin.commit({"leaked.env": "oops\n"})
    team.answers("builder", FIX, drop)
    team.say(REQUEST)
    assert "Not published: someone has changed the branch" in team.posts()[-2].text
    card_for(team, FIXED, request="/retry T1")
    approved(team)
    assert origin.subjects(*origin.branches()) == ["Count the first item", "Write cart.py"]


def test_files_that_forget_has_changed_behind_the_card_are_not_published(team, shop, origin):
    in_halves = Calls(  # so that only the file has the name, and no entry of the journal
        ("write_file", {"path": "NEWS", "content": "For Annabel X\n"}),
        ("edit_file", {"path": "NEWS", "old": "X", "new": "Lee"}),
    )
    card = card_for(team, in_halves, FIXED)
    team.say("/forget Annabel Lee", user=OPERATOR)
    team.press(team.posts()[-1], 0, OPERATOR)
    team.posts()
    team.press(card, 0, OPERATOR)
    assert "no longer those that were approved" in team.posts()[-2].text
    assert origin.branches() == []


def test_a_diff_of_more_than_10_mb_is_refused_and_the_work_is_kept(team, shop, origin):
    origin.commit({"prices.txt": ("价" * 1000 + "\n") * 3400})  # far fewer characters than bytes
    team.answers("builder", FIX, Calls(("write_file", {"path": "prices.txt", "content": ""})), FIXED)
    team.say(REQUEST)
    assert team.heard() == RELAY
    done = team.posts()[-2]
    assert "Not published: the diff has more than 10 MB" in done.text
    assert (field(done, "Status"), origin.branches()) == ("incomplete", [])
    assert "cart.py" in answer_to(team, "/files T1")


def test_the_ack_says_in_words_what_code_does_in_the_repository(team, shop):
    card_for(team, FIX, FIXED)
    ack = team.posts()[3]
    team.wait(lambda: ack.text.endswith("\nNow: putting the diff to an operator"))
    assert not any(name in version for version in ack.versions for name in ("repository.", "_repository"))


def test_a_model_cannot_make_the_calls_that_are_codes(team, shop, origin):
    words = {"title": "Mine", "description": ""}
    card_for(team, FIX, Calls(*((visit, words) for visit in Visit)), FIXED)
    assert team.calls("builder")[-1].results[1:] == ["Not run: you have no such tool."] * len(Visit)
    assert origin.branches() == []
