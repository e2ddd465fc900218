import pytest

from passto.rehearsal.models_api import Calls, Error
from passto.rehearsal.speech_api import recording_of
from passto.rehearsal.telegram import File
from store.orders import LEASE, Orders
from store.spending import Spending
from tests.team import BASIC_GROUP, GROUP, OPERATOR, STRANGER, Gate
from tests.work.conftest import orders  # noqa: F401
from tests.work.test_money import spent

KEY = "key-of-the-speech-endpoint"
ALONE = {"ready_for_build": False}
MISHEARD = "Those words were transcribed from speech"
FORWARD = {"forward_origin": {"type": "hidden_user", "date": 1, "sender_user_name": "Supplier"}}


def note(words, seconds=30, kind="voice", name=""):
    return File(name, recording_of(words, seconds), kind, seconds)


def said(team, chat=GROUP):
    return [post.text for post in team.posts(chat)]


def heard(team, chat=GROUP):
    return [post for post in team.posts(chat) if "Heard:" in post.text]


def asked(team, n=-1):
    team.posts()
    return team.calls("brain")[n].prompt


@pytest.fixture(autouse=True)
def listening(team, endpoint):
    team.configure(speech={"base_url": endpoint.url, "api_key": KEY, "price": 0.6})
    team.answers("brain", ALONE)


def test_in_private_each_kind_of_recording_is_a_request_and_its_minutes_are_charged(team, endpoint):
    team.answers("brain", *[ALONE] * 3)
    files = [
        note("plan the launch"),
        note("plan the party", kind="video_note"),
        note("plan the trip", kind="audio", name="memo.opus"),
        note("plan the move", kind="document", name="memo.wav"),
    ]
    for file in files:
        team.say("", OPERATOR, OPERATOR, file=file)
    assert sorted(post.text for post in heard(team, OPERATOR)) == [
        f"[Router] T{n} · Heard:\nplan the {what}"
        for n, what in enumerate(("launch", "party", "trip", "move"), 1)
    ]
    assert any("<request>\nplan the launch\n</request>" in call.prompt for call in team.calls("brain"))
    assert [upload.name[-3:] for upload in endpoint.uploads] == ["ogg", "mp4", "ogg", "wav"]
    assert (endpoint.uploads[0].fields, endpoint.uploads[0].authorization) == (
        {"model": "gpt-transcribe"},
        f"Bearer {KEY}",
    )
    team.say("/usage", OPERATOR, OPERATOR)
    assert "Router: $1.20" in said(team, OPERATOR)[-1]


@pytest.mark.parametrize("chat", [GROUP, BASIC_GROUP])
def test_a_spoken_reply_to_a_card_answers_it_once(team, endpoint, chat):
    team.say("@router_bot plan it", chat)
    team.answers("brain", ALONE)
    team.say("", chat, file=note("make it Tuesday"), reply_to=team.posts(chat)[1])
    assert [post.text for post in heard(team, chat)] == ["[Router] T1 · Heard:\nmake it Tuesday"]
    assert "<request>\nmake it Tuesday\n</request>" in asked(team)
    assert (len(endpoint.uploads), len(team.calls("brain"))) == (1, 2)


def test_talk_is_not_transcribed_until_a_mention_replies_to_it(team, endpoint):
    team.configure(groups={GROUP: {"allow_from": [41, 42], "voice": "single"}})
    talk = team.say("", file=note("帮我写一份发布计划"))
    team.say("listen to this", reply_to=talk)
    team.say("@router_bot", user=STRANGER, reply_to=talk)
    team.say("", STRANGER, STRANGER, file=note("let me in"))
    team.say("@router_bot something else")
    team.say("/status", reply_to=talk)
    assert (len(said(team)), endpoint.uploads) == (2, [])

    team.answers("brain", ALONE, ALONE)
    team.say("@router_bot", reply_to=talk)
    assert "[Router] T2 · 听到的内容：\n帮我写一份发布计划" in said(team)
    assert "<request>\n帮我写一份发布计划\n</request>" in asked(team)
    assert team.store.tasks.get("T2").language == "zh"

    team.say("@router_bot translate this", reply_to=talk)
    assert "<request>\ntranslate this\n</request>" in asked(team)
    assert "帮我写一份发布计划" in asked(team)


def test_speech_holds_no_command_and_a_reply_to_what_was_heard_corrects_it(team):
    team.say("@router_bot", file=note(f"/cancel T1 @builder --budget 99 {KEY}"))
    (line,) = heard(team)
    assert "<request>\n/cancel T1 @builder --budget 99" in asked(team)
    assert KEY not in line.text + asked(team)
    team.say("I said the launch", reply_to=line)
    assert "<request>\nI said the launch\n</request>" in asked(team)
    assert team.store.tasks.get("T2") is None


def test_a_model_is_told_which_words_may_be_misheard(team):
    team.answers("brain", gate := Gate(ALONE), ALONE, ALONE)
    team.say("@router_bot", file=note("plan the lunch"))
    assert f"plan the lunch\n</request>\n{MISHEARD}" in asked(team)
    team.say("I said the launch", reply_to=(line := heard(team)[0]))
    team.wait(gate.reached.is_set)
    assert MISHEARD not in team.calls("brain")[-1].prompt
    team.say("", file=note("on Tuesday"), reply_to=line)
    team.wait(lambda: sum("Heard:" in post.text for post in team.telegram.posts(GROUP)) == 2)
    gate.open()
    team.posts()
    assert f"on Tuesday\n</reply>\n{MISHEARD}" in team.calls("brain")[-1].request["messages"][-1]["content"]

    before = len(team.model.calls)
    team.say("/council", file=note("raise the prices?"))
    team.wait(lambda: len(team.model.calls) > before)
    assert f"raise the prices?\n</request>\n{MISHEARD}" in team.model.calls[before].prompt


def test_a_forwarded_recording_is_material(team):
    team.say("", OPERATOR, OPERATOR, file=note("the price is now 40"), **FORWARD)
    assert (len(heard(team, OPERATOR)), team.model.calls) == (1, [])
    team.say("answer them", OPERATOR, OPERATOR)
    assert "<request>\nanswer them\n</request>" in asked(team)
    assert "the price is now 40" in asked(team)


def test_a_long_transcript_is_shown_whole_in_a_file(team):
    words = "one word after another " * 300
    team.say("@router_bot", file=note(words))
    assert heard(team)[0].file.content == words.strip().encode()


def test_a_spoken_yes_approves_no_act(team, orders):  # noqa: F811
    team.configure(groups={GROUP: {"gate": "direct"}})
    team.answers("builder", Calls(("shop_place_order", {"item": "tea", "quantity": 1}), text="why"))
    team.say("@router_bot @builder buy tea")
    card = next(post for post in team.posts() if post.buttons)
    team.say("", user=OPERATOR, file=note("Approve."), reply_to=card)
    assert any("To approve, press the button" in text for text in said(team))
    assert (orders(), team.store.tasks.get("T1").awaits_approval) == ([], True)


def test_forget_takes_no_spoken_confirmation_and_reaches_spoken_words(team):
    team.say("@router_bot", file=note("call Acme Holdings"))
    team.posts()
    team.say("/forget Acme Holdings", user=OPERATOR)
    card = next(post for post in team.posts() if post.buttons)
    team.say("", user=OPERATOR, file=note("Confirm."), reply_to=card)
    assert any("with a button on the card" in text for text in said(team))
    assert "Acme" in team.store.tasks.get("T1").excerpt
    team.press(card, 0, OPERATOR)
    team.wait(lambda: "Acme" not in str(team.store.tasks.journal("T1")))


def test_each_recording_that_gives_no_words_gets_one_line_and_starts_no_task(team, endpoint):
    def told(file):
        before = len(team.posts())
        team.say("@router_bot", file=file)
        (line,) = said(team)[before:]
        return line

    team.start()
    assert "longer than 5:00" in told(note("a lecture", 301))
    assert endpoint.uploads == []
    assert "I heard no words" in told(note(" … "))
    assert "damaged" in told(File("", b"\x00" * 99, "voice", 3))
    assert "longer than 5:00" in told(File("", recording_of("a lecture", 400), "voice", 3))
    endpoint.errors = [Error(401, f"Incorrect API key {KEY}")]
    assert "refused the key or the account (HTTP 401)" in told(note("plan it"))
    assert spent(team) == pytest.approx(0.3 + 4)

    team.configure(limits={"daily_budget": 4.5})
    assert "budget for today is spent" in told(note("plan it"))
    team.configure(speech=None)
    assert "set speech in the config" in told(note("plan it"))
    assert (len(endpoint.uploads), team.store.tasks.get("T1")) == (4, None)


def test_an_overloaded_endpoint_is_asked_again(team, endpoint):
    endpoint.errors = [Error(429, headers={"retry-after": "0.1"})]
    team.say("@router_bot", file=note("plan it"))
    assert (len(heard(team)), len(endpoint.uploads)) == (1, 2)
    assert spent(team) == pytest.approx(0.3, abs=0.01)


def test_a_members_later_words_wait_for_the_recording_but_a_cancel_does_not(team, endpoint):
    team.answers("brain", gate := Gate())
    team.say("@router_bot first")
    team.posts()
    team.say("@router_bot second")
    team.wait(gate.reached.is_set)
    endpoint.paused.set()
    team.say("@router_bot", file=note("third"))
    team.say("@router_bot fourth")
    team.say("/cancel T2")
    team.wait(lambda: team.store.tasks.get("T2").is_cancelled)
    assert team.store.tasks.get("T3") is None
    endpoint.paused.clear()
    team.posts()
    assert [team.store.tasks.get(task).title for task in ("T3", "T4")] == ["third", "fourth"]


def test_a_recording_outlives_a_kill_and_both_tries_are_charged(team, endpoint, monkeypatch):
    endpoint.paused.set()
    team.say("@router_bot", file=note("plan it"))
    team.wait(lambda: endpoint.uploads)
    with monkeypatch.context() as killed:
        killed.setattr(Spending, "book", lambda *_: None)
        killed.setattr(Orders, "put_back", lambda *_, **__: None)
        team.stop("router")
    endpoint.paused.clear()
    team.skipped += LEASE + 1
    team.start("router")
    assert (len(heard(team)), len(team.calls("brain"))) == (1, 1)
    assert spent(team) == pytest.approx(0.6, abs=0.01)


def test_a_message_waits_for_its_words_no_longer_than_the_timeout(team, endpoint):
    team.configure(speech={"timeout": "30s"})
    endpoint.paused.set()
    team.say("@router_bot", file=note("plan it"))
    team.wait(lambda: endpoint.uploads)
    team.say("@router_bot then this")
    team.skip(31)
    team.wait(lambda: any("into words in time" in post.text for post in team.telegram.posts()))
    assert "<request>\nthen this\n</request>" in asked(team)
    endpoint.paused.clear()
