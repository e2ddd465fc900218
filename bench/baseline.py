"""The yardstick: a bare bot on aiogram and the anthropic SDK, with no queue or storage. ACK, model, DONE."""

import asyncio
import json
import os
import sys

import aiogram
import anthropic
import telegram
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer


async def serve(api_root: str, model_url: str) -> None:
    session = AiohttpSession(api=TelegramAPIServer.from_base(api_root))
    listener, dispatcher = aiogram.Bot(os.environ["ROUTER_TOKEN"], session), aiogram.Dispatcher()
    speaker = telegram.Bot(os.environ["BRAIN_TOKEN"], f"{api_root}/bot")
    model = anthropic.AsyncAnthropic(api_key=os.environ["MODEL_KEY"], base_url=model_url)

    @dispatcher.message()
    async def answer(message: aiogram.types.Message) -> None:
        chat, topic = message.chat.id, message.message_thread_id
        await speaker.send_message(chat, "[Brain] ACK", message_thread_id=topic)
        async with model.messages.stream(
            model="brain", max_tokens=8192, messages=[{"role": "user", "content": message.text or ""}]
        ) as stream:
            report = json.loads(await stream.get_final_text())
        await speaker.send_message(chat, f"[Brain] DONE\n{report['deliverable']}", message_thread_id=topic)

    await dispatcher.start_polling(listener)


if __name__ == "__main__":
    asyncio.run(serve(*sys.argv[1:]))
