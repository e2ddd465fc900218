"""Calls a trial."""

from config.runtime.courts import courts_in
from config.runtime.wording import vocabulary_of
from protocol.meetings.kinds import MeetingKind
from protocol.meetings.seats import Seat
from protocol.meetings.trial.court import DEFENDANTS
from protocol.meetings.trial.names import Reroute, TakeRole, Unclear, motions_in
from protocol.meetings.trial.procedure import TRIAL
from protocol.meetings.trial.state import Trial
from router.context import Summons
from router.desk.message import Refusal
from router.features.convening import convene, filed_seats, meeting


def _open(kind: MeetingKind[Trial], summons: Summons) -> Trial:
    """The case is the member's words, the message that they reply to, and the files."""
    letter = summons.letter
    motions, words = motions_in(letter.text)
    subject = f"{words}\n\n{letter.quoted.text if letter.quoted else ''}".strip()
    if vocabulary_of().acknowledges(subject) and not letter.attachments:
        raise Refusal("meeting.trial.no_case")
    cx, courts = summons.cx, dict(courts_in(letter.terms.language))
    trial = convene(cx, summons.chat, kind, subject, letter, _seats(*filed_seats(cx, kind)), courts=courts)
    for motion in motions:
        match motion:
            case Unclear():
                raise Refusal(f"meeting.trial.unclear.{motion.what}")
            case Reroute():
                trial = trial.but(case_type=motion.to, settled=True)
            case TakeRole():
                trial = trial.but(players={motion.side: letter.sender} if motion.side else {})
    return trial


def _seats(judge: Seat, plaintiff: Seat, first: Seat, prosecutor: Seat, third_party: Seat) -> list[Seat]:
    """The defendant sits between its two opponents, so that with two workers it shares a bot with neither."""
    further = [
        first.but(
            name=name,
            copy_of=first.name,
            label=f"{first.label} {number}",
            translations={language: f"{label} {number}" for language, label in first.translations.items()},
        )
        for number, name in enumerate(DEFENDANTS[1:], 2)
    ]
    return [judge, plaintiff, first, prosecutor, *further, third_party]


FEATURE = meeting(TRIAL, _open)
