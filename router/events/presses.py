"""A button acts once, and whoever presses it gets a pop-up that says what came of it."""

from config.runtime import policy
from config.runtime.wording import words_in
from protocol.chat import Chat, Pressed
from protocol.mail import Letter, Wish
from protocol.orders import PopUp
from protocol.task import Task
from protocol.team import ENGLISH
from router.context import Context
from router.desk.admission import admits
from router.operating import notices
from router.ordering import read_button
from router.run import Run


def press(cx: Context, pressed: Pressed, at: float) -> None:
    if not cx.store.chats.is_first(cx.tx, f"press:{pressed.query}"):
        return
    chat, account = cx.store.chats.find(pressed.place.chat), pressed.place.account
    task_id, order, choice = read_button(pressed.data)
    task = cx.store.tasks.get(task_id)
    if task and task.chat.key != chat.key:
        task = None

    if not admits(cx, account, chat, pressed.sender):
        outcome = "refused"
    elif task_id == notices.RESTART:
        outcome = notices.answer_proposal(cx, pressed, order, choice)
    elif task_id == notices.TEST_BUTTON:
        outcome = "works"
    elif task:
        outcome = _choose(cx, task, order, _letter(cx, task, chat, pressed, choice, at))
    else:
        outcome = "stale"
    words = words_in(task.language if task else cx.language_in(chat, ENGLISH))
    said = words(f"pop_up.{outcome}", choice=words.phrases.get(f"button.{choice}"))
    cx.gesture(account, chat, PopUp(query=pressed.query, text=said))


def _choose(cx: Context, task: Task, order: str, letter: Letter) -> str:
    """Returns the key of the pop-up."""
    offer = task.offer
    if offer is None or offer.order != order or letter.text not in offer.choices:
        return "stale"
    if task.is_cancelled:  # a card that was on its way can still bring buttons
        return "stale"
    if offer.until and cx.now >= offer.until:
        return "expired"
    if not offer.audience.includes(letter, task.requester):
        return f"only_{offer.audience}"
    Run(cx, task).receiving(letter).advance()
    return "taken"


def _letter(cx: Context, task: Task, chat: Chat, pressed: Pressed, choice: str, at: float) -> Letter:
    return Letter(
        wish=Wish.CHOICE,
        sender=pressed.sender,
        at=at,
        terms=cx.terms(chat, task.language, meeting=task.is_meeting),
        text=choice,
        from_operator=policy.is_operator(cx.config, pressed.sender),
    )
