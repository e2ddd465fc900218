"""Two seats argue over a document, a third scores it, and a person approves each change."""

from functools import partial

from protocol.core.questions import APPROVE, REJECT
from protocol.core.steps import Done, Errand, Procedure
from protocol.meetings.briefing import rotated
from protocol.meetings.debate import cards
from protocol.meetings.debate.editing import applied, diff
from protocol.meetings.debate.forms import Argument, Judgment, Surgery
from protocol.meetings.debate.state import CHAIR, SIDES, SURGEON, Debate, Round, end_of, trend
from protocol.meetings.deciding import choose, close, decision, draw_lesson, positions, post
from protocol.meetings.errands import SaveVersion
from protocol.meetings.forms import Checks
from protocol.meetings.kinds import MeetingKind, held
from protocol.meetings.minutes import Entry, phrase
from protocol.meetings.room import Room, Turn, Undecided
from protocol.text import clip
from protocol.wording import Phrase

_GIST = 300


def debate(room: Room[Debate]) -> Procedure[Debate | None]:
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


def _fetch(room: Room[Debate]) -> Procedure[Debate]:
    """The first attachment with text is the document. Any others are there for the seats to read."""
    most = room.meeting.rules.document_length
    yield from room.read_attachments(short=most)
    documents = room.meeting.documents
    found = next((document for document in documents if document.length), None)
    others = tuple(document for document in documents if document is not found)
    if found is None:
        raise Undecided(phrase("stop.no_document"), for_good=True)
    if found.text is None:
        raise Undecided(phrase("stop.too_long", length=f"{found.length:,}", most=f"{most:,}"), for_good=True)
    name = found.name.rpartition("/")[2]
    return room.update(
        documents=others,
        versions=(found.text,),
        file_name=name if name.endswith((".md", ".txt")) else f"{name}.md",
    )


def _argue(room: Room[Debate]) -> Procedure[None]:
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
        return cards.scores(so_far, trend(so_far)) if scores else []

    judgment = yield from room.needs(
        Turn(
            CHAIR,
            "adjudicate",
            Judgment,
            title,
            shown=rotated(room.last_of(*SIDES), number),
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
    yield from draw_lesson(room, judgment.lesson)

    if judgment.changes:
        facts = facts | {"changes": judgment.changes}
        turn = Turn(SURGEON, "operate", Surgery, title, facts=facts, checks=Checks(document=document))
        # In the last round the document stands as it is, even without the Surgeon.
        is_last = end_of(room.meeting.rounds, meeting.rules) is not None
        if surgery := (yield from (room.speak if is_last else room.needs)(turn)):
            room.update(draft=applied(document, surgery.edits))


def _approve(room: Room[Debate], draft: str) -> Procedure[bool]:
    meeting = room.meeting
    changes = diff(meeting.versions[-1], draft)
    room.enter(Entry(title=phrase("title.diff"), text=cards.fenced(changes)))
    card = partial(cards.approval, meeting, meeting.version + 1, meeting.rounds[-1].score, changes)
    choice = yield from choose(room, card, (APPROVE, REJECT))
    room.update(draft=None, approver=choice.by)
    if choice.name == APPROVE:
        room.update(versions=(meeting.versions[0], draft), version=meeting.version + 1)
        yield from _save(room)
    return choice.name == APPROVE


def _save(room: Room[Debate]) -> Errand[Done]:
    meeting = room.meeting
    version = SaveVersion(number=meeting.version, name=meeting.latest_file, text=meeting.versions[-1])
    return room.errand("SaveVersion", version, Done)


def _end(room: Room[Debate], reason: str) -> Procedure[None]:
    meeting, scores = room.meeting, [each.score for each in room.meeting.rounds]
    first, last = meeting.versions[0], meeting.versions[-1]
    changes, name = diff(first, last), meeting.latest_file
    room.enter(Entry(title=phrase("title.result", version=meeting.version), text=last))
    if changes:
        room.enter(Entry(title=phrase("title.whole_diff"), text=cards.fenced(changes)))
    yield from post(room, partial(cards.result, meeting, meeting.version, name, last, changes))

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
        *cards.scores(scores, trend(scores)),
        *([phrase("debate.unscored")] if meeting.version > meeting.rounds[-1].version else []),
        phrase("debate.versions", task=meeting.task),
    )
    yield from close(room, decided, said)


DEBATE = MeetingKind("debate", 2, Debate, held(debate), (CHAIR, *SIDES, SURGEON))
