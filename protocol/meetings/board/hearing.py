"""/hearing: four turns that leave a bold plan and a cautious one."""

from functools import partial

from protocol.core.steps import Procedure
from protocol.meetings.board import cards
from protocol.meetings.board.forms import Feasibility, Figures, Proposal, Rebuttal
from protocol.meetings.board.state import REVIEWERS, SEATS, Board, Motion, Stage
from protocol.meetings.deciding import positions
from protocol.meetings.forms import Checks
from protocol.meetings.minutes import phrase
from protocol.meetings.room import Room, Turn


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
    figures = yield from room.speak(
        Turn("coo", "figures", Figures, title, shown=room.last_of("cgo", "cro"), findings=cards.sums)
    )
    yield from room.speak(
        Turn("cto", "feasibility", Feasibility, title, shown=room.last_of("cgo", "cro", "coo"))
    )
    room.check_quorum(*SEATS)

    meeting = room.meeting
    motion = Motion.of(attack) if attack else meeting.motion or Motion(headline=meeting.subject, plan="")
    changes = tuple(change for answer in (rebuttal, figures) if answer for change in answer.changes)
    motion = motion.but(
        card=cards.hearing(room.last_of(*SEATS), policy, rebuttal, figures, changes),
        changes=changes,
        dissent=positions(room.last_of("cro") + (room.last_of("coo") if figures and figures.changes else [])),
    )
    return room.update(stage=Stage.VOTE, motion=motion)
