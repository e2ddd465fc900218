"""Runs the errands of protocol/meetings/errands.py."""

from config.runtime.prompting import templates
from protocol.attachments import Received
from protocol.card import File
from protocol.ledger import Decision
from protocol.mail import Wish
from protocol.meetings import errands
from protocol.meetings.errands import Floor, Started
from protocol.meetings.minutes import Cover, Minutes
from protocol.meetings.policy import Policy
from protocol.relay.case import Case
from protocol.steps import Done
from protocol.task import Task
from protocol.wording import day_of
from router.context import Context
from router.desk import requests
from router.meetings import convening
from router.memory.recall import recall


def take_floor(request: errands.TakeFloor, cx: Context, task: Task) -> Floor | None:
    first = cx.store.floors.join(cx.tx, task)
    if first == task.id or any(letter.wish is Wish.CANCEL for letter in task.mailbox):
        return Floor(at=cx.now)
    return None if request.wait else Floor(at=cx.now, behind=first)


def read_policy(_request: errands.ReadPolicy, cx: Context, task: Task) -> Policy:
    policies = cx.config.library.policies
    return next((policies[chat] for chat in task.chat.ids if chat in policies), Policy())


def archive(request: errands.Archive, cx: Context, task: Task) -> Minutes | Done:
    cover = Cover(
        task=task.id,
        meeting=task.procedure,
        subject=request.subject or task.title,
        requester=task.requester.name,
        day=day_of(task.created, cx.config.timezone),
        topic=task.topic,
    )
    cx.store.archives.add(cx.tx, task.chat, cover, request.entries)
    if not request.read_back:
        return Done()
    new = {entry.number: entry for entry in request.entries}
    return Minutes.of(cover, cx.store.archives.entries(task.chat, task.id) | new)


def save_version(request: errands.SaveVersion, cx: Context, task: Task) -> Done:
    file = File(name=request.name, content=request.text.encode())
    cx.store.archives.save_version(cx.tx, task.chat, task.id, request.number, file)
    return Done()


def enter(request: errands.Enter, cx: Context, task: Task) -> Decision:
    dated = request.decision.but(
        at=cx.now, review_at=cx.now + request.review_after, topic=task.topic, language=task.language
    )
    return cx.store.ledger.enter(cx.tx, task.chat, dated)


def hand_over(request: errands.HandOver, cx: Context, task: Task) -> Started:
    text = templates().get_template("prompts/meetings/handover.j2").render(dict(request)).strip()
    letter = convening.call_after(cx, task).but(text=text, rules=recall(cx, task.chat, task.topic, text))

    def opening(relay: str) -> Case:
        return Case.opened_by(relay, letter).holding(
            Received(documents=request.documents), letter.sender.name
        )

    return Started(task=requests.start_beside(cx, task, "relay", request.work.headline, opening).id)


def raise_dispute(request: errands.RaiseDispute, cx: Context, task: Task) -> Started:
    case = request.case
    letter = convening.call_after(cx, task, meeting=True).but(rules=case.rules)
    agents = [agent for name in (request.against, request.by) if (agent := case.terms.team.find(name))]
    matter = convening.dispute(cx, task.chat, case.request, letter, agents, case)
    return Started(
        task=requests.start_beside(cx, task, "dispute", task.title, lambda id_: matter.but(task=id_)).id
    )
