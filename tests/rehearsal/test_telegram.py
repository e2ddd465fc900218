import asyncio
from concurrent.futures import ThreadPoolExecutor

import aiogram
import httpx
import pytest
import telegram as ptb
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from telegram.request import HTTPXRequest

from passto.rehearsal.telegram import ErrorPage, File, HangUp, Refusal, Telegram

SUPERGROUP, BASIC = -1_000_000_000_123, -123
HTTP = httpx.Client(trust_env=False, timeout=20, limits=httpx.Limits(max_keepalive_connections=0))


@pytest.fixture
def telegram():
    with Telegram() as telegram:
        telegram.add_bot("router", reads_all=True)
        telegram.add_bot("brain")
        telegram.add_bot("builder")
        yield telegram


def call(telegram, bot, method, **params):
    return HTTP.post(f"{telegram.url}/bot{telegram.bots[bot].token}/{method}", json=params).json()


def send(telegram, bot, chat=SUPERGROUP, text="hello", **params):
    return call(telegram, bot, "sendMessage", chat_id=chat, text=text, **params)


def drain(telegram, bot):
    updates = call(telegram, bot, "getUpdates")["result"]
    call(telegram, bot, "getUpdates", offset=updates[-1]["update_id"] + 1 if updates else 0)
    return updates


def hearers(telegram):
    return [bot for bot in telegram.bots if drain(telegram, bot)]


def link(url):
    return {"entities": [{"type": "text_link", "offset": 0, "length": 5, "url": url}]}


def keyboard(data):
    return {"inline_keyboard": [[{"text": "Yes", "callback_data": data}]]}


@pytest.mark.parametrize(
    ("text", "replies", "heard_by"),
    [
        ("@brain_bot hello", False, ["router"]),
        ("/task@Brain_Bot plan", False, ["router", "brain"]),
        ("`/task@brain_bot`", False, ["router"]),
        ("/status", False, ["router", "builder"]),
        ("go on", True, ["router", "builder"]),
        ("/task@brain_bot plan", True, ["router", "builder"]),
    ],
)
def test_privacy_mode_decides_who_hears_a_member(telegram, text, replies, heard_by):
    send(telegram, "builder", text="/task@brain_bot @router_bot")
    assert hearers(telegram) == []
    telegram.say(text, SUPERGROUP, reply_to=telegram.posts()[0] if replies else None)
    assert hearers(telegram) == heard_by


@pytest.mark.parametrize(("chat", "shared"), [(SUPERGROUP, True), (BASIC, False)])
def test_only_a_supergroup_shares_message_ids(telegram, chat, shared):
    request = telegram.say("/task@brain_bot plan", chat)
    routers, brains = (drain(telegram, bot)[0]["message"]["message_id"] for bot in ("router", "brain"))
    assert send(telegram, "brain", chat, reply_parameters={"message_id": routers})["ok"] is shared
    assert send(telegram, "brain", chat, reply_parameters={"message_id": brains})["ok"]
    assert telegram.posts(chat)[-1].reply_to is request


def test_a_bot_cannot_reply_to_another_bot_or_to_a_deleted_message(telegram):
    telegram.delete(telegram.say("oops", SUPERGROUP))
    for target in drain(telegram, "router")[0]["message"], send(telegram, "brain")["result"]:
        reply = {"message_id": target["message_id"]}
        assert "replied not found" in send(telegram, "router", reply_parameters=reply)["description"]
        assert send(telegram, "router", reply_parameters=reply | {"allow_sending_without_reply": True})["ok"]


@pytest.mark.parametrize(
    ("params", "reason"),
    [
        ({"text": " \n"}, "message text is empty"),
        ({"text": "x" * 4097}, "message is too long"),
        ({"text": "😀", "entities": [{"type": "bold", "offset": 0, "length": 1}]}, "can't parse"),
        ({"text": "ab", "entities": [{"type": "bold", "offset": 1, "length": 2}]}, "can't parse"),
        (link("http://localhost:3000"), "entity URL 'http://localhost:3000' is invalid: Wrong HTTP URL"),
        (link("https://{host}.example.com/v1"), "is invalid: Disallowed character"),
        (link("https://example.com:PORT"), "is invalid: Wrong port"),
        ({"parse_mode": "HTML"}, "can't parse"),
        ({"reply_markup": keyboard("好" * 22)}, "BUTTON_DATA_INVALID"),
        ({"message_thread_id": 7}, "message thread not found"),
        ({"chat": 41}, "can't initiate conversation"),
    ],
)
def test_a_post_that_telegram_would_refuse_is_refused(telegram, params, reason):
    assert reason in send(telegram, "brain", **params)["description"]
    assert telegram.posts() == []


def test_a_private_chat_is_with_one_bot(telegram):
    telegram.say("/start", 41, to="brain")
    assert hearers(telegram) == ["brain"]
    assert [send(telegram, bot, 41)["ok"] for bot in ("router", "brain")] == [False, True]


def test_an_upgraded_group_tells_every_bot_and_refuses_its_old_id(telegram):
    telegram.upgrade(BASIC, SUPERGROUP)
    joined, left, _ = drain(telegram, "brain")
    assert joined["my_chat_member"]["chat"]["id"] == left["message"]["migrate_to_chat_id"] == SUPERGROUP
    assert send(telegram, "brain", BASIC)["parameters"] == {"migrate_to_chat_id": SUPERGROUP}


def test_updates_stay_until_an_offset_confirms_them(telegram):
    telegram.redeliver(telegram.say("one", BASIC))
    first, second = call(telegram, "router", "getUpdates")["result"]
    assert first["message"] == second["message"]
    assert call(telegram, "router", "getUpdates", limit=1)["result"] == [first]
    assert call(telegram, "router", "getUpdates", offset=second["update_id"])["result"] == [second]
    assert call(telegram, "router", "getUpdates")["result"] == [second]


def test_the_older_poll_gets_a_conflict_and_the_newer_one_the_message(telegram):
    with ThreadPoolExecutor() as pool:
        older = pool.submit(call, telegram, "router", "getUpdates", timeout=15)
        telegram.wait(lambda: telegram.bots["router"].polls)
        newer = pool.submit(call, telegram, "router", "getUpdates", timeout=15)
        assert older.result()["error_code"] == 409
        telegram.say("hello", BASIC)
        assert newer.result()["result"][0]["message"]["text"] == "hello"


def test_a_webhook_blocks_polls_and_a_revoked_token_blocks_all(telegram):
    bot = telegram.bots["router"]
    bot.webhook = "https://example.org/hook"
    assert call(telegram, "router", "getUpdates")["error_code"] == 409
    call(telegram, "router", "deleteWebhook")
    assert call(telegram, "router", "getUpdates")["ok"]
    old, bot.token = bot.token, "1:new"
    assert HTTP.get(f"{telegram.url}/bot{old}/getMe").status_code == 401


def test_a_removed_button_can_be_pressed_and_is_answered_once(telegram):
    sent = send(telegram, "brain", reply_markup=keyboard("yes"))["result"]
    where = {"chat_id": SUPERGROUP, "message_id": sent["message_id"]}
    assert call(telegram, "brain", "editMessageReplyMarkup", **where)["ok"]
    assert "not modified" in call(telegram, "brain", "editMessageReplyMarkup", **where)["description"]
    (post,) = telegram.posts()
    query = telegram.press(post, 0)
    assert (post.buttons, drain(telegram, "brain")[0]["callback_query"]["data"]) == ([], "yes")
    answers = [
        call(telegram, bot, "answerCallbackQuery", callback_query_id=query, text="Stale")["ok"]
        for bot in ("router", "brain", "brain")
    ]
    assert (answers, telegram.popups) == ([False, True, False], {query: "Stale"})


def test_a_fault_before_a_send_posts_nothing_and_one_after_it_posts(telegram):
    def raising(fault):
        async def hook(call):
            raise fault

        return hook

    telegram.before = raising(Refusal(429, "Too Many Requests: retry after 3", retry_after=3))
    assert send(telegram, "brain")["parameters"] == {"retry_after": 3}
    telegram.before = raising(ErrorPage(502))
    assert HTTP.get(f"{telegram.url}/bot{telegram.bots['brain'].token}/getMe").text.startswith("<html>")
    assert telegram.posts() == []
    telegram.before, telegram.after = None, raising(HangUp())
    with pytest.raises(httpx.TransportError):
        send(telegram, "brain", text="it went out")
    with pytest.raises(TimeoutError, match="it went out"):
        telegram.wait(lambda: False, timeout=0)


def test_aiogram_reads_what_a_phone_sends(telegram):
    async def poll():
        session = AiohttpSession(api=TelegramAPIServer.from_base(telegram.url))
        async with aiogram.Bot(telegram.bots["router"].token, session) as bot:
            return await bot.get_me(), await bot.get_updates(allowed_updates=["message", "edited_message"])

    said = telegram.say("😀 @router_bot run `@not_me` a@example.org ```py\n/x\n```", SUPERGROUP, topic=7)
    telegram.edit(said, "never mind")
    me, (new, edit) = asyncio.run(poll())
    message = new.message
    assert (me.username, edit.edited_message.text) == ("router_bot", "never mind")
    assert [(entity.type, entity.extract_from(message.text)) for entity in message.entities] == [
        ("mention", "@router_bot"),
        ("code", "@not_me"),
        ("pre", "/x"),
    ]
    assert (message.message_thread_id, message.reply_to_message.forum_topic_created.name) == (7, "Topic 7")


def test_python_telegram_bot_posts_edits_and_reacts(telegram):
    async def post():
        request = HTTPXRequest(httpx_kwargs={"trust_env": False})
        token, url = telegram.bots["brain"].token, f"{telegram.url}/bot"
        async with ptb.Bot(token, url, request=request, get_updates_request=request) as bot:
            bold = [ptb.MessageEntity("bold", 0, 3)]
            ack = await bot.send_message(SUPERGROUP, "123", entities=bold, disable_notification=True)
            await bot.send_chat_action(SUPERGROUP, "typing")
            await ack.edit_text("working")
            await ack.edit_media(ptb.InputMediaDocument("计划".encode(), filename="计划.md", caption="DONE"))
            await ack.set_reaction("👀")
            await bot.send_photo(SUPERGROUP, b"png", filename="a.png", caption="see", caption_entities=bold)
            with pytest.raises(ptb.error.BadRequest, match="caption is too long"):
                await bot.send_document(SUPERGROUP, b"text", caption="x" * 1025)
            with pytest.raises(ptb.error.BadRequest, match="eaction_invalid"):
                await ack.set_reaction(ptb.ReactionTypeEmoji("✅"))

    asyncio.run(post())
    done, photo = telegram.posts()
    assert (done.versions, done.silent, done.reactions) == (["123", "working", "DONE"], True, ["👀"])
    assert done.file[:2] == ("计划.md", "计划".encode())
    assert (photo.file.name, photo.silent, photo.entities[0]["type"]) == ("a.png", False, "bold")


def test_a_file_id_works_only_for_the_bot_that_got_it(telegram):
    telegram.say("", SUPERGROUP, file=File("plan.txt", b"ship it"), album="7")
    message = drain(telegram, "router")[0]["message"]
    assert (message["media_group_id"], message.get("caption")) == ("7", None)
    file_id = message["document"]["file_id"]
    path = call(telegram, "router", "getFile", file_id=file_id)["result"]["file_path"]
    assert HTTP.get(f"{telegram.url}/file/bot{telegram.bots['router'].token}/{path}").content == b"ship it"
    assert HTTP.get(f"{telegram.url}/file/bot{telegram.bots['brain'].token}/{path}").status_code == 404
    assert "wrong file_id" in call(telegram, "brain", "getFile", file_id=file_id)["description"]


def test_a_file_past_20_mb_cannot_be_fetched(telegram):
    telegram.say("look", SUPERGROUP, file=File("big.png", bytes(20 * 2**20 + 1)), photo=True)
    file_id = drain(telegram, "router")[0]["message"]["photo"][-1]["file_id"]
    assert call(telegram, "router", "getFile", file_id=file_id)["description"].endswith("file is too big")


def test_the_menu_is_kept_by_language(telegram):
    menu = [{"command": "help", "description": "Help"}]
    call(telegram, "router", "setMyCommands", commands=menu)
    call(telegram, "router", "setMyCommands", commands=menu, language_code="zh")
    assert telegram.bots["router"].commands == {"": {"help": "Help"}, "zh": {"help": "Help"}}


def test_both_libraries_read_every_change_of_membership(telegram):
    telegram.add_to_group("brain", SUPERGROUP)
    statuses = ["administrator", "restricted", "kicked", "left"]
    for status in statuses:
        telegram.set_status("brain", SUPERGROUP, status)
    updates = drain(telegram, "brain")
    for read in aiogram.types.Update.model_validate, ptb.Update.de_json:
        joined, service, *changes = map(read, updates)
        assert joined.my_chat_member.old_chat_member.status == "left"
        assert service.message.new_chat_members[0].username == "brain_bot"
        assert [change.my_chat_member.new_chat_member.status for change in changes] == statuses


def test_an_admin_hears_all_and_posts_where_members_may_not(telegram):
    telegram.set_status("brain", SUPERGROUP, "administrator")
    telegram.set_status("router", SUPERGROUP, "kicked")
    telegram.muted.add(SUPERGROUP)
    hearers(telegram)
    telegram.say("hello", SUPERGROUP)
    assert hearers(telegram) == ["brain"]
    assert send(telegram, "brain")["ok"]
    assert "not enough rights" in send(telegram, "builder")["description"]
    assert "kicked" in send(telegram, "router")["description"]


@pytest.mark.parametrize(("chat", "is_a_reply"), [(SUPERGROUP, True), (BASIC, False)])
def test_in_a_basic_group_a_reply_to_another_bot_is_no_reply(telegram, chat, is_a_reply):
    send(telegram, "brain", chat)
    telegram.say("shorter", chat, reply_to=telegram.posts(chat)[0])
    assert "reply_to_message" in drain(telegram, "brain")[-1]["message"]
    assert ("reply_to_message" in drain(telegram, "router")[-1]["message"]) == is_a_reply


def test_a_venue_is_a_location_too(telegram):
    place = {"latitude": 38.71, "longitude": -9.14}
    telegram.say("", SUPERGROUP, venue={"location": place, "title": "Café", "address": "Rua 1"})
    assert drain(telegram, "router")[0]["message"]["location"] == place


def test_only_its_manager_gets_the_token_of_a_managed_bot(telegram):
    link = "https://t.me/newbot/router_bot/scout_bot?name=Scout"
    with pytest.raises(ValueError, match="makes no bot"):
        telegram.make_bot(link)
    telegram.bots["router"].manages_bots = True
    scout = telegram.make_bot(link)
    (update,) = map(aiogram.types.Update.model_validate, drain(telegram, "router"))
    assert update.managed_bot.bot_user.id == scout.id
    assert call(telegram, "router", "getManagedBotToken", user_id=scout.id)["result"] == scout.token
    assert not call(telegram, "brain", "getManagedBotToken", user_id=scout.id)["ok"]


def test_a_bot_beyond_the_pace_in_a_group_is_told_to_wait(telegram):
    telegram.pace = 2
    answers = [send(telegram, "brain") for _ in range(3)]
    assert [answer.get("error_code") for answer in answers] == [None, None, 429]
    assert 0 < answers[2]["parameters"]["retry_after"] <= 60
    assert send(telegram, "builder")["ok"]
    assert send(telegram, "brain", BASIC)["ok"]
    assert [call.bot for call in telegram.flooded] == ["brain"]
