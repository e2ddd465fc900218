from functools import reduce

import pytest

from protocol.chat import Person
from tests.intake.messages import (
    ANA,
    BLOCKS,
    CHANNEL,
    CHECKLIST,
    DESCRIBED,
    FILE,
    FILM,
    GROUP,
    LISBON,
    PICTURE,
    POLL,
    ROUTER,
    SECRET,
    SPANS,
    message,
    paragraph,
    read,
    read_rich,
    reader,
    span,
)

FROM_ANA = {"type": "user", "date": 1, "sender_user": ANA}
FROM_ROUTER = FROM_ANA | {"sender_user": ROUTER}


def entity(kind, offset, length, **fields):
    return {"type": kind, "offset": offset, "length": length, **fields}


@pytest.mark.parametrize("kind", DESCRIBED)
def test_what_is_not_text_is_described_wherever_it_stands(kind):
    sample, words = DESCRIBED[kind]
    said = read(**{kind: sample})
    assert (said.text, said.described, said.unreadable, said.attachment) == ("", words, "", None)
    assert said.emoji == {"sticker": "👍", "dice": "🎲"}.get(kind, "")
    assert read(text="?", reply_to_message=message(**{kind: sample})).reply_to.text == words
    assert read(text="?", external_reply={"origin": FROM_ANA, kind: sample}).reply_to.text == words


def test_content_that_is_repeated_for_old_bots_counts_once():
    gif = read(animation=FILM, document=FILE, caption="look")
    assert (gif.text, gif.described, gif.attachment) == ("look", "[GIF]", None)
    assert read(location=LISBON, venue=DESCRIBED["venue"][0]).described.startswith("[venue")
    live = read(live_photo=FILM, photo=[PICTURE, PICTURE | {"file_id": "largest"}]).attachment
    assert (live.name, live.file_id) == ("photo.jpg", "largest")


def test_a_quiz_keeps_its_answer_and_notes_and_names_its_picture():
    quiz = POLL | {"correct_option_ids": [1], "explanation": "Mon is off", "media": {"photo": [PICTURE]}}
    assert read(poll=quiz).described.splitlines() == [
        "[poll: Which day? Mon (3), Tue (1, correct)]",
        "[note on the poll: Mon is off]",
        "[photo: not readable]",
    ]


@pytest.mark.parametrize(
    ("fields", "text", "unreadable"),
    [
        ({"story": {"chat": CHANNEL, "id": 1}}, "", "story"),
        ({"paid_media": {"star_count": 1}, "caption": "see"}, "see", "paid_media"),
        ({"hologram": {"depth": 3}, "caption": "see"}, "see", "unknown"),
        ({}, "", "unknown"),
        ({"document": {"blob": 1}, "caption": "see"}, "see", "document"),
        ({"text": "see", "sender_mood": {"calm": True}}, "see", ""),
        (
            {"rich_message": {"blocks": [paragraph("see"), {"type": "hologram", "depth": 3}]}},
            "see",
            "unknown",
        ),
        ({"rich_message": {}}, "", "rich_message"),
    ],
)
def test_what_cannot_be_read_is_named_and_the_text_beside_it_kept(fields, text, unreadable):
    said = read(**fields)
    assert (said.text, said.unreadable) == (text, unreadable)
    quoted = read(text="?", reply_to_message=message(**fields)).reply_to.text
    assert quoted == f"{text}\n{unreadable and f'[{unreadable}: not readable]'}".strip()


def test_a_service_message_is_dropped():
    assert read(pinned_message=message(text="@router_bot hi")) is None
    assert read(forum_topic_closed={}) is None
    assert read(text="hi", reply_to_message=message(forum_topic_created={"name": "T"})).reply_to is None


def test_only_a_plain_text_has_a_length():
    assert read(text="a😀", entities=[entity("code", 0, 1)]).length == 3
    assert read(caption="abc", photo=[PICTURE]).length == read_rich(paragraph("abc")).length == 0


def test_entities_become_what_was_typed():
    entities = [
        entity("text_mention", 3, 4, user=ROUTER),
        entity("text_mention", 11, 3, user=ANA),
        entity("code", 15, 1),
        entity("text_link", 17, 1, url="https://a.example"),
    ]
    said = read(text="😀 Deskask Ana x y", entities=entities)
    assert said.text == "😀 @router_bot ask Ana `x` [y](https://a.example)"


@pytest.mark.parametrize(("block", "markdown"), BLOCKS + [(paragraph(it), words) for it, words in SPANS])
def test_a_rich_message_becomes_markdown(block, markdown):
    said = read_rich(paragraph("Start"), block)
    assert (said.text, said.unreadable) == (f"Start\n\n{markdown}".strip(), "")


def test_a_style_does_not_hide_a_mention_from_the_grammar():
    assert read_rich(paragraph([span("bold", "@Brain"), " plan"])).text == "@Brain plan"


def test_types_of_next_year_keep_their_words():
    novel = {"type": "card", "title": "Terms", "blocks": [paragraph(span("glow", "45 days"))], "card_id": "x"}
    rows = {"type": "grid", "rows": [["a", {"type": "chip", "label": "b"}]]}
    assert read_rich(novel, rows).text == "45 days\n\nTerms\n\na b"


def test_nesting_of_any_depth_keeps_its_words():
    deep = reduce(lambda text, _: span("underline", [text]), range(5000), "core")
    assert read_rich(paragraph(deep)).text == "core"


def test_a_rich_message_brings_its_first_file_and_names_a_further_one():
    said = read_rich(
        {"type": "collage", "blocks": [{"type": "photo", "photo": [PICTURE]}]},
        {"type": "map", "location": LISBON},
        {"type": "document", "document": FILE},
    )
    assert (said.attachment.name, said.unreadable) == ("photo.jpg", "document")
    assert said.described == "[location: 38.71, -9.14]"


@pytest.mark.parametrize(
    ("origin", "name"),
    [
        (FROM_ANA, "Ana Reis"),
        ({"type": "hidden_user", "sender_user_name": "Supplier"}, "Supplier"),
        ({"type": "chat", "sender_chat": GROUP}, "Team"),
        ({"type": "channel", "chat": CHANNEL, "author_signature": "Ana"}, "Ana (Trade News)"),
    ],
)
def test_a_forward_keeps_its_author(origin, name):
    forward = message(forward_origin=origin, rich_message={"blocks": [paragraph("40 crates")]})
    said = reader().read({"message": forward})
    assert (said.forwarded, said.author, said.sender.name, said.text) == (True, name, "Mia", "40 crates")
    quoted = read(text="who?", reply_to_message=forward).reply_to
    assert (quoted.author.name, quoted.text) == (name, "40 crates")


def test_our_card_is_ours_and_a_copy_of_it_is_not():
    def author(**fields):
        return read(text="more", **fields).reply_to.author

    ours, copied = Person(id=ROUTER["id"], name="Team Desk", is_bot=True), Person(id=0, name="Team Desk")
    assert author(reply_to_message=message(ROUTER, text="card")) == ours
    assert author(external_reply={"origin": FROM_ROUTER, "chat": GROUP}) == ours  # in another topic
    assert author(reply_to_message=message(text="card", forward_origin=FROM_ROUTER)) == copied
    assert author(external_reply={"origin": FROM_ROUTER, "chat": CHANNEL}) == copied


def test_a_quote_from_another_chat():
    elsewhere = {"origin": {"type": "channel", "chat": CHANNEL}, "message_id": 4}
    topic = message(forum_topic_created={"name": "T"})
    said = read(
        text="?", external_reply=elsewhere | {"document": FILE}, quote={"text": "35%"}, reply_to_message=topic
    )
    quoted = said.reply_to
    assert (quoted.message, quoted.author.name, quoted.text, quoted.excerpt) == (
        0,
        "Trade News",
        "35%",
        "35%",
    )
    assert quoted.attachment.file_id == "f"
    assert read(text="?", external_reply=elsewhere).reply_to.text == "[text: not readable]"
    story = read(text="?", reply_to_story={"chat": CHANNEL, "id": 1}).reply_to
    assert (story.author.name, story.text) == ("Trade News", "[story: not readable]")


def test_a_reply_to_one_task_or_option_picks_it_out():
    task = read(text="?", reply_to_message=message(checklist=CHECKLIST), reply_to_checklist_task_id=2)
    option = read(text="?", reply_to_message=message(poll=POLL), reply_to_poll_option_id="b")
    assert (task.reply_to.excerpt, option.reply_to.excerpt) == ("Ship", "Tue")


def test_no_secret_gets_past_the_reader():
    origin = {"type": "hidden_user", "sender_user_name": SECRET}
    held = {"poll": POLL | {"question": SECRET}, "caption": SECRET, "forward_origin": origin}
    said = read(**held, reply_to_message=message(**held), quote={"text": SECRET})
    assert SECRET not in said.model_dump_json()


@pytest.mark.parametrize(
    ("fields", "kept"),
    [
        ({"text": "lunch at one? Ask ana@b.example, or see /menu"}, None),
        ({"text": "/task@router_bot our plans"}, "/task@router_bot"),
        ({"caption": "our plans, @router_bot", "document": FILE}, "@router_bot"),
        ({"text": "Desk, plan", "entities": [entity("text_mention", 0, 4, user=ROUTER)]}, "@router_bot"),
        ({"text": "our plans", "reply_to_message": message(ROUTER, text="card")}, "@router_bot"),
        ({"rich_message": {"blocks": [paragraph([span("mention", username="router_bot")])]}}, "@router_bot"),
        ({"text": "our plans", "chat": {"id": 42, "type": "private"}}, "@router_bot"),
    ],
)
def test_of_a_message_that_is_not_admitted_only_its_calls_are_kept(fields, kept):
    said = reader(admitted=False).read({"message": message(**fields)})
    assert (said and said.text) == kept
    assert not (said and (said.attachment or said.reply_to))
