import io
import re
from pathlib import Path

import httpx
import pytest
from PIL import Image

from passto.demo.page.server import chat_page
from passto.demo.stage_config import GROUP
from passto.rehearsal.telegram import File

pytestmark = pytest.mark.timeout(600)

HOSTILE = '<img src=x onerror="alert(1)"><script>alert(2)</script>{{ 7*7 }} &amp;'


@pytest.fixture(scope="module")
def link(shared_stage):
    with chat_page(shared_stage) as link:
        yield link


@pytest.fixture
def http():
    with httpx.Client(trust_env=False, timeout=120) as client:
        yield client


@pytest.fixture
def chat(page, link, stage):
    """Opens the page. Gives the messages that come from now on."""
    page.context.set_default_timeout(120_000)
    marker = stage.say("From here on")
    page.goto(link)
    return page.locator(f"#m{stage.telegram.changes.index(marker)} ~ article")


def post(stage, http, **params):
    url = f"{stage.telegram.url}/bot{stage.telegram.bots['brain'].token}/sendMessage"
    http.post(url, json={"chat_id": GROUP, **params}).raise_for_status()


def test_a_relay_by_keyboard_with_a_reply_and_the_console(page, chat):
    page.get_by_role("button", name="Plan a launch").press("Enter")
    chat.get_by_text("nothing, this is finished").wait_for()
    names = chat.locator("h3 span").all_inner_texts()
    assert names == ["You", "Brain", "Brain", "Router", "Builder", "Builder", "Router"]
    assert "Scripted scene" in chat.first.inner_text()

    done = chat.nth(5)
    assert "publish the post" not in done.inner_text()
    done.locator("summary").first.press("Enter")
    assert "publish the post" in done.inner_text()

    done.get_by_role("button", name="Reply").press("Enter")
    page.keyboard.type("make it shorter\n")
    chat.filter(has_text="placeholder, not an answer").first.wait_for()
    assert chat.nth(7).locator(".parent").inner_text().startswith("Builder: [Builder] DONE")
    assert chat.nth(8).locator("h3 span").inner_text() == "Builder"

    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Console").click()
    assert opened.value.locator("nav a").first.inner_text() == "Now"


def test_a_hearing_in_chinese_on_a_phone(page, chat):
    page.set_viewport_size({"width": 375, "height": 700})
    page.get_by_role("link", name="中文").click()
    page.get_by_text("轮到你了").wait_for()  # which the script writes, so it listens by now
    page.get_by_role("button", name="听证").click()
    keys = chat.locator(".keys button")
    keys.first.wait_for()
    assert keys.count() == 4
    assert (
        page.evaluate("[document.body, document.querySelector('main')].map(e => e.scrollWidth)") == [375] * 2
    )

    keys.nth(1).click()
    closing = chat.filter(has_text=re.compile(r"D\d{4}")).filter(has=page.locator(".file")).first
    with page.expect_download() as download:
        closing.locator(".file").click()
    assert "限量出售 300 份五年期会员" in closing.inner_text()
    assert "宣传规范 2" in Path(download.value.path()).read_text("utf-8")
    keys.first.wait_for(state="detached")

    with page.context.expect_page() as opened:
        page.get_by_role("link", name="控制台").click()
    opened.value.get_by_role("link", name="任务", exact=True).click()
    assert opened.value.locator(".facts bdi").first.inner_text() == "访客"


def test_a_diff_is_shown_unfolded(chat, stage, http):
    text = "@@ -1,3 +1,3 @@\n Refunds\n-soon\n+<i>now</i>"
    post(
        stage, http, text=text, entities=[{"type": "expandable_blockquote", "offset": 0, "length": len(text)}]
    )
    assert chat.locator(".line.good").inner_text().strip() == "+<i>now</i>"


def test_hostile_text_stays_text(page, chat, stage, http):
    dialogs = []
    page.on("dialog", lambda dialog: (dialogs.append(dialog.message), dialog.dismiss()))
    upload = {"name": '销售 "Q4" %22 <img src=x>.png', "mimeType": "image/png", "buffer": HOSTILE.encode()}
    page.get_by_label("Attach a file").set_input_files(upload)
    page.get_by_label("Message", exact=True).fill(HOSTILE)
    page.get_by_role("button", name="Send", exact=True).click()
    page.get_by_text("That started nothing").wait_for()

    spans = [
        {"type": "text_link", "offset": 0, "length": 9, "url": "tg://resolve?domain=other_scheme"},
        {"type": "bold", "offset": 5, "length": 9},
        {"type": "text_link", "offset": 20, "length": 5, "url": 'https://example.org/"onclick="alert(4)'},
    ]
    keyboard = {"inline_keyboard": [[{"text": HOSTILE, "callback_data": "x"}]]}
    post(stage, http, text=HOSTILE, entities=spans, reply_markup=keyboard)
    assert chat.locator(".keys button").inner_text() == HOSTILE
    assert chat.locator(".text").all_inner_texts() == [HOSTILE, HOSTILE]
    assert chat.locator(".file bdi").inner_text() == upload["name"]
    assert chat.locator(".text a").get_attribute("href") == spans[2]["url"]
    assert (chat.locator("img, script, [onclick], [onerror]").count(), dialogs) == (0, [])
    chat.last.get_by_role("button", name="Reply").click()
    assert page.locator("#replying span").inner_text() == f"Brain: {HOSTILE}"


def test_a_picture_is_shown_and_any_other_file_is_a_download(page, chat, stage, link, http):
    Image.new("RGB", (30, 20)).save(picture := io.BytesIO(), "PNG")
    stage.say("", file=File("dot.png", picture.getvalue()))
    assert (
        chat.locator("img").evaluate("async picture => (await picture.decode(), picture.naturalWidth)") == 30
    )

    drawing = stage.say("", file=File('a"\r\n.svg', b"<svg onload='alert(1)'/>"))
    name = "a%22%0D%0A.svg"
    for kind in ("files", "pictures"):
        headers = http.get(f"{link}{kind}/{stage.telegram.changes.index(drawing)}").headers
        assert headers["Content-Type"] == "application/octet-stream"
        assert headers["Content-Disposition"] == f"attachment; filename=\"{name}\"; filename*=UTF-8''{name}"


def test_the_page_is_closed_to_other_pages(stage, link, http):
    origin, secret = link.rstrip("/").rsplit("/", 1)
    before = sum(message.text == "let me in" for message in stage.telegram.changes)

    def say(url=link, **headers):
        return http.post(f"{url}say", data={"text": "let me in"}, headers=headers).status_code

    rebound = f"evil.example:{origin.rpartition(':')[2]}"
    refused = [
        say(),
        say(Origin="null"),
        say(Origin="http://127.0.0.1:1"),
        say(Host=rebound, Origin=f"http://{rebound}"),
        say(f"{origin}/{secret[::-1]}/", Origin=origin),
        http.get(link, headers={"Host": rebound}).status_code,
        *(http.get(f"{origin}/{path}").status_code for path in ("", "news/0", "é/", "console")),
    ]
    assert set(refused) == {403}
    assert say(Origin=origin) == 201
    assert sum(message.text == "let me in" for message in stage.telegram.changes) == before + 1
    assert "default-src 'none'" in http.get(link).headers["Content-Security-Policy"]


@pytest.mark.parametrize("path", ["files/0", "files/999999", "files/-1", "static/..%2Froutes.py", "news/²"])
def test_an_address_that_leads_nowhere_is_not_found(link, http, path):
    assert http.get(link + path).status_code == 404


def test_a_command_is_answered_in_the_pages_language(page, chat):
    for link, answer in ("中文", "今日"), ("English", "Today"):
        page.get_by_role("link", name=link).click()
        page.locator("#status.ready").wait_for()
        page.locator("textarea").fill("/usage")
        page.keyboard.press("Enter")
        chat.get_by_text(answer).wait_for()


def test_a_double_click_starts_one_scene_and_an_answer_is_guided_to_its_question(page, chat):
    page.set_viewport_size({"width": 320, "height": 568})
    page.locator("#status.ready").wait_for()
    page.get_by_role("button", name="Answer a question").dblclick()
    question = chat.filter(has_text="could that still slip").first
    question.wait_for()
    page.locator("#status.ready").wait_for()
    page.locator("textarea").fill("no date")
    page.locator("textarea").press("Enter")
    advice = page.get_by_text("Send it as a reply")
    advice.wait_for()
    box = advice.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] - 15)  # a scene lies under it
    assert page.locator("#notice").inner_text() == ""

    question.get_by_role("button", name="Reply").click()
    page.keyboard.type("no date")
    page.reload()
    page.locator("#status.ready").wait_for()
    assert page.locator("textarea").input_value() == "no date"
    page.locator("textarea").press("Enter")
    chat.get_by_text("You said “no date”").first.wait_for()
    assert chat.and_(page.locator(".own")).count() == 3
    page.reload()
    page.locator("#status.ready").wait_for()
    assert (page.locator("textarea").input_value(), page.locator("#replying").is_hidden()) == ("", True)
