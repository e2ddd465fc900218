"""A request from `passto ask` starts a relay task, and can do nothing else."""

from config.runtime import policy
from config.runtime.wording import scripts, words_in
from protocol.attachments import Received
from protocol.chat import SCRIPTS, Chat, Person, Place, Said
from protocol.grammar import Mistake, Request, language_of
from protocol.relay.case import Case
from protocol.relay.procedure import RELAY
from protocol.task import Task
from protocol.team import ENGLISH
from router.context import Context
from router.desk.message import Message, Refusal
from router.desk.repositories import with_repository
from router.events.reading import addressed
from router.starting import Origin
from store.files import hand_over
from store.inbox import Asked
from store.receipts import Receipt


def take(cx: Context, asked: Asked) -> None:
    # It comes twice where the script lost its connection to Redis.
    if cx.now >= asked.until or not cx.store.chats.is_first(cx.tx, f"script:{asked.id}"):
        return
    chat = cx.store.chats.find(asked.chat)
    try:
        receipt = Receipt(task=_start(cx, chat, asked).id)
    except Refusal as refusal:
        cx.refuse("script.refused", chat, refusal.reason)
        receipt = Receipt(refusal=refusal.phrase.said(words_in(ENGLISH)))
    cx.store.receipts.give(cx.tx, asked.id, receipt)


def _start(cx: Context, chat: Chat, asked: Asked) -> Task:
    config = cx.config
    if reason := policy.closed(config, config.router, chat):
        raise Refusal(
            "script.not_admitted", why=reason, fix=policy.admit_line(config, config.router, chat.id)
        )
    request, sender = _request_in(cx, chat, asked.text), Person(id=SCRIPTS, name=f"{asked.source} (script)")
    language = cx.language_in(chat, language_of(request.text, scripts()))
    # It meets the checks and the rules of a member's message, though it has no place in the chat.
    nowhere = Place(account=config.router, chat=chat.id, message=0)
    said = Said(place=nowhere, topic=asked.topic, date=int(cx.now), sender=sender, text=asked.text)
    message = Message(cx, said, chat, cx.now, None, language, asked.id)
    message.check_length(request.text + (request.parameters.deliverable or ""))
    message.check_capacity()
    size = sum(document.blob.size for document in asked.documents)
    if size and cx.store.holdings.lack(chat.key, size, config.limits.storage):
        raise Refusal("unreadable.storage_full")

    letter = message.letter(request.parameters, request.text).but(place=None, to=request.agent)
    case = Case.opened_by(letter).holding(Received(documents=asked.documents), sender.name)
    origin = Origin(chat, asked.topic, language, sender, cx.now)
    task = origin.start(cx, RELAY, request.text, case.but(unseen_from=asked.source))
    hand_over(cx.store.holdings, cx.tx, task, asked.staged, config.limits.storage)
    return task


def _request_in(cx: Context, chat: Chat, text: str) -> Request:
    meaning = addressed(cx, text)
    if isinstance(meaning, Mistake):
        raise Refusal(f"mistake.{meaning.kind}", word=meaning.word, hint=meaning.hint)
    if not isinstance(meaning, Request) or meaning.parameters.task:
        raise Refusal("script.only_starts")
    if not (request := with_repository(cx, chat, meaning)).text:
        raise Refusal("refusal.empty", mention="passto ask --group ID")
    return request
