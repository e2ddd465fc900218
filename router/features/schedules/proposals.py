"""The `schedule` tool, by which plain words become a card with the times that code has computed."""

from typing import Literal

from config.runtime.wording import words_in
from protocol.chat import SCRIPTS
from protocol.core.chores import WIDTH
from protocol.foreign import in_plain_sight
from protocol.grammar import Parameters
from protocol.schedules import pages
from protocol.schedules.proposal import PROPOSAL, Notice, Proposal, SetSchedule
from protocol.schedules.timing import Mistimed
from protocol.task import Task
from protocol.team import ENGLISH
from protocol.text import units
from protocol.wording import Phrase
from router.context import Context, EngineTool
from router.desk.message import Refusal
from router.features.schedules import setting
from router.starting import Origin
from router.tools import Calling, Unfit


def _propose(
    calling: Calling,
    kind: Literal["reminder", "task"],
    text: str,
    after: str = "",
    at: str = "",
    cron: str = "",
) -> str:
    cx, origin, text, english = calling.cx, calling.origin, in_plain_sight(text), words_in(ENGLISH)
    if origin.requester.id == SCRIPTS:
        raise Unfit("A script asked for this, and only a member can set a schedule. Say so.")
    given = [(way, when) for way, when in (("in", after), ("at", at), ("cron", cron)) if when]
    if len(given) != 1:
        raise Unfit("Give exactly one of after, at and cron.")
    if units(text) > WIDTH:  # the card shows all of it
        raise Unfit(f"The text may have {WIDTH:,} characters. Shorten it.")
    try:
        schedule = setting.drafted(cx, origin, "relay" if kind == "task" else kind, *given[0], text)
        if kind == "task":
            schedule = setting.as_asked(cx, schedule, Parameters())
        setting.check(cx, origin, schedule)
    except (Mistimed, Refusal) as fault:
        raise Unfit(fault.phrase.said(english)) from None
    chore = origin.start(cx, PROPOSAL, text, Proposal(call=calling.call, schedule=schedule))
    times = pages.next_times(schedule, cx.zone_of(origin.chat)).said(english)
    return (
        f"Proposed on a card, in {chore.id}. {times}. Nothing is set until the member presses Confirm, "
        "so say that in one sentence. Do not do the work now, and pass to nobody."
    )


def set_schedule(request: SetSchedule, cx: Context, task: Task) -> Notice:
    schedule, zone = request.schedule, cx.zone_of(task.chat)
    try:
        setting.check(cx, Origin.after(cx, task), schedule)
    except Refusal as refusal:
        return Notice(said=(Phrase.of("schedule.not_set"), refusal.phrase))
    [schedule] = cx.store.schedules.add(cx.tx, task.chat, schedule.started(cx.now))
    return Notice(said=(*pages.card(schedule, zone), Phrase.of("schedule.how_to_delete", id=schedule.id)))


TOOL = EngineTool("schedules", _propose, is_offered=lambda _cx, task: task.schedule is None)
