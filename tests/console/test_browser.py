from playwright.sync_api import expect

from passto.rehearsal.models_api import Calls
from tests.meetings.test_conversations import Seats
from tests.team import GROUP, Gate

HOSTILE = "\"'><img src=x onerror=alert(1)><script>alert(1)</script>{{7*7}}"

expect.set_options(timeout=30_000)


def test_an_operator_signs_in_watches_a_task_live_and_finds_it_by_keyboard(team, site, link, page):
    url = link()
    assert page.goto(site).status == 401
    expect(page.locator("main")).to_have_css("display", "grid")  # styled, with no file to be had
    page.goto(url)
    expect(page.locator("#work")).to_contain_text("Nothing is running")
    assert page.evaluate("document.cookie") == ""

    team.answers("brain", Gate(), Gate())
    team.say("@router_bot plan the launch")
    page.get_by_role("link", name="plan the launch").focus()
    team.say("@router_bot order the cups")
    expect(page.locator("#work")).to_contain_text("order the cups")
    page.keyboard.press("Enter")
    expect(page.locator("#timeline")).to_contain_text("Brain is at work")

    page.get_by_role("link", name="Tasks").press("Enter")
    page.get_by_role("searchbox").fill("cups")
    page.keyboard.press("Enter")
    expect(page.locator(".id")).to_have_text(["T2"])
    page.get_by_role("link", name="中文").press("Enter")
    page.get_by_role("link", name="当前").press("Enter")
    expect(page.locator("#live")).to_have_text("实时更新")

    team.store.sessions.end_all()
    expect(page.locator("h1")).to_have_text("登录 PassTo")


def test_hostile_text_stays_text_and_each_page_fits_a_phone(team, site, link, page):
    team.answers("brain", Calls(("write_file", {"path": '"><b>.html', "content": HOSTILE}), text=HOSTILE))
    team.answers("brain", {"conclusions": [HOSTILE, "w" * 300], "question": HOSTILE})
    team.telegram.names[GROUP] = HOSTILE
    Seats(team).script["ruling"] = [{"position": HOSTILE}]
    for request in ("@router_bot", "/dispute", "/remind --in 2h"):
        team.say(f"{request} {HOSTILE}")
        team.posts()

    requests, dialogs = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("dialog", lambda dialog: dialogs.append(dialog.message) or dialog.dismiss())
    page.set_viewport_size({"width": 320, "height": 700})
    page.goto(link())
    tasks = (f"/tasks?q={HOSTILE[:40]}", "/tasks/T1", "/tasks/T2")
    for path in (
        "/",
        *tasks,
        "/decisions",
        f"/groups/{GROUP}/D0001",
        "/schedules",
        "/spend",
        "/policy",
        "/tasks/T2?lang=zh",
    ):
        assert page.goto(site + path).status == 200
        assert HOSTILE[:40] in page.inner_text("main"), path
        assert page.locator("main :is(img, script, b), [style], [onerror]").count() == 0, path
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, path

    page.goto(f"{site}/tasks/T1")
    with page.expect_download() as download:
        page.locator("#files a").last.click()
    assert download.value.path().read_text() == HOSTILE
    assert dialogs == []
    assert all(url.startswith(site) for url in requests)


def test_now_keeps_its_language_and_leaves_that_of_other_tabs_alone(team, site, link, page):
    page.goto(link())
    page.get_by_role("link", name="中文").click()
    other = page.context.new_page()
    other.goto(f"{site}/tasks?lang=en")
    team.answers("brain", {"question": "Which?"})
    team.say("@router_bot plan the launch")
    expect(page.locator("#work")).to_contain_text("plan the launch")
    expect(page.locator("#work")).to_contain_text("等人处理")
    other.goto(f"{site}/spend")
    expect(other.locator("h1")).to_have_text("Spend")


def test_on_a_phone_what_waits_is_on_the_first_screen_and_a_tab_keeps_the_timeline_in_view(
    team, site, link, page
):
    team.answers("builder", {"question": "Which?"})
    team.say("@router_bot plan the launch" + " and go on" * 60)
    team.posts()
    page.set_viewport_size({"width": 320, "height": 568})
    page.goto(link())
    expect(page.get_by_role("link", name="plan the launch")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="plan the launch").click()
    page.get_by_role("link", name="Builder", exact=True).click()
    expect(page.locator(".tabs [aria-current]")).to_have_text("Builder")
    expect(page.locator(".tabs")).to_be_in_viewport()
