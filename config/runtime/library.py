"""What meetings read beside the config file."""

from protocol.meetings.policy import Policy
from protocol.meetings.seats import Seat
from protocol.record import Record


class Library(Record):
    seats: dict[str, Seat] = {}
    policies: dict[int, Policy] = {}  # by chat id
