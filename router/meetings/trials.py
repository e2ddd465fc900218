"""Calls a trial."""

from config.runtime.courts import courts_in
from protocol.chat import Chat
from protocol.grammar import Command, acknowledges
from protocol.mail import Letter, Wish
from protocol.meetings.seats import Seat
from protocol.meetings.trial.court import DEFENDANTS, JUDGE, PLAINTIFF, PROSECUTOR, THIRD_PARTY
from protocol.meetings.trial.names import Reroute, TakeRole, Unclear, motions_in
from protocol.meetings.trial.state import Trial
from router.context import Context
from router.desk import requests
from router.desk.visit import Refusal, Visit
from router.meetings import convening


def call(visit: Visit, command: Command) -> None:
    text = command.text.strip()
    requests.check_length(visit, text)
    letter = visit.letter(Wish.REPLY, command.parameters, visit.language, text, meeting=True)
    opening = convene(visit.cx, visit.chat, letter)
    title = opening.subject or letter.attachments[0].name
    requests.start(visit, command.verb, title, lambda task: opening.but(task=task))


def convene(cx: Context, chat: Chat, letter: Letter) -> Trial:
    """The case is the member's words, the message that they reply to, and the files."""
    motions, words = motions_in(letter.text)
    subject = f"{words}\n\n{letter.quoted.text if letter.quoted else ''}".strip()
    if acknowledges(subject) and not letter.attachments:
        raise Refusal("meeting.trial.no_case")
    seats = cx.config.library.seats
    common = convening.common(cx, chat, "trial", subject, letter, seats[JUDGE], _parties(seats))
    trial = Trial(**common, courts=dict(courts_in(letter.terms.language)))
    for motion in motions:
        match motion:
            case Unclear():
                raise Refusal(f"meeting.trial.unclear.{motion.what}")
            case Reroute():
                trial = trial.but(case_type=motion.to, settled=True)
            case TakeRole():
                trial = trial.but(players={motion.side: letter.sender} if motion.side else {})
    return trial


def _parties(seats: dict[str, Seat]) -> list[Seat]:
    """The defendant sits between its two opponents, so that with two workers it shares a bot with neither."""
    first = seats[DEFENDANTS[0]]
    further = [
        first.but(
            name=name,
            label=f"{first.label} {number}",
            translations={language: f"{label} {number}" for language, label in first.translations.items()},
        )
        for number, name in enumerate(DEFENDANTS[1:], 2)
    ]
    return [seats[PLAINTIFF], first, seats[PROSECUTOR], *further, seats[THIRD_PARTY]]
