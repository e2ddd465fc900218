"""Whether a message is for us, whether it is admitted, and who takes it."""

import re
from functools import cache

import structlog

from config.runtime import policy
from config.runtime.wording import language_for, scripts, vocabulary_of, words_in
from protocol.card import task_on_card
from protocol.chat import Chat, Person, Said
from protocol.core.steps import Status
from protocol.grammar import Command, Mistake, Request, language_of
from protocol.grammar.meaning import Takes
from protocol.grammar.parser import Grammar
from protocol.team import ENGLISH, Language
from protocol.wording import Phrase
from router.context import Context
from router.desk.admission import admits
from router.desk.message import Message, Refusal, digest
from router.desk.surroundings import overhear
from router.features import ABILITIES, COMMANDS, relay
from router.operating import notices
from store.chats import Thread

log = structlog.get_logger()

Meaning = Request | Command | Mistake


def hear(cx: Context, said: Said, at: float) -> None:
    chat = cx.store.chats.find(said.place.chat)
    if _is_ours(cx, said.sender) or not (said.text or said.attachment):
        return
    has_files = said.attachment or (said.reply_to and said.reply_to.attachment)
    is_workers_copy = said.place.account != cx.config.router
    if has_files and is_workers_copy and policy.refusal(cx.config, said.place.account, chat, posting=False):
        return  # only the bot that heard a file can fetch it, so this waits for another bot's copy
    if said.edited:
        _note_edit(cx, said)
        return

    thread = _thread_replied_to(cx, said)
    meaning = _meaning(cx, said, chat, thread)
    overhear(cx, said, chat, at, is_talk=meaning is None or (_is_bare(meaning) and not thread))
    if meaning is None or not admits(cx, said.place.account, chat, said.sender):
        return
    if isinstance(meaning, Request) and meaning.mentioned and thread and _has_ended(cx, thread.task):
        thread = None  # then its card is only what a new request points at
    message = Message(cx, said, chat, at, thread, _language(cx, said, chat, meaning))
    if _only_acknowledges(message, meaning):
        return
    if not cx.store.chats.is_first(cx.tx, message.identity):
        # In a basic group only the Router's own copy has the id that it can react to.
        is_routers_copy = chat.can_be_upgraded and said.place.account == cx.config.router
        if is_routers_copy and (task := cx.store.chats.taken_for(message.identity)):
            message.mark(task)
        return
    if chat.is_private:
        notices.open_line(cx, chat.id, message.language)
    elif said.title:
        cx.store.chats.name(cx.tx, chat, said.title)
    _serve(message, meaning)


def _serve(message: Message, meaning: Meaning) -> None:
    cx, chat, said, thread = message.cx, message.chat, message.said, message.thread
    try:
        match meaning:
            case Request() if chat.is_private and not thread and re.fullmatch(r"[Tt]\d+", meaning.text):
                notices.tell_status(message, meaning.text.upper())
            case Request():
                relay.take(message, meaning)
            case Command():
                if _grammar().takes[meaning.verb] is not Takes.DOCUMENT:
                    message.check_length(meaning.text.strip())
                COMMANDS[meaning.verb](message, meaning)
            case Mistake():
                raise Refusal(f"mistake.{meaning.kind}", word=meaning.word, hint=meaning.hint)
    except Refusal as refusal:
        if isinstance(meaning, Mistake):  # not kept, or typos would crowd out what an operator looks for
            log.info("message.mistaken", chat=chat.id, sender=said.sender.id, reason=meaning.kind)
        else:
            cx.refuse("message.refused", chat, refusal.reason, sender=said.sender.id)
        message.answer(refusal.phrase.said(message.words))


def apologise(cx: Context, said: Said) -> None:
    """For a message that could not be handled, if it may have been for us."""
    chat = cx.store.chats.find(said.place.chat)
    is_for_us = chat.is_private or said.reply_to or re.search("[@＠/]", said.text)
    if not (is_for_us and admits(cx, said.place.account, chat, said.sender)):
        return
    language = cx.language_in(chat, language_of(said.text, scripts()))
    cx.say(chat, language, words_in(language)("refusal.internal"), topic=said.topic, reply_to=said.place)


@cache
def _grammar() -> Grammar:
    return Grammar(ABILITIES.verbs, vocabulary_of())


def _meaning(cx: Context, said: Said, chat: Chat, thread: Thread | None) -> Meaning | None:
    # A reply to a member's own request belongs to its task too, but only one to our card needs no mention.
    to_a_card = bool(thread and said.reply_to and _is_ours(cx, said.reply_to.author))
    if said.forwarded or (said.album and not said.text and not to_a_card):
        return None
    meaning = _grammar().parse(said.text, cx.team, addressed=chat.is_private or to_a_card)
    if meaning is None and chat.is_private:  # nobody else is there to be meant
        return _grammar().parse(f"/task {said.text}", cx.team)
    return meaning


def _thread_replied_to(cx: Context, said: Said) -> Thread | None:
    """By the message's id where this account knows it, else by the id on the card."""
    if (quoted := said.reply_to) is None:
        return None
    if thread := cx.store.chats.thread_at(said.place.but(message=quoted.message)):
        return thread
    if _is_ours(cx, quoted.author) and (card := task_on_card(quoted.text)):
        label, task = card
        agent = cx.team.find(label)
        return Thread(task=task, agent=agent.name if agent in cx.team.workers and agent else None)
    return None


def _only_acknowledges(message: Message, meaning: Meaning) -> bool:
    if (
        not isinstance(meaning, Request)
        or meaning.passed
        or message.said.attachment
        or not vocabulary_of().acknowledges(meaning.text)
    ):
        return False
    if _is_bare(meaning):  # it asks for attention
        return False
    task_id = meaning.parameters.task or (message.thread and message.thread.task)
    task = message.cx.store.tasks.get(task_id) if task_id else None
    return not (task and meaning.text and task.awaits_an_answer)


def _is_bare(meaning: Meaning) -> bool:
    return isinstance(meaning, Request) and meaning.mentioned and not meaning.text


def _is_ours(cx: Context, person: Person) -> bool:
    return any(bot.id == person.id for bot in cx.bots.values())


def _note_edit(cx: Context, said: Said) -> None:
    """Telegram also reports edits that change no word, and may report one twice."""
    thread, now = cx.store.chats.thread_at(said.place), digest(said.text)
    if thread is None or thread.digest in (None, now):
        return
    task = cx.store.tasks.get(thread.task)
    if task and task.status is Status.RUNNING and cx.store.chats.is_first(cx.tx, f"edit:{task.id}:{now}"):
        cx.say_about(task, Phrase.of("task.edited"))


def _language(cx: Context, said: Said, chat: Chat, meaning: Meaning) -> Language:
    """A command has no words to go by, so the language of the sender's app decides."""
    wordless = not isinstance(meaning, Mistake) and not meaning.text
    by_app = language_for(said.locale) if wordless else ENGLISH
    guess = language_of(said.text, scripts()) if by_app == ENGLISH else by_app
    return cx.language_in(chat, guess)


def _has_ended(cx: Context, task_id: str) -> bool:
    task = cx.store.tasks.get(task_id)
    return task is None or task.ended
