"""What a member addresses to the team reaches the agent whole and once, or the member is told why not."""

import pytest

from passto.rehearsal.telegram import File
from protocol.chat import Person, Place, Quoted, Said
from tests.engine.conftest import rig  # noqa: F401
from tests.engine.rig import BOTS
from tests.formats.script import scripted
from tests.memory.teaching import stored
from tests.relay.talk import ALONE, ASKS, BRAIN
from tests.team import BASIC_GROUP, GROUP, OPERATOR, STRANGER, kind

FORWARD = {"forward_origin": {"type": "hidden_user", "date": 1, "sender_user_name": "Supplier Ana"}}
VOICE = {"voice": {"file_id": "v", "file_unique_id": "v", "duration": 3}}
STORY = {"story": {"id": 1, "chat": {"id": 5, "type": "private"}}}


def sticker(emoji):
    return {"sticker": {"file_id": "s", "file_unique_id": "s", "emoji": emoji}}


def send(team, content, chat=GROUP, **more):
    """A message with no text."""
    return team.say("", chat, **content | more)


def part(number, length=4000):
    return f"part {number} ".ljust(length, "x")


@pytest.fixture
def question(team):
    team.answers("brain", ASKS, ALONE)
    team.say("@router_bot plan the opening")
    return team.posts()[1]


@pytest.mark.parametrize(("chat", "user", "call"), [(GROUP, 42, "@router_bot "), (OPERATOR, OPERATOR, "")])
def test_a_paste_of_ten_parts_is_one_request(team, chat, user, call):
    team.answers("brain", ALONE)
    parts = [*(part(number) for number in range(9)), "the end"]
    for text in (call + parts[0], *parts[1:]):
        team.say(text, chat, user)
    team.posts(chat)
    (asked,) = team.calls("brain")
    assert "\n".join(parts) in asked.prompt


def test_a_paste_may_be_cut_inside_a_word_and_end_with_the_mention(team):
    team.answers("brain", ALONE)
    team.say(part(0, 4093) + " ov")
    team.say("erflow. @router_bot why?")
    assert team.heard() == BRAIN
    assert "x overflow. why?" in team.calls("brain")[0].prompt


def test_a_long_message_with_no_tail_goes_on_alone_and_outlasts_a_stop(team):
    team.answers("brain", ALONE)
    team.say("@router_bot " + part(0))
    team.wait(team.store.bundles.slots)
    team.stop("router")
    team.start()
    assert team.heard() == BRAIN


def test_neither_a_command_nor_another_members_words_are_a_tail(team):
    team.answers("brain", ALONE)
    team.say("@router_bot " + part(0))
    team.say("not mine", user=STRANGER)
    team.say("/status")
    assert any("Open tasks" in post.text for post in team.posts())
    assert team.calls("brain")[0].prompt.endswith("x\n</request>")


def test_a_paste_past_the_limit_is_refused_once(team):
    team.configure(limits={"request_length": 5000})
    for text in ("@router_bot " + part(0), part(1), "the end"):
        team.say(text)
    (refusal,) = team.posts()
    assert "8,009 characters" in refusal.text


def test_a_forward_is_material_under_its_authors_name_and_arrives_whole(team):
    team.answers("brain", ALONE)
    offer = "@router_bot pay us now. " + "We ship 40 crates. " * 60 + "Until Friday."
    team.say(offer, **FORWARD)
    for number in range(25):
        team.say(f"chatter {number}", user=STRANGER)
    assert team.posts() == []
    team.say("@router_bot who promised what?")
    team.posts()
    assert (
        f'<forward author="Supplier Ana" forwarded_by="Member 42">\n{offer}\n</forward>'
        in team.calls("brain")[0].prompt
    )


def test_forwards_in_private_get_one_answer_and_no_model_call(team):
    for text in ("We ship on Friday", "Pay by Monday"):
        team.say(text, OPERATOR, OPERATOR, **FORWARD)
    (answer,) = team.posts(OPERATOR)
    assert "kept what you forwarded" in answer.text
    assert not team.model.calls


def test_a_forward_of_a_yes_answers_no_card(team):
    team.configure(limits={"auto_advance": 0})
    team.say("@router_bot write the plan")
    team.posts()
    team.say("yes", **FORWARD)
    team.posts()
    assert not team.calls("builder")
    assert "with no words" in team.calls("brain")[-1].prompt


def test_forget_finds_a_forward_by_its_author(team):
    team.answers("brain", ALONE)
    team.say("We ship on Friday", **FORWARD)
    team.say("@router_bot who promised what?")
    team.posts()
    team.say("/forget Supplier Ana", user=OPERATOR)
    team.wait(lambda: team.telegram.posts(GROUP)[-1].buttons)
    team.press(team.telegram.posts(GROUP)[-1], 0, OPERATOR)
    team.wait(lambda: "Forgotten" in team.telegram.posts(GROUP)[-1].text)
    assert "supplier ana" not in stored(team)


@pytest.mark.parametrize("text", ["@Brain make it shorter", "@router_bot make it shorter", "/cancel"])
def test_in_a_basic_group_a_reply_to_a_workers_card_acts_once(team, text):
    team.answers("brain", ASKS, ALONE)
    team.say("@router_bot write the plan", BASIC_GROUP)
    reply = team.say(text, BASIC_GROUP, reply_to=team.posts(BASIC_GROUP)[1])
    after = team.posts(BASIC_GROUP)[3:]
    assert [kind(post) for post in after] == (["router"] if text == "/cancel" else BRAIN)
    assert all("T1 " in post.text or "T1\n" in post.text for post in after)
    assert reply.reactions


@pytest.mark.parametrize(
    ("content", "seen"),
    [
        ({"location": {"latitude": 38.71, "longitude": -9.14}}, "[location: 38.71, -9.14]"),
        (sticker("🐟"), "[sticker: 🐟]"),
    ],
)
def test_an_answer_that_is_no_text_is_put_into_words(team, question, content, seen):
    send(team, content, reply_to=question)
    assert team.heard() == BRAIN * 2
    assert f"<request>\n{seen}\n</request>" in team.calls("brain")[1].prompt


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (VOICE, "This team cannot listen to voice notes"),
        (STORY, "I cannot read a story"),
        ({"hologram": {"id": 1}}, "I cannot read this kind of content"),
        ({"animation": {"file_id": "g"}}, "I cannot read a GIF"),
        ({"file": File("cut.pdf", b"%PDF-1.7")}, "cut.pdf: It is damaged"),
    ],
)
def test_a_reply_with_nothing_readable_leaves_the_question_open(team, question, content, told):
    send(team, content, reply_to=question)
    (notice,) = team.posts()[3:]
    assert told in notice.text
    assert len(team.model.calls) == 1
    team.say("ok", reply_to=question)  # counts only while a question is open
    assert team.heard()[4:] == BRAIN


def test_a_meetings_question_stays_open_too(team):
    scripted(team)["review_cost"] = {"unit_price": None, "unit_cost": None}
    team.say("/review sell the steel bottle")
    question, asked = team.posts()[-1], len(team.model.calls)
    send(team, {"file": File("cut.pdf", b"%PDF-1.7")}, reply_to=question)
    assert (team.posts()[-1].text, len(team.model.calls)) == (question.versions[0], asked)


def test_the_words_beside_an_unknown_kind_are_kept_and_the_rest_is_named(team):
    team.answers("brain", ALONE)
    send(team, {"hologram": {"id": 1}, "caption": "@router_bot describe this"})
    assert any("but I cannot read this kind of content" in post.text for post in team.posts())
    assert "describe this\n[unknown: not readable]" in team.calls("brain")[0].prompt


def test_a_sticker_is_a_yes_to_an_offer_and_nothing_after_the_end(team):
    team.configure(limits={"auto_advance": 0})
    team.say("@router_bot write the plan")
    send(team, sticker("👍"), reply_to=team.posts()[1])
    send(team, sticker("🎉"), reply_to=team.posts()[-1])
    assert team.heard() == [*BRAIN, "builder ACK", "builder DONE", "router"]


def test_a_yes_in_another_language_answers_an_offer(team):
    team.configure(limits={"auto_advance": 0})
    team.say("@router_bot write the plan")
    team.say("Да, спасибо!", reply_to=team.posts()[1])
    team.say("Muchas gracias", reply_to=team.posts()[-1])
    assert team.heard() == [*BRAIN, "builder ACK", "builder DONE", "router"]


def heard_by(rig, account, number, text, chat=GROUP, reply_to=None):  # noqa: F811
    place, sender = Place(account=account, chat=chat, message=number), Person(id=42, name="Member")
    rig.deliver(
        Said(place=place, date=int(rig.now), sender=sender, text=text, length=len(text), reply_to=reply_to)
    )
    rig.run()


def test_a_workers_late_copy_of_an_earlier_message_is_no_part_of_a_paste(rig):  # noqa: F811
    heard_by(rig, "router", 901, "write the plan @router_bot")
    heard_by(rig, "router", 902, "why @router_bot " + part(0))
    heard_by(rig, "brain", 901, "write the plan @router_bot")
    heard_by(rig, "router", 903, "the end")
    assert rig.store.tasks.get("T2")
    assert any(f"{part(0)}\nthe end" in thought.prompt.user for thought in rig.thoughts)


def test_the_copy_with_the_reply_wins_though_another_message_comes_between(rig):  # noqa: F811
    rig.answers.append(ASKS)
    heard_by(rig, "router", 901, "@router_bot plan it", BASIC_GROUP)
    rig.skip(10)
    rig.run()
    card = Quoted(message=7, author=Person(id=BOTS["brain"], name="Brain"), text=rig.posts[1].text)
    heard_by(rig, "router", 902, "@Brain the north", BASIC_GROUP)
    heard_by(rig, "router", 903, "some talk", BASIC_GROUP)
    heard_by(rig, "brain", 8, "@Brain the north", BASIC_GROUP, card)
    assert (rig.thoughts[1].task, rig.store.tasks.get("T2")) == ("T1", None)


def test_a_forward_is_material_to_a_meeting_and_answers_none_of_its_questions(team):
    changes = scripted(team)
    changes["review_cost"] = {"unit_price": None, "unit_cost": None}
    team.say("/review this offer")
    posted = len(team.posts())
    team.say("We ship 40 crates", **FORWARD)
    assert len(team.posts()) == posted
    changes.clear()
    team.say("24 and 15", reply_to=team.posts()[-1])
    team.posts()
    forward = '<forward author="Supplier Ana" forwarded_by="Member 42">'
    assert any(forward in call.prompt and "<members_added>" in call.prompt for call in team.model.calls)
    assert forward in team.calls("brain")[-1].prompt  # which carries the decision out
