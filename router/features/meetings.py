"""What the engine does for every meeting."""

from config.runtime.prompting import fill
from protocol.attachments import Received
from protocol.core.questions import cancels
from protocol.core.steps import Done, Started
from protocol.ledger.decisions import Decision
from protocol.meetings import errands
from protocol.meetings.errands import Floor
from protocol.meetings.minutes import Cover, Minutes
from protocol.meetings.policy import Policy
from protocol.relay.case import Case
from protocol.relay.procedure import RELAY
from protocol.task import Task
from protocol.wording import day_of
from router.context import Context
from router.desk.recall import recall
from router.feature import Feature
from router.features.convening import reseat
from router.starting import Origin


def _take_floor(request: errands.TakeFloor, cx: Context, task: Task) -> Floor | None:
    first = cx.store.floors.join(cx.tx, task)
    if first == task.id or cancels(task.mailbox):
        return Floor(at=cx.now)
    return None if request.wait else Floor(at=cx.now, behind=first)


def _read_policy(_request: errands.ReadPolicy, cx: Context, task: Task) -> Policy:
    policies = cx.config.library.policies
    return next((policies[chat] for chat in task.chat.ids if chat in policies), Policy())


def _archive(request: errands.Archive, cx: Context, task: Task) -> Minutes | Done:
    cover = Cover(
        task=task.id,
        meeting=task.procedure,
        subject=request.subject or task.title,
        requester=task.requester.name,
        day=day_of(task.created, cx.zone_of(task.chat)),
        topic=task.topic,
    )
    cx.store.archives.add(cx.tx, task.chat, cover, request.entries)
    if not request.read_back:
        return Done()
    new = {entry.number: entry for entry in request.entries}
    return Minutes.of(cover, cx.store.archives.entries(task.chat, task.id) | new)


def _enter(request: errands.Enter, cx: Context, task: Task) -> Decision:
    dated = request.decision.but(
        at=cx.now, review_at=cx.now + request.review_after, topic=task.topic, language=task.language
    )
    return cx.store.ledger.enter(cx.tx, task.chat, dated)


def _hand_over(request: errands.HandOver, cx: Context, task: Task) -> Started:
    text = fill("meetings/handover", **dict(request))
    origin, files = Origin.after(cx, task), Received(documents=request.documents)
    letter = origin.call(cx).but(
        text=text, talk=request.forwards, rules=recall(cx, task.chat, task.topic, text)
    )
    case = Case.opened_by(letter).holding(files, letter.sender.name)
    return Started(task=origin.start(cx, RELAY, request.work.headline, case, files_of=task).id)


FEATURE = Feature(
    errands={
        errands.TakeFloor: _take_floor,
        errands.ReadPolicy: _read_policy,
        errands.Reseat: reseat,
        errands.Archive: _archive,
        errands.Enter: _enter,
        errands.HandOver: _hand_over,
    }
)
