"""A message that was held for its recording goes on, with the words that were heard in it."""

from config.runtime.wording import language_for, scripts
from protocol.card import quoting
from protocol.chat import Chat
from protocol.failure import Cause, Failure
from protocol.grammar import language_of
from protocol.orders import Send
from protocol.speech import Transcript
from protocol.wording import cause_of
from router.context import Context
from router.desk import recordings
from router.desk.admission import admits
from router.desk.message import Message, Refusal
from router.events import messages
from router.features.usage import warn_of_budget
from store.bundles import Bundle


def go_on(cx: Context, chat: Chat, held: Bundle, result: Transcript | Failure) -> None:
    said, *copies = held.parts
    if not admits(cx, said.place.account, chat, said.sender):
        return
    words = result.text if isinstance(result, Transcript) else ""
    language = cx.language_in(chat, language_of(words, scripts()) if words else language_for(said.locale))
    message = Message(cx, said, chat, held.at, None, language, held.identity)
    if isinstance(result, Failure) and result.cause is Cause.DEADLINE:
        messages.refuse(message, recordings.refusal_for(message, "too_slow"))
    elif isinstance(result, Failure):
        cause = result.but(cause=Cause.DAILY_BUDGET) if result.cause is Cause.BUDGET else result
        messages.refuse(message, Refusal("speech.failed", cause=cause_of(cause)))
    elif result.lack:
        messages.refuse(message, recordings.refusal_for(message, result.lack))
    else:
        spoken = recordings.with_words(said, words, is_bare=messages.only_calls(cx, said))
        task = messages.take(cx, spoken, chat, cx.now, identity=held.identity, copies=copies, was_held=True)
        _show(message, words, task)
    warn_of_budget(cx, chat, said.topic, language, result)


def _show(message: Message, words: str, task: str) -> None:
    """With the task's id, so that a reply to it can put right what was misheard."""
    cx, said = message.cx, message.said
    heading = cx.signed((task and f"{task} · ") + message.words("speech.heard"))
    card = quoting(heading, words, "heard.txt")
    cx.send(
        message.chat, message.language, Send(card=card, topic=said.topic, reply_to=said.place, urgent=True)
    )
