import pytest

from tests.meetings.test_conversations import Seats


@pytest.fixture
def seats(team):
    return Seats(team)
