from tests.console.test_pages import part, texts
from tests.repositories.conftest import github, no_proxies, origin, shop  # noqa: F401
from tests.repositories.origin import FIX, FIXED, REQUEST, approved


def test_a_task_shows_its_diff_its_approval_and_its_pull_request(team, github, get):  # noqa: F811
    team.answers("builder", FIX, FIXED)
    team.say(REQUEST)
    team.posts()
    waiting = get("/tasks/T1")
    assert texts(waiting, "//*[@id='approvals']//li") == ["repository.publish Waiting"]
    assert texts(waiting, "//*[@id='files']//a") == ["cart.py", "T1.diff"]

    approved(team)
    page = get("/tasks/T1")
    assert part(page, "approvals").endswith("Approved")
    assert texts(page, "//*[@id='files']//a") == ["T1.diff"]
    assert "+    return sum(prices)" in get("/tasks/T1/file?path=T1.diff").text
    timeline = part(page, "timeline")
    assert all(
        f"ran {call}" in timeline for call in ("open_repository", "repository.propose", "repository.publish")
    )
    assert github.pulls[0]["html_url"] in timeline
