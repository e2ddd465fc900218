"""Nothing irreversible happens without an operator's yes."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from protocol.card import CAPTION_LENGTH, MESSAGE_LENGTH, STAMP, Card, File, head
from protocol.core import stamps
from protocol.core.questions import APPROVE, REJECT, Choice, Question, cancels
from protocol.core.steps import Audience, Listen, Post, Procedure, vocabulary
from protocol.failure import Failure
from protocol.foreign import has_control_words, one_line
from protocol.grammar import Vocabulary
from protocol.mail import Letter, Mail, Wish
from protocol.team import Agent, Terms
from protocol.text import Text, lines
from protocol.tools import Ending, ToolCall
from protocol.wording import Words, clock_time

# Controls, odd spaces, and all of Unicode's default-ignorable code points.
_UNSEEN = re.compile(
    "[\x7f-\xa0\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2000-\u200f\u2028-\u202f\u205f-\u206f"
    "\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


@dataclass(frozen=True)
class Approval:
    refusal: Ending | None  # None is a yes
    reply: Letter | None = None  # that gives the reason for a no
    letters: tuple[Letter, ...] = ()  # the others that came meanwhile
    waited: float = 0
    by: str = ""  # the operator


@dataclass(frozen=True)
class Approver:
    task: str
    terms: Terms
    agent: Agent

    def ask(self, name: str, call: ToolCall, reason: str) -> Procedure[Approval]:
        return self.put(name, partial(self._card, call, reason))

    def put(self, name: str, draw: Callable[[float, Words], Card]) -> Procedure[Approval]:
        """Only a press on this very card approves. An operator's reply to it rejects, with that reason."""
        earlier = yield from Listen(f"{name}/mail")
        others = [letter for letter in earlier.letters if letter.wish is not Wish.CHOICE]
        if cancels(others):
            return Approval(Ending.CANCELLED, letters=tuple(others))

        until = earlier.at + self.terms.approval
        card = Post(
            name,
            self.terms.team.router.name,
            partial(draw, earlier.at),
            about=self.agent.name,
            choices=(APPROVE, REJECT),
            audience=Audience.OPERATORS,
            choices_until=until,
        )
        if isinstance(sent := (yield from card), Failure):
            return Approval(Ending.NOT_ASKED, letters=tuple(others))

        known = yield from vocabulary()

        def hint(n: int, mail: Mail) -> Post | None:
            post = Post(f"{name}/{n}/hint", self.terms.team.router.name, self._hint, about=self.agent.name)
            return post if any(map(_answers, mail.letters)) else None

        mail = yield from Question(
            partial(wait_step, name),
            until,
            is_answered=lambda mail: decision_in(mail.letters, known) or mail.at >= until,
            hint=hint,
        ).wait()
        others += (letter for letter in mail.letters if not _answers(letter))
        approval = partial(Approval, letters=tuple(others), waited=mail.at - earlier.at)
        posted = stamps.Posted(card, sent)
        if cancels(others) or (decision := decision_in(mail.letters, known)) is None:
            yield from stamps.stamp(f"{name}/stamp", stamps.unanswered(others), posted)
            return approval(Ending.CANCELLED if cancels(others) else Ending.EXPIRED)
        choice, why = (decision.text, None) if decision.wish is Wish.CHOICE else (REJECT, decision)
        yield from stamps.stamp(f"{name}/stamp", stamps.chosen(Choice(choice, decision.sender)), posted)
        return approval(None if choice == APPROVE else Ending.REJECTED, why, by=decision.sender.name)

    def _card(self, call: ToolCall, reason: str, now: float, words: Words) -> Card:
        arguments = _exactly(call)
        request = lines(
            self._head(words("approval.asks", agent=self.agent.label, tool=one_line(call.name, 80))),
            words("approval.reason", reason=one_line(reason, 400) or words("approval.no_reason")),
        )
        foot = words("approval.how", until=clock_time(now + self.terms.approval, now, self.terms.timezone))
        whole = lines(request, Text(arguments).marked("pre"), foot)
        if len(whole) + STAMP <= MESSAGE_LENGTH and not has_control_words(arguments):
            return Card(text=whole, rings=True, invitation=foot)
        caption = lines(request, words("approval.in_file"), foot).clipped(CAPTION_LENGTH)
        return Card(
            text=caption,
            file=File(name=f"{self.task}-arguments.json", content=arguments.encode(), vital=True),
            rings=True,
            invitation=foot,
        )

    def _hint(self, words: Words) -> Card:
        return Card(text=self._head(words("approval.press")))

    def _head(self, said: str) -> Text:
        return head(self.terms.team.router.label, self.task) + said


def wait_step(card: str, n: int) -> str:
    return f"{card}/{n}"


def decision_in(letters: Iterable[Letter], known: Vocabulary) -> Letter | None:
    return next((letter for letter in letters if _answers(letter) and not _is_typed_yes(letter, known)), None)


def _answers(letter: Letter) -> bool:
    return letter.from_operator and (
        letter.wish is Wish.CHOICE or (letter.wish is Wish.REPLY and letter.on_offer)
    )


def _is_typed_yes(letter: Letter, known: Vocabulary) -> bool:
    return letter.wish is Wish.REPLY and (known.yes_or_no(letter.text) or known.acknowledges(letter.text))


def _exactly(call: ToolCall) -> str:
    """As JSON in which no character can hide, or turn the text around."""
    text = json.dumps(call.arguments, ensure_ascii=False, indent=2)
    return _UNSEEN.sub(lambda character: json.dumps(character[0])[1:-1], text)
