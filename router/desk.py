"""The front desk: whether a message or a press is for us, whether it is admitted, and who takes it."""

import structlog

from config import policy
from config.wording import words_in
from protocol.chat import Chat, Person, Pressed, Said
from protocol.grammar import Command, Mistake, Request, acknowledges, language_of, parse, task_on_card
from protocol.mail import Letter, Wish
from protocol.orders import PopUp
from protocol.steps import Status
from protocol.team import Language
from router import commands, requests
from router.alerts import open_line
from router.context import Context
from router.ordering import read_button
from router.run import Run
from router.visit import Refusal, Visit, digest
from store.chats import Thread

log = structlog.get_logger()


def hear(cx: Context, said: Said, at: float) -> None:
    chat = cx.store.chats.find(said.place.chat)
    if said.forwarded or said.sender.id in (bot.id for bot in cx.bots.values()):
        return
    if said.edited:
        _note_edit(cx, said)
        return

    thread = _thread_replied_to(cx, said)
    meaning = parse(said.text, cx.team, addressed=chat.is_private or thread is not None)
    if meaning is None and chat.is_private:  # nobody else is there to be meant
        meaning = parse(f"/task {said.text}", cx.team)
    if meaning is None or not _admits(cx, said.place.account, chat, said.sender):
        return
    visit = Visit(cx, said, chat, at, thread, _language(cx, said, chat, meaning))
    if _only_acknowledges(visit, meaning) or not cx.store.chats.first_hearing(cx.tx, _identity(said)):
        return
    if chat.is_private:
        open_line(cx, chat.id, visit.language)
    try:
        match meaning:
            case Request():
                requests.take(visit, meaning)
            case Command():
                commands.obey(visit, meaning)
            case Mistake():
                raise Refusal(f"mistake.{meaning.kind}", word=meaning.word, hint=meaning.hint)
    except Refusal as refusal:
        log.info("message.refused", chat=chat.id, sender=said.sender.id, reason=refusal.phrase)
        visit.answer(visit.words(refusal.phrase, **refusal.values))


def press(cx: Context, pressed: Pressed, at: float) -> None:
    if not cx.store.chats.first_hearing(cx.tx, f"press:{pressed.query}"):
        return
    chat, account = cx.store.chats.find(pressed.place.chat), pressed.place.account
    task_id, order, choice = read_button(pressed.data)
    task = cx.store.tasks.get(task_id)
    if task and task.chat.key != chat.key:
        task = None

    if not _admits(cx, account, chat, pressed.sender):
        outcome = "refused"
    elif task and task.offer and task.offer.order == order and choice in task.offer.choices:
        terms, is_operator = (
            cx.terms(chat, task.language, meeting=task.is_meeting),
            policy.is_operator(cx.config, pressed.sender),
        )
        letter = Letter(
            wish=Wish.CHOICE,
            sender=pressed.sender,
            at=at,
            terms=terms,
            text=choice,
            from_operator=is_operator,
        )
        outcome = (
            "taken" if task.offer.audience.includes(letter, task.requester) else f"only_{task.offer.audience}"
        )
        if outcome == "taken":
            Run(cx, task).receiving(letter).advance()
    else:
        outcome = "stale"
    words = words_in(task.language if task else cx.language_in(chat, Language.EN))
    cx.gesture(account, chat, PopUp(query=pressed.query, text=words(f"pop_up.{outcome}")))


def _admits(cx: Context, account: str, chat: Chat, sender: Person) -> bool:
    config = cx.config
    speaker = account if chat.is_private else config.router
    if reason := policy.refusal(config, speaker, chat, posting=True):
        fix = policy.admit_line(config, config.router, chat.id)
        log.warning("chat.not_admitted", chat=chat.id, sender=sender.id, reason=reason, fix=fix)
        return False
    if not policy.allows(config, chat, sender):
        reason = "not in trusted_bots" if sender.is_bot else "not in the group's allow_from"
        log.warning("sender.not_admitted", chat=chat.id, sender=sender.id, reason=reason)
        return False
    return True


def _thread_replied_to(cx: Context, said: Said) -> Thread | None:
    """By the message's id where this account knows it, else by the id on the card."""
    quoted = said.reply_to
    if quoted is None or quoted.author not in (bot.id for bot in cx.bots.values()):
        return None
    if thread := cx.store.chats.thread_at(said.place.but(message=quoted.message)):
        return thread
    if card := task_on_card(quoted.text):
        label, task = card
        agent = cx.team.find(label)
        return Thread(task=task, agent=agent.name if agent in cx.team.workers and agent else None)
    return None


def _only_acknowledges(visit: Visit, meaning: Request | Command | Mistake) -> bool:
    if not isinstance(meaning, Request) or meaning.passed or not acknowledges(meaning.text):
        return False
    if not meaning.text and meaning.mentioned:  # a bare mention asks for attention
        return False
    task = visit.cx.store.tasks.get(visit.thread.task) if visit.thread else None
    return not (task and meaning.text and (task.status is Status.WAITING or task.offer))


def _note_edit(cx: Context, said: Said) -> None:
    """Telegram also reports edits that change no word, and may report one twice."""
    thread, now = cx.store.chats.thread_at(said.place), digest(said.text)
    if thread is None or thread.digest in (None, now):
        return
    task = cx.store.tasks.get(thread.task)
    if (
        task
        and task.status is Status.RUNNING
        and cx.store.chats.first_hearing(cx.tx, f"edit:{task.id}:{now}")
    ):
        cx.say_about(task, "task.edited")


def _language(cx: Context, said: Said, chat: Chat, meaning: Request | Command | Mistake) -> Language:
    """A command has no words to go by, so the language of the sender's app decides."""
    wordless = isinstance(meaning, Command) or (isinstance(meaning, Request) and not meaning.text)
    guess = Language.ZH if wordless and said.locale.startswith("zh") else language_of(said.text)
    return cx.language_in(chat, guess)


def _identity(said: Said) -> str:
    """The same for every bot's copy of a message. In a basic group the copies' ids differ."""
    place = said.place
    if place.is_shared or place.chat > 0:
        return f"{place.chat}:{place.message}:{said.date}"
    content = digest(said.text + (said.reply_to.text if said.reply_to else ""))
    return f"{place.chat}:{said.sender.id}:{said.date}:{content}"
