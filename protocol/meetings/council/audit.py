"""Holds what a council's seats say against its record, and marks what the record does not bear out."""

from collections.abc import Iterable, Iterator

from protocol.meetings.council.forms import Blind, Defence, Verdict
from protocol.meetings.council.sources import DigitSources, Evidence, Fact, Sources
from protocol.meetings.council.stances import unsourced
from protocol.meetings.council.state import Council
from protocol.meetings.forms import Speech, texts_in
from protocol.meetings.minutes import phrase
from protocol.meetings.room import Room
from protocol.meetings.sums import marks_on_sums, mistakes_in
from protocol.wording import Phrase


class Audit:
    def __init__(self, room: Room[Council], options: Iterable[str], *, checks_sums: bool) -> None:
        """Revision 1 checks no sums."""
        self._room, self._options, self._checks_sums = room, tuple(options), checks_sums
        self._evidence = Evidence()
        self._terms: list[str] = []

    def sources(self, speech: Speech | None = None) -> Sources:
        """As the record stands, with the sums of a speech that is not yet in it."""
        meeting = self._room.meeting
        evidence = Evidence(
            (
                meeting.subject,
                *(entry.text for entry in meeting.record if entry.by and not entry.seat),
                *(document.text or "" for document in meeting.documents),
                *(each.question for each in meeting.precedents),
                *(rule.text for rule in meeting.call.rules),
                *self._room.pages,
            ),
            hearsay=tuple(each.action for each in meeting.precedents),
        )
        if evidence != self._evidence:  # the one that we have has been read already
            self._evidence = evidence
        if not self._checks_sums:
            return DigitSources(self._evidence)
        said = texts_in([*((each.text, each.fields) for each in meeting.record if each.seat), speech])
        return Sources(self._evidence, tuple(said)).proposing(*self._options)

    def mistakes(self, speech: Speech) -> tuple[str, ...]:
        return mistakes_in(*texts_in(speech)) if self._checks_sums else ()

    def lack(self, speech: Speech, *texts: str) -> list[str]:
        """Anyone may speak of a seat's terms. Only the verdict's own can stand in its reasons."""
        action = [speech.position] if isinstance(speech, Verdict) else []
        return self.sources(speech).proposing(*self._terms, *action).lack(*texts)

    def marks(self, speech: Speech, facts: Iterable[Fact], *texts: str) -> Iterator[Phrase]:
        if isinstance(speech, Blind | Defence):
            self._terms += speech.terms
        if self._checks_sums:
            yield from marks_on_sums(speech)
        for claim in unsourced(facts, self.sources(speech)):
            yield phrase("council.unsourced", claim=claim)
        if numbers := self.lack(speech, *texts):
            yield phrase("council.unsourced", claim=", ".join(numbers))
