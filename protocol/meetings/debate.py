"""/debate: two seats argue over a document, a third scores it, and a person approves each change."""

import re
from enum import StrEnum
from functools import partial
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from protocol.chat import Person
from protocol.meetings import debate_cards
from protocol.meetings.briefing import rotated
from protocol.meetings.deciding import APPROVE, REJECT, choose, close, decision, positions, post
from protocol.meetings.editing import Edit, applied, diff
from protocol.meetings.errands import Done, SaveVersion
from protocol.meetings.forms import Checks, Lower, Prose, Speech, checks_of
from protocol.meetings.meeting import Meeting, Rules
from protocol.meetings.minutes import Entry, Phrase, phrase
from protocol.meetings.sitting import Adjourned, Sitting, Turn
from protocol.memory.errands import Suggest, Suggested
from protocol.memory.rules import Cost, Lesson, Source
from protocol.record import Record
from protocol.relay.report import Lines
from protocol.steps import Procedure
from protocol.text import clip

CHAIR, SIDES, SURGEON = "adjudicator", ("affirmative", "negative"), "surgeon"
NOISE = 2  # points by which a score may move and still be the same
_GIST = 300
_SHORTEST = 100  # characters from which one typed line is a document, and no aim


class Argument(Speech):
    points: Lines = ()
    changes: Lines = ()


class Judgment(Speech):
    score: int = Field(ge=0, le=100)
    verdict: Annotated[Literal["approved", "revise"], Lower]
    reasons: Lines = ()
    changes: Lines = ()
    lesson: Prose = ""


class Surgery(Speech):
    edits: tuple[Edit, ...] = Field(min_length=1, max_length=50)

    @field_validator("edits")
    @classmethod
    def _fit(cls, edits: tuple[Edit, ...], info: ValidationInfo) -> tuple[Edit, ...]:
        document = checks_of(info).document
        if (edited := applied(document, edits)) == document or not edited.strip():
            raise ValueError("the edits must change the document, and leave some of it")
        return edits


class Round(Record):
    version: int
    score: int
    approved: bool
    gist: str
    changes: tuple[str, ...] = ()


class Debate(Meeting):
    """Its subject is the aim."""

    file_name: str = "document.md"
    versions: tuple[str, ...] = ()  # the first and the latest
    version: int = 1
    rounds: tuple[Round, ...] = ()
    draft: str | None = None  # the document with the Surgeon's edits, which waits for a person
    approver: Person | None = None

    @property
    def latest_file(self) -> str:
        return f"{self.task}-v{self.version}-{self.file_name}"


class Trend(StrEnum):
    CONVERGING = "converging"
    STALLED = "stalled"
    SWINGING = "swinging"


Room = Sitting[Debate]


def debate(room: Room) -> Procedure[Debate | None]:
    """One round of argument, or one decision on its edits."""
    if not room.meeting.versions:
        return (yield from _fetch(room))
    is_rejected = False
    if (draft := room.meeting.draft) is None:
        yield from _argue(room)
    else:
        is_rejected = not (yield from _approve(room, draft))
    reason = "rejected" if is_rejected else end_of(room.meeting.rounds, room.meeting.rules)
    if reason is None or room.meeting.draft is not None:
        return room.meeting
    yield from _end(room, reason)
    return None


def trend(scores: list[int]) -> Trend | None:
    """Of the last three scores. A fall, or a rise after one, is a swing."""
    moves = [later - earlier for earlier, later in pairwise(scores[-3:])]
    if not moves:
        return None
    if abs(moves[-1]) <= NOISE:
        return Trend.STALLED
    return Trend.SWINGING if min(moves) < -NOISE else Trend.CONVERGING


def end_of(rounds: tuple[Round, ...], rules: Rules) -> str | None:
    if rounds[-1].score >= rules.debate_score:
        return "scored"
    if rounds[-1].approved:
        return "approved"
    return "out_of_rounds" if len(rounds) >= rules.debate_rounds else None


def aim_and_document(typed: str) -> tuple[str, str]:
    """The aim is what stands before the first line break, or else before a colon. A heading is no aim."""
    aim, _, document = typed.partition("\n")
    if not document and (inline := re.fullmatch(r"(.{1,80}?)(?:: |：)(.+)", aim)):
        aim, document = inline.groups()
    if aim.startswith("#") or (not document and len(aim) >= _SHORTEST):
        return "", typed.strip()
    return aim.strip(), document.strip()


def _fetch(room: Room) -> Procedure[Debate]:
    """The first attachment with text is the document. Any others are there for the seats to read."""
    most = room.meeting.rules.document_length
    yield from room.read_attachments(short=most)
    documents = room.meeting.documents
    found = next((document for document in documents if document.length), None)
    others = tuple(document for document in documents if document is not found)
    if found is None:
        raise Adjourned(phrase("stop.no_document"), for_good=True)
    if found.text is None:
        raise Adjourned(phrase("stop.too_long", length=f"{found.length:,}", most=f"{most:,}"), for_good=True)
    name = found.name.rpartition("/")[2]
    return room.update(
        documents=others,
        versions=(found.text,),
        file_name=name if name.endswith((".md", ".txt")) else f"{name}.md",
    )


def _argue(room: Room) -> Procedure[None]:
    meeting, document = room.meeting, room.meeting.versions[-1]
    number, scores = len(meeting.rounds) + 1, [each.score for each in meeting.rounds]
    title = phrase("title.round", number=number)
    facts = {"document": document, "history": meeting.rounds, "round": number, "rules": meeting.rules}
    yield from _save(room)

    yield from room.at_once(*(Turn(side, "argue", Argument, title, facts=facts) for side in SIDES))
    room.check_quorum(*SIDES)

    def findings(judgment: Judgment) -> list[Phrase]:
        """A first score is in the turn's title already."""
        so_far = [*scores, judgment.score]
        return debate_cards.scores(so_far, trend(so_far)) if scores else []

    judgment = yield from room.needs(
        Turn(
            CHAIR,
            "adjudicate",
            Judgment,
            title,
            hears=rotated(room.last_of(*SIDES), number),
            facts=facts,
            findings=findings,
        )
    )
    judged = Round(
        version=meeting.version,
        score=judgment.score,
        approved=judgment.verdict == "approved",
        gist=clip(judgment.position, _GIST),
        changes=tuple(clip(change, _GIST) for change in judgment.changes[:8]),
    )
    room.update(rounds=(*meeting.rounds, judged))
    if judgment.lesson.strip():
        lesson = Lesson(text=judgment.lesson, source=Source.DEBATE, cost=Cost.LOW, origin=meeting.task)
        yield from room.errand(Suggest(lesson=lesson), Suggested)

    if judgment.changes:
        facts = facts | {"changes": judgment.changes}
        turn = Turn(SURGEON, "operate", Surgery, title, facts=facts, checks=Checks(document=document))
        # In the last round the document stands as it is, even without the Surgeon.
        is_last = end_of(room.meeting.rounds, meeting.rules) is not None
        if surgery := (yield from (room.speak if is_last else room.needs)(turn)):
            room.update(draft=applied(document, surgery.edits))


def _approve(room: Room, draft: str) -> Procedure[bool]:
    meeting = room.meeting
    changes = diff(meeting.versions[-1], draft)
    room.enter(Entry(title=phrase("title.diff"), text=debate_cards.fenced(changes)))
    card = partial(debate_cards.approval, meeting, meeting.version + 1, meeting.rounds[-1].score, changes)
    choice = yield from choose(room, card, (APPROVE, REJECT))
    room.update(draft=None, approver=choice.by)
    if choice.name == APPROVE:
        room.update(versions=(meeting.versions[0], draft), version=meeting.version + 1)
        yield from _save(room)
    return choice.name == APPROVE


def _save(room: Room) -> Procedure[None]:
    meeting = room.meeting
    yield from room.errand(
        SaveVersion(number=meeting.version, name=meeting.latest_file, text=meeting.versions[-1]), Done
    )


def _end(room: Room, reason: str) -> Procedure[None]:
    meeting, scores = room.meeting, [each.score for each in room.meeting.rounds]
    first, last = meeting.versions[0], meeting.versions[-1]
    changes, name = diff(first, last), meeting.latest_file
    room.enter(Entry(title=phrase("title.result", version=meeting.version), text=last))
    if changes:
        room.enter(Entry(title=phrase("title.whole_diff"), text=debate_cards.fenced(changes)))
    yield from post(room, partial(debate_cards.result, meeting, meeting.version, name, last, changes))

    decided = decision(
        room,
        reason,
        name,
        decided_by=meeting.approver,
        options=tuple(f"v{number}" for number in range(1, meeting.version + 1)),
        dissent=positions(entry for entry in room.last_of("negative") if entry.fields["changes"]),
    )
    said = (
        phrase("debate.ended", outcome=phrase(f"outcome.{reason}"), version=meeting.version),
        *debate_cards.scores(scores, trend(scores)),
        *([phrase("debate.unscored")] if meeting.version > meeting.rounds[-1].version else []),
        phrase("debate.versions", task=meeting.task),
    )
    yield from close(room, decided, said)
