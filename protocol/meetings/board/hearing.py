"""/hearing: four turns on a bold plan, after which the chair writes a cautious one."""

from functools import partial

from protocol.core.steps import Procedure, since
from protocol.meetings.board import cards
from protocol.meetings.board.arithmetic import accounts, profit
from protocol.meetings.board.forms import INPUTS, Advice, Feasibility, Figures, Intent, Proposal, Rebuttal
from protocol.meetings.board.state import CHAIR, REVIEWERS, SEATS, Board, Motion, Stage
from protocol.meetings.briefing import rotated
from protocol.meetings.deciding import inquire, positions
from protocol.meetings.forms import Checks, texts_in
from protocol.meetings.minutes import figure, phrase
from protocol.meetings.policy import Policy
from protocol.meetings.room import Room, Turn
from protocol.meetings.sums import marks_on_sums, mistakes_in
from protocol.wording import Phrase

_LOSES = "the plan that you recommend loses {} a month. Mend it, or say in `why` what pays for that"


def hearing(room: Room[Board]) -> Procedure[Board]:
    policy = yield from room.policy()
    title, facts = phrase("title.hearing"), {"policy": policy}

    earlier = room.last_of(*REVIEWERS)
    attack = yield from room.speak(Turn("cgo", "attack", Proposal, title, shown=earlier))
    rebuttal = yield from room.speak(
        Turn(
            "cro",
            "rebut",
            Rebuttal,
            title,
            shown=room.last_of("cgo"),
            facts=facts,
            checks=Checks(policy=policy),
            findings=partial(cards.citations, policy),
        )
    )
    costing = Turn("coo", "figures", Figures, title, shown=room.last_of("cgo", "cro"), findings=cards.sums)
    figures = yield from room.speak(costing)
    yield from room.speak(
        Turn("cto", "feasibility", Feasibility, title, shown=room.last_of("cgo", "cro", "coo"))
    )
    room.check_quorum(*SEATS)

    meeting = room.meeting
    motion = Motion.of(attack) if attack else meeting.motion or Motion(headline=meeting.subject, plan="")
    if (yield from since(2)):
        if lacking := _to_ask_for(figures, meeting):
            yield from inquire(room, cards.missing_inputs(lacking, meeting.call.sender.name))
            room.update(asked_for_inputs=True)
            figures = (yield from room.speak(costing)) or figures
        advice = yield from _advise(room, motion, figures, policy)
        turns = room.last_of(*SEATS[1:])
        motion = motion.but(
            card=cards.two_plans(motion.headline, advice, figures, turns, policy, rebuttal),
            cautious=Motion.of(advice).but(go_back_if=advice.go_back_if),
        )
    else:
        changes = tuple(change for answer in (rebuttal, figures) if answer for change in answer.changes)
        card = cards.with_changes(room.last_of(*SEATS), policy, rebuttal, figures, changes)
        motion = motion.but(card=card, changes=changes)
    dissent = positions(room.last_of("cro") + (room.last_of("coo") if figures and figures.changes else []))
    return room.update(stage=Stage.VOTE, motion=motion.but(dissent=dissent))


def _to_ask_for(figures: Figures | None, board: Board) -> list[str]:
    """Without the price and the cost that a review asked for in vain, the rest gives no sum."""
    if figures is None or board.asked_for_inputs or board.intent is Intent.TECH_FIX:
        return []
    if board.asked_for_figures and profit(figures) is None:
        return []
    return [name for name in INPUTS if getattr(figures, name) is None]


def _advise(room: Room[Board], bold: Motion, figures: Figures | None, policy: Policy) -> Procedure[Advice]:
    def doubts(advice: Advice) -> tuple[str, ...]:
        favoured = {"BOLD": figures, "CAUTIOUS": advice}.get(advice.recommends)
        monthly = accounts(favoured).monthly_profit if favoured else None
        loss = [_LOSES.format(figure(-monthly))] if monthly is not None and monthly < 0 else []
        gaps = [
            f"{name}: the bold plan has {figure(known)}. Repeat that, or give your own"
            for name in INPUTS
            if (known := getattr(figures, name, None)) is not None and getattr(advice, name) is None
        ]
        return *mistakes_in(*texts_in(advice)), *loss, *gaps

    def findings(advice: Advice) -> list[Phrase]:
        return [*cards.all_sums(advice), *marks_on_sums(advice)]

    return room.needs(
        Turn(
            CHAIR,
            "advise",
            Advice,
            phrase("title.cautious"),
            shown=rotated(room.last_of(*SEATS), room.meeting.entries + int(room.meeting.task[1:])),
            facts={
                "policy": policy,
                "bold": bold.headline,
                "sums": cards.all_sums(figures) if figures else [],
            },
            findings=findings,
            doubts=doubts,
        )
    )
