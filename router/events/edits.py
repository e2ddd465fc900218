"""An edit changes no task and no schedule, so its author is told."""

from config.runtime.wording import words_in
from protocol.chat import Chat, Said
from protocol.core.steps import Status
from protocol.wording import Phrase
from router.context import Context
from router.desk.message import digest


def note_edit(cx: Context, said: Said, chat: Chat) -> None:
    """Telegram also reports edits that change no word, and may report one twice."""
    thread, now = cx.store.chats.thread_at(said.place), digest(said.text)
    if thread is None or thread.digest in (None, now):
        return
    schedule = cx.store.schedules.get(chat, thread.schedule) if thread.schedule else None
    if schedule and cx.store.chats.is_first(cx.tx, f"edit:{chat.key}:{schedule.id}:{now}"):
        language = cx.language_in(chat, schedule.language)
        text = words_in(language)("schedule.edited", id=schedule.id)
        cx.say(chat, language, text, topic=said.topic, reply_to=said.place)
    task = cx.store.tasks.get(thread.task)
    if task and task.status is Status.RUNNING and cx.store.chats.is_first(cx.tx, f"edit:{task.id}:{now}"):
        cx.say_about(task, Phrase.of("task.edited"))
