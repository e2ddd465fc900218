"""Whether a message is for us, whether it is admitted, and who takes it."""

import re
from collections.abc import Sequence
from dataclasses import replace

import structlog

from config.runtime import policy
from config.runtime.wording import scripts, vocabulary_of, words_in
from protocol.attachments import Attachment
from protocol.chat import Chat, Said
from protocol.grammar import Command, Mistake, Request, language_of
from protocol.grammar.meaning import Takes
from protocol.task import Task
from router.context import Context
from router.desk import allowance, answering, recordings
from router.desk.admission import admits
from router.desk.message import Message, Refusal, as_reply, identity_of
from router.desk.surroundings import forget_request, overhear
from router.events.edits import note_edit
from router.events.reading import (
    GRAMMAR,
    Meaning,
    has_words,
    is_bare,
    is_ours,
    language_to_answer,
    meaning_of,
    only_acknowledges,
    task_followed,
    thread_replied_to,
)
from router.features import COMMANDS, relay
from router.intake import describing
from router.operating import notices
from router.succession import as_heard_today
from store.chats import Thread

log = structlog.get_logger()
_A_BATCH = 5  # seconds in which several forwards get one answer


def take(
    cx: Context,
    said: Said,
    chat: Chat,
    at: float,
    *,
    identity: str = "",
    copies: Sequence[Said] = (),
    was_held: bool = False,
) -> str:
    """Gives the id of the task that took it, if any. `was_held`: it is back with its recording's words."""
    if is_ours(cx, said.sender):
        return ""
    said = as_heard_today(cx, said)
    has_files = said.attachment or (said.reply_to and said.reply_to.attachment)
    is_workers_copy = said.place.account != cx.config.router
    if has_files and is_workers_copy and policy.refusal(cx.config, said.place.account, chat, posting=False):
        return ""  # only the bot that heard a file can fetch it, so this waits for another bot's copy
    if said.edited:
        note_edit(cx, said, chat)
        return ""

    thread = thread_replied_to(cx, said)
    meaning = meaning_of(cx, said, chat, thread)
    followed = task_followed(cx, said, meaning)
    is_talk = said.forwarded if followed else (meaning is None or (is_bare(meaning) and not thread))
    is_for_us = meaning or followed or (said.forwarded and chat.is_private)
    if isinstance(meaning, Request) and meaning.mentioned and thread and _has_ended(cx, thread.task):
        thread = None  # then its card is only what a new request points at
    elif isinstance(meaning, Request) and not (thread or followed):
        thread = answering.answered(cx, said, chat, meaning)
    recording = _recording(cx, said, chat, meaning, thread) if is_for_us else None
    if not recording:
        overhear(cx, said, chat, at, is_talk=is_talk)
    if not (is_for_us and admits(cx, said.place.account, chat, said.sender)):
        return ""
    language = language_to_answer(cx, said, chat, meaning)
    message = Message(cx, said, chat, at, thread, language, identity or identity_of(said), copies)
    if not (followed or recording) and only_acknowledges(message, meaning):
        return ""
    if not (was_held or _is_first(message)):
        return ""
    if chat.is_private and not was_held:
        notices.open_line(cx, chat.id, message.language)
    elif said.title:
        cx.store.chats.name(cx.tx, chat, said.title)
    if recording:
        _hold(message, recording)
    elif followed:
        _follow(message, followed)
    elif meaning:
        _serve(message, meaning)
    elif cx.store.chats.is_first(cx.tx, f"forwards:{chat.id}", _A_BATCH):
        message.answer(message.words("forwarded"))
    return "".join(message.accepted[-1:])


def only_calls(cx: Context, said: Said) -> bool:
    """It is a mention with no words, so a recording that it replies to is the request."""
    meaning = GRAMMAR.parse(said.text, cx.team)
    return not said.spoken and meaning is not None and is_bare(meaning)


def refuse(message: Message, refusal: Refusal) -> None:
    cx, said = message.cx, message.said
    forget_request(cx, said)
    cx.refuse("message.refused", message.chat, refusal.reason, sender=said.sender.id)
    if allowance.allows(message):
        message.refuse(refusal)


def _recording(
    cx: Context, said: Said, chat: Chat, meaning: Meaning | None, thread: Thread | None
) -> Attachment | None:
    """Of a message that is for us, the recording whose words would be read."""
    if not (said.forwarded or has_words(meaning)):
        return None
    if own := recordings.own_recording(said):
        return own
    reads_quotes = policy.group(cx.config, chat).context or only_calls(cx, said)
    return recordings.quoted_recording(said) if reads_quotes and not (thread or said.forwarded) else None


def _hold(message: Message, recording: Attachment) -> None:
    try:
        recordings.hold(message, recording)
    except Refusal as refusal:
        refuse(message, refusal)


def _follow(message: Message, task: Task) -> None:
    try:
        message.follow(task)
    except Refusal as refusal:
        forget_request(message.cx, message.said)  # or each further forward would be refused too
        message.answer(refusal.phrase.said(message.words))


def _is_first(message: Message) -> bool:
    """One message acts once, however many bots heard it, and whether or not they heard it as a reply."""
    cx, said, chats = message.cx, message.said, message.cx.store.chats
    if not message.chat.can_be_upgraded:
        return chats.is_first(cx.tx, message.identity)
    twin = identity_of(said.but(reply_to=None)) if said.reply_to else as_reply(said)
    if not chats.was_heard(twin) and chats.is_first(cx.tx, message.identity):
        if said.reply_to:
            chats.is_first(cx.tx, as_reply(said))
        return True
    # There only the Router's own copy has the id that it can react to.
    if said.place.account == cx.config.router and (
        task := chats.taken_for(message.identity) or chats.taken_for(twin)
    ):
        message.mark(task, said)
    return False


def _serve(message: Message, meaning: Meaning) -> None:
    cx, chat, said, thread = message.cx, message.chat, message.said, message.thread
    is_cancel = isinstance(meaning, Command) and meaning.verb == "cancel"
    counts_at_once = isinstance(meaning, Command) and not is_cancel  # the others count where they are refused
    if counts_at_once and not allowance.allows(message):
        forget_request(cx, said)
        return
    try:
        match meaning:
            case Request() if chat.is_private and not thread and re.fullmatch(r"[Tt]\d+", meaning.text):
                notices.tell_status(message, meaning.text.upper())
            case Request():
                relay.take(message, _with_content(message, meaning))
                if not thread and (asking := answering.passed_over(cx, said, chat, meaning)):
                    message.answer(message.words("task.passed_over", task=asking.id, title=asking.title))
                if said.unreadable:
                    message.answer(message.words("in_part", kind=_name_of(message, said.unreadable)))
            case Command():
                if GRAMMAR.takes[meaning.verb] is not Takes.DOCUMENT:
                    message.check_length(meaning.text.strip())
                COMMANDS[meaning.verb](message, meaning)
            case Mistake():
                raise Refusal(f"mistake.{meaning.kind}", word=meaning.word, hint=meaning.hint)
    except Refusal as refusal:
        forget_request(cx, said)
        if isinstance(meaning, Mistake):  # not kept, or typos would crowd out what an operator looks for
            log.info("message.mistaken", chat=chat.id, sender=said.sender.id, reason=meaning.kind)
        else:
            cx.refuse("message.refused", chat, refusal.reason, sender=said.sender.id)
        if counts_at_once or allowance.allows(message):
            message.refuse(refusal, urgent=is_cancel)


def _with_content(message: Message, request: Request) -> Request:
    """With what is not text put into words. Where a member sent nothing that can be read, they are told."""
    said = message.said
    if said.unread and not (request.text or said.but(text="").is_readable):
        raise Refusal("refusal.unreadable", kind=_name_of(message, said.unread))
    if said.emoji and vocabulary_of().yes_or_no(said.emoji) is not None:
        return replace(request, text=said.emoji)
    lacking = said.unreadable and describing.unreadable(said.unreadable)
    return replace(request, text="\n".join(filter(None, (request.text, said.described, lacking))))


def _name_of(message: Message, kind: str) -> str:
    return message.words.phrases.get(f"kind.{kind}") or message.words("kind.unknown")


def apologise(cx: Context, said: Said) -> None:
    """For a message that could not be handled, if it may have been for us."""
    chat = cx.store.chats.find(said.place.chat)
    is_for_us = chat.is_private or said.reply_to or re.search("[@＠/]", said.text)
    if not (is_for_us and admits(cx, said.place.account, chat, said.sender)):
        return
    language = cx.language_in(chat, language_of(said.text, scripts()))
    cx.say(chat, language, words_in(language)("refusal.internal"), topic=said.topic, reply_to=said.place)


def _has_ended(cx: Context, task_id: str) -> bool:
    task = cx.store.tasks.get(task_id)
    return task is None or task.ended
