from types import SimpleNamespace

import pytest

from config.runtime.prompting import prompt_for
from protocol.ledger import SeatRecord
from protocol.mail import Wish
from protocol.memory.errands import Suggest
from protocol.spend import Spend
from protocol.steps import Done, Use
from protocol.tools import ToolResult
from protocol.turn import Answer
from router.meetings import councils
from tests.council.answers import COUNCIL, SUBJECT
from tests.meetings.conftest import configured  # noqa: F401
from tests.meetings.table import CHAT, Table
from tests.operating.conftest import passto  # noqa: F401


class Chamber(Table):
    """Scripts are by `seat/turn`, or by the turn alone. A function gets the Think."""

    def open(self, subject=SUBJECT, earlier=(), **records):
        self.name, self.task, self.page, self.lessons = "council", "T2", "The page: rivals charge 49.", []
        kept = {seat: SeatRecord(seat=seat, label=seat, right=r, wrong=w) for seat, (r, w) in records.items()}
        self.cx.now = 0
        self.cx.store = SimpleNamespace(
            ledger=SimpleNamespace(
                due=lambda *_: ([], 0),
                records=lambda _: kept,
                latest=lambda _, most, skip: earlier[skip : skip + most],
                seats=lambda _: {},
            )
        )
        state = councils.council(self.cx, CHAT, subject, self.letter(Wish.REPLY, subject))
        self._open(state.but(task=self.task))
        return self.play()

    def said(self, turn):
        return self.prompts(f"council/{turn}")

    @property
    def text(self):
        return "\n".join(post.text for post in self.posts)

    def _think(self, think):
        seat, turn = think.facts.seat.name, think.facts.duty.removeprefix("council/")
        self.thinks.append(think)
        prompt_for(self.config, think)
        answer = (self.script[f"{seat}/{turn}"] or self.script[turn] or [{}]).pop(0)
        answer = answer(think) if callable(answer) else answer
        if not isinstance(answer, dict):
            return answer
        fields = {"position": f"{turn} of seat-{seat}"} | COUNCIL[turn] | answer
        return Answer(fields=fields, spend=Spend(dollars=0.01))

    def _result(self, step):
        return ToolResult(text=self.page) if isinstance(step, Use) else super()._result(step)

    def _errand(self, request):
        if isinstance(request, Suggest):
            self.lessons.append(request.lesson)
            return Done()
        return super()._errand(request)


@pytest.fixture
def chamber(configured):  # noqa: F811
    return Chamber(configured())
