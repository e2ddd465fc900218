from contextlib import closing

import pytest

from protocol.ledger.decisions import SeatRecord
from protocol.spend import Spend
from protocol.turn import Answer
from protocol.units import DAY
from tests.council.answers import COUNCIL, DUTIES, SUBJECT
from tests.meetings.table import CHAT, Table
from tests.operating.conftest import passto  # noqa: F401


class Chamber(Table):
    duty_words = DUTIES

    def open(self, subject=SUBJECT, earlier=(), **records):
        """`earlier` decisions come newest first. A seat's record is how often it was right, and wrong."""
        for decision in reversed(earlier):
            with self.store.transaction() as tx:
                self.store.ledger.enter(tx, CHAT, decision.but(review_at=self.rig.now + DAY))
        with self.store.transaction() as tx:
            for seat, (right, wrong) in records.items():
                self.store.ledger.save_record(
                    tx, CHAT, SeatRecord(seat=seat, label=seat, right=right, wrong=wrong)
                )
        return self.call("council", subject)

    def _answer(self, turn, changes):
        position = {"position": f"{turn.duty} of seat-{turn.seat}"}
        return Answer(fields=position | COUNCIL[turn.duty] | changes, spend=Spend(dollars=0.01))


@pytest.fixture
def chamber(redis_url, tmp_path):
    with closing(Chamber(redis_url, tmp_path)) as chamber:
        yield chamber
