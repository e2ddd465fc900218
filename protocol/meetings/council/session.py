"""The acts after the framing, and the rules against collapse that they hold."""

from collections.abc import Iterable, Iterator
from functools import partial

from protocol.card import MESSAGE_LENGTH, Card
from protocol.core.steps import Procedure
from protocol.foreign import one_line
from protocol.ledger.decisions import Position, Weight
from protocol.meetings import cards
from protocol.meetings.briefing import lettered, rotated
from protocol.meetings.council.audit import Audit
from protocol.meetings.council.forms import (
    Blind,
    Bounds,
    Challenge,
    Clearance,
    Defence,
    Framing,
    Order,
    Response,
    Verdict,
)
from protocol.meetings.council.stances import Stance, taken
from protocol.meetings.council.state import CHAIR, COMPLIANCE, RED_TEAM, Council, Size
from protocol.meetings.deciding import close, decision, dissent_in, draw_lesson, post
from protocol.meetings.minutes import Entry, phrase
from protocol.meetings.room import Room, Turn, Undecided
from protocol.text import bold, lines
from protocol.wording import Phrase, Words

ROUNDS = 2  # of the clash
_FITS_THE_CARD = 140  # characters of dissent, in revision 1


class Session:
    """They are one round, since each act needs the pages that were read before it."""

    def __init__(self, room: Room[Council], framing: Framing, is_revised: bool) -> None:
        """`is_revised` is since revision 2, which checks sums, takes amendments and posts one verdict."""
        self.room, self.framing, self._is_revised = room, framing, is_revised
        self._audit = Audit(room, framing.options, checks_sums=is_revised)
        self.options = list(framing.options)
        self.stances: list[Stance] = []
        self.tally: dict[str, tuple[str, ...]] = {}
        self._shift = int(room.meeting.task[1:])

    def take_statements(self) -> Procedure[None]:
        room, speakers = self.room, self.room.meeting.speakers
        turn = partial(
            Turn,
            duty="council/state",
            form=Blind,
            title=phrase("title.blind"),
            facts=self._facts(),
            findings=lambda blind: self._audit.marks(blind, blind.facts, blind.position),
            doubts=self._audit.mistakes,
            options=self.options,
            recalls=False,  # in a council that was reopened, that was an answer to the others
        )
        answers = yield from room.at_once(*map(turn, speakers))
        spoken = zip(speakers, answers, strict=True)
        statements = [(room.meeting.seats[seat], blind) for seat, blind in spoken if blind]
        self.stances, self.options = taken(statements, self.options)
        room.check_quorum(*speakers, with_chair=True)
        for number, option in enumerate(self.options, 1):
            self.tally[option] = tuple(each.seat.name for each in self.stances if each.option == number)
        counts = (f"{one_line(option, 40)} {len(seats)}" for option, seats in self.tally.items())
        yield from room.announce(phrase("council.tally", counts=" · ".join(counts)))

    def clash(self) -> Procedure[None]:
        """The Red Team has a second round only against a refutation."""
        red = next((each for each in self.stances if each.seat.name == RED_TEAM), None)
        for number in range(1, ROUNDS + 1):
            title, others = phrase("title.clash", number=number), self._lettered(but=red)
            if not (red and others and (challenge := (yield from self._challenge(others, title)))):
                return
            if challenge.found_none:
                red.finding, red.flaw, red.voids, red.waived = "", "", frozenset(), True
                return
            challenged = [
                each for each in self.stances if any(others[m] is each for m in challenge.challenged)
            ]
            red.flaw, red.voids = challenge.flaw or "", frozenset(each.option for each in challenged)
            red.finding = challenge.position
            if Response.REFUTE not in (yield from self._defend(challenged, challenge, title)):
                return

    def keep_order(self) -> Procedure[Order]:
        self.room.check_quorum(*self.room.meeting.speakers, with_chair=True)
        by_letter = self._lettered()

        def findings(order: Order) -> Iterator[Phrase]:
            for each in order.struck:
                yield phrase("council.struck", seat=by_letter[each.statement].seat.label, words=each.words)

        order = yield from self.room.needs(
            Turn(
                CHAIR,
                "council/keep_order",
                Order,
                phrase("title.order"),
                shown=self._shown(by_letter.values(), with_remits=True),
                facts=self._facts(can_grow=self.room.meeting.size < Size.GUESTS),
                checks=Bounds(said={letter: each.said for letter, each in by_letter.items()}),
                findings=findings,
            )
        )
        for each in order.struck:
            by_letter[each.statement].struck.append(each.words)
        return order

    def decide(self) -> Procedure[None]:
        room, by_letter = self.room, self._lettered()
        verdict = yield from self._verdict(by_letter)
        violations = yield from self._clear(verdict)
        named = {by_letter[letter].seat.name for letter in verdict.dissenting}
        dissent = tuple(
            each.position(objection or each.flaw)
            for each in self.stances
            if (objection := each.objection(verdict.option)) or each.seat.name in named
        )
        chair = Position(seat=CHAIR, label=room.meeting.seats[CHAIR].label, text=verdict.position)
        decided = decision(room, "decided", verdict.position).but(
            positions=(*(each.position() for each in self.stances), chair),
            options=tuple(f"{self.options[each.option - 1]}: {each.why}" for each in verdict.rejected),
            dissent=dissent,
            assumptions=verdict.assumptions,
            industry=room.meeting.industry,
            success=self.framing.success,
            tally=self.tally,
            grounds=verdict.reasons,
            go_back_if=verdict.go_back_if,
            unanimous=not dissent,
            unsourced=tuple(self._audit.lack(verdict, *verdict.claims)),
        )
        is_tested = any(each.flaw or each.waived for each in self.stances)
        said = (
            phrase("council.decided", action=verdict.position),
            *(phrase("point", text=reason) for reason in verdict.reasons if self._is_revised),
            *self._audit.marks(verdict, (), *verdict.claims),
            *([phrase("council.collapse")] if decided.unanimous else []),
            *([] if is_tested else [phrase("council.untested")]),
            phrase("council.go_back", condition=verdict.go_back_if),
            *violations,
        )
        if self._is_revised:
            said += tuple(map(cards.aside, self._small_print(verdict)))
            fits = cards.has_space_for(*said, *dissent_in(decided), *room.untold)
        else:
            fits = sum(len(each.text) for each in dissent) <= _FITS_THE_CARD
        if dissent and not fits:
            yield from post(room, partial(_dissent_card, room.meeting, dissent))
        yield from close(room, decided, said)
        yield from draw_lesson(room, verdict.lesson, room.meeting.industry)

    def _small_print(self, verdict: Verdict) -> Iterator[Phrase]:
        for each in verdict.rejected:
            yield phrase(
                "council.not_chosen", option=one_line(self.options[each.option - 1], 40), why=each.why
            )
        for reply in verdict.answers:
            yield phrase("council.answer", answer=reply.answer)
        for assumption in verdict.assumptions:
            yield phrase("council.assumes", assumption=assumption)
        if verdict.wording:
            yield phrase("council.wording", wording=verdict.wording)

    def _challenge(self, others: dict[str, Stance], title: Phrase) -> Procedure[Challenge | None]:
        def findings(challenge: Challenge) -> Iterator[Phrase]:
            if challenge.found_none:
                yield phrase("council.waived")
                return
            seats = ", ".join(dict.fromkeys(others[letter].seat.label for letter in challenge.challenged))
            yield phrase("council.challenges", seats=seats, flaw=challenge.flaw)
            yield from self._audit.marks(challenge, (), challenge.position, challenge.flaw or "")

        shown, facts = self._shown(others.values()), self._facts()
        turn = Turn(
            RED_TEAM,
            "council/challenge",
            Challenge,
            title,
            shown,
            facts,
            findings=findings,
            doubts=self._audit.mistakes,
        )
        return self.room.speak(turn)

    def _defend(
        self, challenged: list[Stance], challenge: Challenge, title: Phrase
    ) -> Procedure[list[Response]]:
        def findings(defence: Defence) -> Iterator[Phrase]:
            response = defence.counts_as(self._audit.sources())
            key = response.lower() if response is defence.response else "vague"
            yield phrase(f"council.response.{key}", missing=defence.missing)
            yield from self._audit.marks(defence, defence.facts, defence.position)

        shown = [Entry(text=challenge.position, fields={"flaw": challenge.flaw})]
        turn = partial(
            Turn, duty="council/defend", form=Defence, title=title, shown=shown, doubts=self._audit.mistakes
        )
        turns = (
            turn(each.seat.name, facts=self._facts(held=each.option), findings=findings, options=self.options)
            for each in challenged
        )
        responses = []
        for stance, defence in zip(challenged, (yield from self.room.at_once(*turns)), strict=True):
            if defence:
                responses.append(defence.counts_as(self._audit.sources()))
                stance.defend(defence, responses[-1], may_amend=self._is_revised)
        return responses

    def _verdict(self, by_letter: dict[str, Stance]) -> Procedure[Verdict]:
        weights = {letter: self.room.meeting.weight(each.seat.name) for letter, each in by_letter.items()}
        doubted = frozenset(letter for letter in by_letter if weights[letter] is Weight.DOUBTED)
        if doubted == by_letter.keys():
            raise Undecided(phrase("council.all_doubted"))
        trusted = {
            letter: frozenset(filter(each.objection, range(1, len(self.options) + 1)))
            for letter, each in by_letter.items()
            if weights[letter] is Weight.TRUSTED
        }
        answers: dict[str, Verdict] = {}
        while not answers:
            yield from self.room.listen()  # a member's last words are a source too
            turn = Turn(
                CHAIR,
                "council/decide",
                Verdict,
                phrase("title.verdict"),
                shown=self._shown(by_letter.values()),
                facts=self._facts(doubted=sorted(doubted), trusted=list(trusted)),
                checks=Bounds(sources=self._audit.sources(), doubted=doubted, trusted=trusted),
                findings=lambda verdict: self._audit.marks(verdict, (), *verdict.claims),
                doubts=self._audit.mistakes,
                card=None if self._is_revised else cards.turn,
                options=self.options,
                recalls=False,  # that has the words which it struck
            )
            answers = yield from self.room.attempt(turn, needed=True)
        return answers[CHAIR]

    def _clear(self, verdict: Verdict) -> Procedure[list[Phrase]]:
        """Compliance sees the final wording, and nothing of the case for it."""
        room = self.room
        if not (wording := verdict.wording or (verdict.position if room.meeting.size is Size.GUESTS else "")):
            return []

        def flags(clearance: Clearance) -> list[Phrase]:
            return [phrase("council.violation", **dict(each)) for each in clearance.violations]

        policy = yield from room.policy()
        clearance = yield from room.speak(
            Turn(
                COMPLIANCE,
                "council/clear",
                Clearance,
                phrase("title.wording"),
                shown=[Entry(text=wording)],
                facts={"policy": policy},
                checks=Bounds(document=wording),
                findings=flags,
            )
        )
        return flags(clearance) if clearance else []

    def _lettered(self, but: Stance | None = None) -> dict[str, Stance]:
        self._shift += 1
        return lettered(rotated([each for each in self.stances if each is not but], self._shift))

    def _shown(self, stances: Iterable[Stance], *, with_remits: bool = False) -> list[Entry]:
        sources = self._audit.sources()
        return [each.shown(sources, with_remit=with_remits) for each in stances]

    def _facts(self, **more: object) -> dict[str, object]:
        framing = self.framing.but(options=tuple(self.options))
        return {"framing": framing, "ledger": self.room.meeting.precedents, **more}


def _dissent_card(meeting: Council, dissent: tuple[Position, ...], words: Words) -> Card:
    """A caption has no space for much of it."""
    said = (phrase("line", seat=each.label, position=each.text).said(words) for each in dissent)
    text = lines(cards.from_router(meeting) + bold(words("meeting.council.dissent")), *said)
    return Card(text=text.clipped(MESSAGE_LENGTH))
