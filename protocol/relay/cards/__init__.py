"""The relay's cards. Prefixes, ACK, DONE, field names and control lines are the same in every language."""

from protocol.relay.cards.done_card import done
from protocol.relay.cards.notices import Notice, ack, cancelled, lapsed, reminder, request, written
from protocol.relay.cards.summary_card import summary

__all__ = ["Notice", "ack", "cancelled", "done", "lapsed", "reminder", "request", "summary", "written"]
