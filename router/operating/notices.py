"""What the Router does for operators: tells them how things stand, and asks before a restart."""

from uuid import uuid4

import structlog

from config.runtime import policy
from config.runtime.wording import language_for, words_in
from protocol.card import Card, stamped
from protocol.chat import Chat, Joined, Pressed
from protocol.core import stamps
from protocol.core.questions import Choice
from protocol.foreign import one_line
from protocol.orders import Button, Edit, Send
from protocol.team import ENGLISH, Language
from protocol.wording import Words
from router.alerts import alert
from router.context import Context
from router.desk.message import Message, Refusal
from router.operating import overview, timeline
from store.inbox import Proposal

log = structlog.get_logger()

RESTART = "restart"  # stands where other buttons name their task
TEST_BUTTON = "doctor"  # likewise, on the button that `passto doctor --live` posts
UPGRADE = 5.0  # seconds that a join waits for the news of an upgrade
_CHOICES = ("restart", "not_now")
_MOMENTS = 18  # that fit one message


def tell_status(message: Message, task_id: str | None) -> None:
    """In a private chat, where an id from any group may be asked about."""
    cx, words, timezone = message.cx, message.words, message.cx.config.timezone
    if task_id is None:
        message.answer(overview.describe(overview.overview(cx.store, cx.config, most=6), words, timezone))
    elif task := cx.store.tasks.get(task_id):
        message.answer(timeline.describe(timeline.timeline(cx.store, task, words), words, timezone, _MOMENTS))
    else:
        raise Refusal("refusal.no_task", task=task_id)


def open_line(cx: Context, operator: int, language: Language) -> None:
    """An operator has written to the Router, which may now write back."""
    is_new = cx.store.operators.language(operator) is None
    for notice in cx.store.operators.reach(cx.tx, operator, language):
        cx.say(Chat(id=operator), language, notice)
    if is_new and (proposal := cx.store.operators.proposal()):
        _put(cx, proposal, operator, language)


def joined(cx: Context, event: Joined, *, may_wait: bool = True) -> None:
    """A group that becomes a supergroup is joined anew, and Telegram may say so before it says why."""
    config, chat = cx.config, cx.store.chats.find(event.chat)
    if not (reason := policy.refusal(config, config.router, chat, posting=True)):
        if cx.store.chats.first_greeting(cx.tx, chat) and chat.was is None:
            language = cx.language_in(chat, language_for(event.locale))
            cx.say(chat, language, words_in(language)("greeting", mention=cx.mention))
    elif may_wait and not (chat.can_be_upgraded or chat.was) and _names_a_basic_group(cx):
        cx.store.chats.hold_join(cx.tx, event, until=cx.now + UPGRADE)
    elif cx.store.chats.is_first(cx.tx, f"joined:{chat.id}"):
        fix = policy.admit_line(config, config.router, chat.id)
        cx.refuse("chat.not_admitted", chat, reason, sender=event.by.id, fix=fix)
        alert(cx, "not_admitted", title=one_line(event.title, 60), chat=chat.id, by=event.by.id, fix=fix)


def settle_joins(cx: Context) -> None:
    """Just after a start, the news of an upgrade may still lie with Telegram."""
    if _names_a_basic_group(cx) and cx.now >= cx.awake_since + UPGRADE:
        for event in cx.store.chats.take_joins(cx.tx, cx.now):
            joined(cx, event, may_wait=False)


def propose(cx: Context, proposal: Proposal) -> None:
    """Each edit of the config voids the proposal before it, so a yes covers only what its card named."""
    proposal = proposal.but(id=uuid4().hex[:12])
    cx.store.operators.set_proposal(cx.tx, proposal if proposal.keys else None)
    for operator in cx.config.operators if proposal.keys else ():
        if language := cx.store.operators.language(operator):
            _put(cx, proposal, operator, language)


def answer_proposal(cx: Context, pressed: Pressed, order: str, choice: str) -> str:
    """Returns the key of the pop-up."""
    proposal = cx.store.operators.proposal()
    if not policy.is_operator(cx.config, pressed.sender):
        return "only_operators"
    if not (proposal and order == f"{RESTART}-{proposal.id}" and choice in _CHOICES):
        return "stale"
    log.info("restart.answered", operator=pressed.sender.id, choice=choice)
    cx.store.operators.set_proposal(cx.tx, None)
    place, words = pressed.place, words_in(cx.store.operators.language(pressed.sender.id) or ENGLISH)
    text = stamped(_card(cx, proposal, words), stamps.chosen(Choice(choice, pressed.sender)), words)
    cx.gesture(place.account, Chat(id=place.chat), Edit(place=place, text=text, is_final=True))
    if choice == "restart":
        cx.store.operators.approve_restart(cx.tx, proposal.proposer)
    return "taken"


def _names_a_basic_group(cx: Context) -> bool:
    return any(chat.can_be_upgraded for chat in policy.named_groups(cx.config))


def _card(cx: Context, proposal: Proposal, words: Words) -> Card:
    keys = proposal.keys
    agents = {key.split(".")[1] for key in keys if key.startswith("agents.")}
    only_agents = all(key.startswith("agents.") for key in keys)
    commands = ["passto router", *(f"passto worker {name}" for name in sorted(agents - {cx.config.router}))]
    processes = ", ".join(commands) if only_agents else words("restart.all")
    said = (
        "reason",
        "new_store" if {"redis_url", "data_dir"} & set(keys) else "affected",
        "time",
        "supervised" if proposal.supervised else "by_hand",
    )
    text = "\n".join(words(f"restart.{each}", keys=", ".join(keys), processes=processes) for each in said)
    return Card(text=cx.signed(text), rings=True)


def _put(cx: Context, proposal: Proposal, operator: int, language: Language) -> None:
    words, choices = words_in(language), _CHOICES if proposal.supervised else ()
    buttons = tuple(
        Button(label=words(f"button.{each}"), data=f"{RESTART}-{proposal.id}:{each}") for each in choices
    )
    cx.send(Chat(id=operator), language, Send(card=_card(cx, proposal, words), buttons=buttons))
