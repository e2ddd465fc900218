import asyncio
import json
import re
import string

import pytest

from config.runtime.wording import languages
from config.runtime.wording import words_in as card_words
from passto.demo.mail_server import OUTBOX
from passto.demo.script import scenes_in, words_in
from passto.demo.stage_config import GROUP, MAIL
from passto.rehearsal.telegram import File
from protocol.core.steps import Status
from protocol.team import ENGLISH
from tests.needs import need_sandbox

pytestmark = pytest.mark.timeout(600)

# What each scene is there to show, in this order and in either language.
HIGHLIGHTS = {
    "launch": r"\[Brain\] ACK.*\[Brain\] DONE.*\[Builder\] ACK.*\[Builder\] DONE",
    "question": r"\[Brain\] DONE.*“no date”.*\[Builder\] DONE.*\[Brain\] DONE",
    "approval": r"mail_send.*beta-users@example\.com.*(outbox|发件箱)",
    "reminder": r"S\d+ · (Reminder, once|提醒，).*S\d+ · (Reminder for|提醒 )",
    "chart": r"13\.3%.*1\.1%",
    "fix": r"sync\.py \+1 −1.*✓ 1\. python -m pytest -q · (failed before|改动前未通过).*passto/t\d+-",
    "hearing": r"(claims|宣传规范) 2.*2,400.*39\.\d+%",
    "review": r"(VETO|结论：否决).*37\.5%.*(APPROVE|结论：赞成).*37\.5%",
    "explore": r"\[GM\].*CRO\W+(Stay out|暂时别进)",
    "meeting": r"(a technical fix|技术修复).*(APPROVE|结论：赞成).*D\d{4}",
    "dispute": r"(Ruled for Builder|Builder[^\n]*周五不上线).*Brain\W+(Ship|周五上线)",
    "debate": r"\n-(Refunds|退款会).*\n\+.*45 → 92",
    "council": r"(Unsourced|无来源)[^\n]*25%.*(Dissent|异议)[^\n]*(takes a day|只要一天)",
    "trial": r"(Unchecked|未经核实)[^\n]*(Promises Act|软件承诺法).*(repays|退还) 96",
}


def played(stage, first, *, button=0):
    """The posts after a message, once each card has had that button pressed and each question a reply."""

    async def play():
        pressed = set()
        while True:
            await stage.rest()
            posts = [post for post in stage.telegram.posts(GROUP) if post.at > first.at]
            tasks = [
                stage.store.tasks.get(id_)
                for id_ in {id_ for p in posts for id_ in re.findall(r"T\d+", p.text)[:1]}
            ]
            if all(task.status is Status.FINISHED for task in tasks):
                return posts
            assert any(task.status is Status.WAITING for task in tasks), posts[-1].text
            if card := next((post for post in posts if post.buttons and post not in pressed), None):
                pressed.add(card)
                await stage.press(card, button)
            else:
                stage.say("no date", posts[-1])

    return asyncio.run(play())


def said(posts):
    return "\n".join(post.text for post in posts)


@pytest.mark.parametrize("name", scenes_in(ENGLISH))
@pytest.mark.parametrize("language", languages())
def test_each_suggested_message_plays_to_its_end(stage, language, name):
    if name in ("chart", "fix"):
        need_sandbox(stage.config)
    heard = said(played(stage, stage.begin(scenes_in(language)[name])))
    assert re.search(HIGHLIGHTS[name], heard, re.DOTALL), heard
    assert not re.search(r"\$\{|absent|缺席", heard)
    assert words_in(language)("unscripted") not in heard
    assert bool(re.search("[一-鿿]", heard)) is (language == "zh")


@pytest.mark.parametrize("language", languages())
def test_only_one_scene_needs_the_mail_server(language):
    assert [name for name, scene in scenes_in(language).items() if scene.calls(MAIL)] == ["approval"]


def test_the_mail_is_written_only_on_an_approval(stage):
    def sent_after(button):
        outbox = stage.log.with_name(OUTBOX)
        outbox.write_text("")
        heard = said(played(stage, stage.begin(scenes_in(ENGLISH)["approval"]), button=button))
        return [
            json.loads(line)["to"] for line in outbox.read_text().splitlines()
        ], "Nothing was sent" in heard

    assert sent_after(button=1) == ([], True)
    assert sent_after(button=0) == (["beta-users@example.com"], False)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("@router_bot plan a launch", ENGLISH),
        ("/dispute 换一家供应商", "zh"),
        ("/explore a second office", ENGLISH),
        ("/meeting sell mugs", ENGLISH),
        ("/council hire a designer?", ENGLISH),
        ("/trial Acme wants its deposit back from Bolt", ENGLISH),
        ("/debate shorten it\nWe are closed on Sundays.", ENGLISH),
    ],
)
def test_any_other_request_runs_on_placeholders_that_say_so(stage, text, language):
    heard = said(played(stage, stage.say(text)))
    assert words_in(language)("unscripted") in heard
    assert not re.search("absent|缺席", heard)


@pytest.mark.parametrize("language", languages())
def test_the_hearings_teaser_names_the_plans_as_its_buttons_do(language):
    teaser = scenes_in(language)["hearing"].teaser.lower()
    assert all(
        card_words(language)(f"button.{plan}").lower().split()[0] in teaser for plan in ("bold", "cautious")
    )


def test_both_languages_have_the_same_words_and_cues():
    def shape(language):
        fields = {
            key: {field for _, field, _, _ in string.Formatter().parse(phrase) if field}
            for key, phrase in words_in(language).phrases.items()
        }
        cues = [
            (name, cue.by, cue.tool, [*cue.when], [*cue.answer])
            for name, scene in scenes_in(language).items()
            for cue in scene.cues
        ]
        return fields, cues

    assert shape("zh") == shape(ENGLISH)


@pytest.mark.parametrize(
    ("name", "answer"), [("mine.csv", "placeholder"), ("signups.csv", "fits only the sample")]
)
def test_the_chart_scene_does_not_blame_the_sandbox_for_a_members_own_file(stage, name, answer):
    need_sandbox(stage.config)
    text = scenes_in(ENGLISH)["chart"].text(stage.router.username)
    heard = said(played(stage, stage.say(text, file=File(name, b"month,sales\nMay,3\n"))))
    assert answer in heard
    assert "sandbox did not run" not in heard
