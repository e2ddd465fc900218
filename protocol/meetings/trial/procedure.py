"""The course of a trial. One round is the opening, a phase, or one round of argument on an issue."""

from functools import partial

from protocol.core.steps import Procedure
from protocol.foreign import one_line
from protocol.meetings.deciding import close, decision, inquire
from protocol.meetings.kinds import MeetingKind, held
from protocol.meetings.minutes import Entry
from protocol.meetings.room import Room
from protocol.meetings.trial.cards import call, says, type_of
from protocol.meetings.trial.court import DEFENDANTS, JUDGE, PLAINTIFF, PROSECUTOR, THIRD_PARTY, CaseType
from protocol.meetings.trial.forms import Direction, Grading, Judgment, Listing, Relisting, Seating, Sorting
from protocol.meetings.trial.members import WHOLE_FILE, Rerouted, attend
from protocol.meetings.trial.names import role_named
from protocol.meetings.trial.speaking import call_on, doubted, plead, preside
from protocol.meetings.trial.state import Importance, Issue, Trial
from protocol.wording import Phrase

ROUNDS = {Importance.CORE: (2, 3), Importance.IMPORTANT: (1, 2), Importance.GENERAL: (1, 1)}  # least, most
_PARTY, _QUESTION = 60, 300  # characters


def trial(room: Room[Trial]) -> Procedure[Trial | None]:
    try:
        if not room.meeting.parties:
            yield from _open(room)
        elif (kind := room.meeting.phase.kind) == "statements":
            yield from _take_statements(room)
        elif kind == "issues":
            yield from _list_issues(room)
        elif kind == "argument":
            yield from _argue(room)
        else:
            yield from _judge(room)
            return None
    except Rerouted as turn:
        room.meeting = room.meeting.rerouted(turn.to)
        yield from _proclaim(room, says("rerouted", name=turn.by, type=type_of(turn.to)))
    return room.meeting


def _open(room: Room[Trial]) -> Procedure[None]:
    yield from room.take_floor()
    if not any(entry.findings == (says("opens"),) for entry in room.meeting.record):
        yield from _proclaim(room, says("opens"))
    yield from attend(room)
    meeting = room.meeting
    form = Seating if meeting.case_type else Sorting
    seating = yield from preside(room, "open", form, says("title.opening"), partial(_seated, meeting))
    if not seating.alleged:
        yield from inquire(room, says("no_facts", name=meeting.call.sender.name), WHOLE_FILE)
        return
    case_type = _type_in(meeting, seating)
    meeting = room.update(case_type=case_type, parties=_parties(meeting, case_type, seating))
    players = {side: each for side, each in meeting.players.items() if meeting.cast(side) in meeting.parties}
    room.update(players=players)
    for side in meeting.players:
        if side not in players:
            yield from room.tell(says("no_such_role", role=meeting.label(side)))


def _type_in(meeting: Trial, seating: Seating) -> CaseType:
    return seating.case_type if isinstance(seating, Sorting) else meeting.case_type or CaseType.CIVIL


def _parties(meeting: Trial, case_type: CaseType, seating: Seating) -> dict[str, str]:
    named = {
        meeting.courts[case_type].claimant: seating.claimant,
        **dict(zip(DEFENDANTS, seating.defendants, strict=False)),
        THIRD_PARTY: seating.third_party,
    }
    return {role: one_line(name, _PARTY) for role, name in named.items() if name}


def _seated(meeting: Trial, seating: Seating) -> list[Phrase]:
    if not seating.alleged:
        return []
    case_type = _type_in(meeting, seating)
    parties = _parties(meeting, case_type, seating).items()
    return [
        says("sorted", type=type_of(case_type)),
        says("standard", standard=meeting.courts[case_type].standard),
        *(says("party", role=meeting.seats[role].label, party=party) for role, party in parties),
    ]


def _take_statements(room: Room[Trial]) -> Procedure[None]:
    title, speakers = _title(room.meeting), room.meeting.speakers()
    yield from attend(room)
    yield from call_on(room, title, speakers)
    for role in speakers:
        yield from plead(room, role, title)
    room.check_quorum(*speakers)
    _next_phase(room)


def _list_issues(room: Room[Trial]) -> Procedure[None]:
    """After the statements, the judge may find the case wrongly sorted, but not after a member's word."""
    yield from attend(room)
    meeting = room.meeting

    def moved_to(listing: Listing) -> CaseType | None:
        found = listing.case_type if isinstance(listing, Relisting) else None
        return None if found is meeting.case_type else found

    def listed(listing: Listing) -> list[Phrase]:
        numbered = () if moved_to(listing) else enumerate(listing.issues, 1)
        return [says("issue", number=number, question=question) for number, question in numbered]

    form = Listing if meeting.settled else Relisting
    listing = yield from preside(room, "list_issues", form, _title(meeting), listed)
    if case_type := moved_to(listing):
        raise Rerouted(case_type, meeting.label(JUDGE))
    room.update(issues=tuple(Issue(question=one_line(each, _QUESTION)) for each in listing.issues))
    _next_phase(room)


def _argue(room: Room[Trial]) -> Procedure[None]:
    number, issue = next((n, each) for n, each in enumerate(room.meeting.issues, 1) if not each.closed)
    if issue.importance is None:
        issue = yield from _grade(room, number, issue)
    else:
        issue = yield from _argue_round(room, number, issue)
    issues = room.meeting.issues
    room.update(issues=(*issues[: number - 1], issue, *issues[number:]))
    if issue.closed and number == len(issues):
        _next_phase(room)


def _grade(room: Room[Trial], number: int, issue: Issue) -> Procedure[Issue]:
    meeting = room.meeting

    def graded(grading: Grading) -> list[Phrase]:
        return [
            says("issue", number=number, question=issue.question),
            says(f"graded.{grading.importance}"),
            call(meeting, meeting.speakers(_named(meeting, grading.speaker))),
        ]

    grading = yield from preside(room, "grade", Grading, says("title.issue", number=number), graded)
    return issue.but(importance=grading.importance, first=_named(meeting, grading.speaker))


def _argue_round(room: Room[Trial], number: int, issue: Issue) -> Procedure[Issue]:
    meeting, issue = room.meeting, issue.but(rounds=issue.rounds + 1)
    title = says("title.round", number=number, round=issue.rounds)
    for role in meeting.speakers(issue.first):
        yield from plead(room, role, title)
    room.check_quorum(*meeting.parties)

    def directed(said: Direction) -> list[Phrase]:
        strayed = _called_back(meeting, said)
        first = "" if strayed else _named(meeting, said.speaker)
        return [
            *([says("called_back", role=meeting.label(strayed))] if strayed else []),
            call(meeting, meeting.speakers(first)) if goes_on(issue, said) else says("closed", number=number),
        ]

    said = yield from preside(room, "direct", Direction, title, directed)
    if strayed := _called_back(meeting, said):
        yield from plead(room, strayed, title, "come_back")
    return issue.but(first="" if strayed else _named(meeting, said.speaker), closed=not goes_on(issue, said))


def goes_on(issue: Issue, said: Direction) -> bool:
    """The judge chooses only between the fewest and the most rounds of the issue's grade."""
    least, most = ROUNDS[issue.importance or Importance.GENERAL]
    return issue.rounds < (most if said.direction in ("continue", "call_back") else least)


def _called_back(meeting: Trial, said: Direction) -> str:
    return _named(meeting, said.speaker) if said.direction == "call_back" else ""


def _named(meeting: Trial, speaker: str | None) -> str:
    """Nobody, unless it is a party to this case."""
    role = meeting.cast(role_named(speaker or "") or "")
    return role if role in meeting.parties else ""


def _judge(room: Room[Trial]) -> Procedure[None]:
    issues = room.meeting.issues

    def holdings(judgment: Judgment) -> list[Phrase]:
        return [
            says("holding", number=each.issue, question=issue.question, finding=each.finding)
            for issue, each in zip(issues, judgment.holdings, strict=True)
        ]

    judgment = yield from preside(
        room, "judgment", Judgment, _title(room.meeting), lambda said: [*holdings(said), says("practice")]
    )
    cited = doubted(room.meeting, JUDGE, judgment)
    said = (
        says("judged", order=judgment.position),
        says("practice"),
        *([says("unchecked", citations="; ".join(cited))] if cited else []),
        *holdings(judgment),
    )
    yield from close(room, decision(room, "judged", judgment.position), said)


def _proclaim(room: Room[Trial], said: Phrase) -> Procedure[None]:
    """Also where only the cards are posted."""
    room.enter(Entry(findings=(said,)))
    yield from room.tell(said)


def _title(meeting: Trial) -> Phrase:
    return says("title.phase", title=meeting.phase.title)


def _next_phase(room: Room[Trial]) -> None:
    room.update(phase_number=room.meeting.phase_number + 1)


TRIAL = MeetingKind(
    "trial", 2, Trial, held(trial), (JUDGE, PLAINTIFF, DEFENDANTS[0], PROSECUTOR, THIRD_PARTY)
)
