"""What a message means, in which language, and which task it is about. Nothing is changed here."""

from dataclasses import replace
from typing import TypeGuard

from config.runtime.wording import language_for, languages, scripts, vocabulary_of
from protocol.card import task_on_card
from protocol.chat import Chat, Person, Said
from protocol.core.steps import Status
from protocol.grammar import Command, Mistake, Request, language_of
from protocol.grammar.language import has_prose
from protocol.grammar.meaning import Takes
from protocol.grammar.parser import Grammar
from protocol.task import Task
from protocol.team import ENGLISH, Language
from protocol.units import MINUTE
from router.context import Context
from router.desk import recordings
from router.desk.message import Message
from router.desk.surroundings import in_words, request_before
from router.features import ABILITIES
from store.chats import Thread

Meaning = Request | Command | Mistake

GRAMMAR = Grammar(ABILITIES.verbs, vocabulary_of())
_AFTERTHOUGHT = 10 * MINUTE


def has_words(meaning: Meaning | None) -> TypeGuard[Request | Command]:
    """Whether it can have any."""
    if isinstance(meaning, Command):
        return GRAMMAR.takes[meaning.verb] not in (Takes.NOTHING, Takes.TASK, Takes.ANY_TASK)
    return isinstance(meaning, Request)


def task_followed(cx: Context, said: Said, meaning: Meaning | None) -> Task | None:
    """The task that a file or a forward belongs to, where it asks nothing of its own."""
    asks = meaning and not (isinstance(meaning, Request) and not meaning.text and not meaning.mentioned)
    if (
        asks
        or (meaning and recordings.own_recording(said))
        or said.reply_to
        or not (said.attachment or (said.forwarded and in_words(said)))
    ):
        return None
    if not said.forwarded and GRAMMAR.parse(said.text, cx.team, addressed=True) is None:
        return None  # its caption is for somebody else
    task = cx.store.tasks.get(task_id) if (task_id := request_before(cx, said)) else None
    return task if task and not (task.ended or task.broken or task.is_cancelled) else None


def meaning_of(cx: Context, said: Said, chat: Chat, thread: Thread | None) -> Meaning | None:
    is_addressed = bool(
        thread and said.reply_to and (is_ours(cx, said.reply_to.author) or _corrects(cx, said, thread))
    )
    if said.forwarded or (said.album and not said.text and not is_addressed):
        return None
    if chat.is_private:
        meaning = addressed(cx, said.text)
    else:
        meaning = GRAMMAR.parse(said.text, cx.team, addressed=is_addressed)
    if said.spoken and has_words(meaning):
        return replace(meaning, text="\n".join(filter(None, (meaning.text, said.spoken))))
    return meaning


def addressed(cx: Context, text: str) -> Meaning | None:
    """Where nobody else is there to be meant."""
    return GRAMMAR.parse(text, cx.team, addressed=True) or GRAMMAR.parse(f"/task {text}", cx.team)


def _corrects(cx: Context, said: Said, thread: Thread) -> bool:
    """A reply to a member's own message needs no mention from the task's requester, while it is fresh."""
    task = cx.store.tasks.get(thread.task)
    if not task or task.ended or said.sender.id != task.requester.id:
        return False
    return task.status.is_open or cx.now - task.since < _AFTERTHOUGHT


def thread_replied_to(cx: Context, said: Said) -> Thread | None:
    """By the message's id where this account knows it, else by the id on the card."""
    if (quoted := said.reply_to) is None:
        return None
    if (thread := cx.store.chats.thread_at(said.place.but(message=quoted.message))) and thread.task:
        return thread
    if is_ours(cx, quoted.author) and (card := task_on_card(quoted.text)):
        label, task = card
        agent = cx.team.find(label)
        return Thread(task=task, agent=agent.name if agent in cx.team.workers and agent else None)
    return None


def only_acknowledges(message: Message, meaning: Meaning | None) -> bool:
    """A sticker or a GIF counts as an emoji does."""
    said = message.said
    is_gesture = not said.text and (bool(said.emoji) or said.medium in ("sticker", "animation"))
    holds_more = said.attachment or said.unreadable or (said.described and not is_gesture)
    if not isinstance(meaning, Request) or meaning.passed or holds_more or is_bare(meaning):
        return False  # a bare mention asks for attention
    if not vocabulary_of().acknowledges(meaning.text):
        return False
    task_id = meaning.parameters.task or (message.thread and message.thread.task)
    task = message.cx.store.tasks.get(task_id) if task_id else None
    if (
        task
        and task.status is Status.RUNNING
        and vocabulary_of().yes_or_no(meaning.text or said.emoji) is False
    ):
        return False
    return not (task and (meaning.text or is_gesture) and task.awaits_an_answer)


def is_bare(meaning: Meaning) -> bool:
    return isinstance(meaning, Request) and meaning.mentioned and not meaning.text


def is_ours(cx: Context, person: Person) -> bool:
    return any(bot.id == person.id for bot in cx.bots.values())


def language_to_answer(cx: Context, said: Said, chat: Chat, meaning: Meaning | None) -> Language:
    """A command has no words to go by. Then the sender's app decides, or else the chat's recent requests."""
    words = f"{said.text}\n{said.spoken}"
    guess = language_of(words, scripts())
    wordless = meaning is None or (not isinstance(meaning, Mistake) and not meaning.text)
    if guess == ENGLISH and (wordless or not has_prose(words)):
        usual = cx.store.chats.usual_language(chat)
        guess = language_for(said.locale, usual if usual in languages() else ENGLISH)
    return cx.language_in(chat, guess)
