"""aiogram knows the newest Bot API, so it is the reference for what we read and what we send."""

import aiogram.methods
from aiogram.enums import RichBlockType, RichTextType
from aiogram.types import BufferedInputFile, ExternalReplyInfo, Message
from pydantic import BaseModel

from passto.rehearsal.telegram import File
from router.intake.contents import FIELDS
from tests.intake.messages import BLOCKS, DESCRIBED, SPANS, message, paragraph
from tests.relay.talk import ALONE


def fields_of(model):
    return {field.alias or name for name, field in model.model_fields.items()}


def test_the_table_decides_every_field_of_a_message():
    assert FIELDS.keys() == fields_of(Message)
    assert fields_of(ExternalReplyInfo) - FIELDS.keys() == {"origin"}


def test_there_is_a_sample_of_every_kind():
    assert DESCRIBED.keys() == {field for field, fate in FIELDS.items() if callable(fate)}
    assert {block["type"] for block, _ in BLOCKS} == {kind.value for kind in RichBlockType}
    assert {span["type"] for span, _ in SPANS} | {"italic"} == {kind.value for kind in RichTextType}


def test_the_samples_are_what_telegram_sends():
    blocks = [block for block, _ in BLOCKS] + [paragraph(span) for span, _ in SPANS]
    kinds = {kind: sample for kind, (sample, _) in DESCRIBED.items()}
    assert not strays(Message.model_validate(message(rich_message={"blocks": blocks}, **kinds)))


def test_all_that_we_send_fits_the_newest_bot_api(team):
    team.telegram.bots["router"].webhook = "https://example.invalid/hook"
    team.answers("brain", {"deliverable": "A long **line**.\n" * 400}, ALONE)
    team.configure(limits={"auto_advance": 0})
    team.say("@router_bot plan it", topic=7, file=File("notes.txt", b"Launch in March"))
    asking = next(post for post in team.posts() if post.buttons)
    team.press(asking, 0)
    team.posts()

    calls = [call for call in team.telegram.calls if call.method != "download"]
    assert {"getUpdates", "setMyCommands", "sendMessage", "sendDocument", "answerCallbackQuery"} <= {
        call.method for call in calls
    }
    for call in calls:
        method = getattr(aiogram.methods, call.method[0].upper() + call.method[1:])
        params = {
            name: BufferedInputFile(value.content, value.name) if isinstance(value, File) else value
            for name, value in call.params.items()
        }
        assert not strays(method.model_validate(params)), call.method


def test_a_field_that_the_bot_api_lacks_or_has_retired_is_noticed():
    sent = {"chat_id": 1, "text": "hi", "reply_to_message_id": 1, "link_preview_options": {"off": True}}
    assert strays(aiogram.methods.SendMessage.model_validate(sent)) == {"reply_to_message_id", "off"}


def strays(value):
    if isinstance(value, list):
        return set().union(*map(strays, value))
    if not isinstance(value, BaseModel):
        return set()
    known = type(value).model_fields
    given = value.model_fields_set & known.keys()
    retired = {name for name in given if (known[name].json_schema_extra or {}).get("deprecated")}
    return retired | set(value.model_extra or ()) | strays([getattr(value, name) for name in given])
