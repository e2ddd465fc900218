"""Judges a meeting by its transcript, on the rules that all meetings share. It has none of their code."""

import re
from dataclasses import dataclass, field

from bench.seats import seat_in

CHAIRS = {"Router", "GM", "Adjudicator", "Decider", "Judge"}
_HEAD = re.compile(r"\[(?P<label>[^\]]+)\] T\d+ · (?P<rest>.*)", re.DOTALL)
_NOTICE = re.compile(r"\w+ is offline|Member \d+, “.*” still waits", re.DOTALL)  # that rings, and is no card
_BEFORE_THE_CARD = re.compile("The document, version|The dissent, word for word")  # that must go out
_QUESTIONS = ("the review needs", "the hearing’s sums need", "the case has no facts")  # that have no buttons
_STOPS = {"cancelled": "was cancelled", "lapsed": "nobody answered", "failed": ""}


@dataclass
class Topic:
    sitting: "MeetingOracle | None" = None
    called: list["MeetingOracle"] = field(default_factory=list)  # that have yet to ask a seat


class MeetingOracle:
    def __init__(self, voice, topic, deciders):
        self.deciders, self.owes_work = deciders, False
        self._single, self._topic = voice == "single", topic
        self._answers = {}  # what the model said, by number
        self._bots = {}  # by seat
        self._finished = set()  # the prompts whose answers were recorded
        self._shown = set()  # the numbers of the answers that the group saw
        self._acted = set()  # the people who pressed or wrote
        self._waited = self._told = False
        self._card, self._card_bounced = None, False  # the latest on which it came to rest
        self._decision = None  # the id on its closing card
        topic.called.append(self)

    def person_acted(self, user):
        """They may send it back over the same ground."""
        self._acted.add(user)
        self._finished.clear()

    def all_quiet(self):
        assert self._topic.sitting is not self, "it keeps the topic while it rests"

    def thought(self, thought):
        self._sits()
        seat = seat_in(thought.prompt.system)
        assert (thought.agent == "router") == (seat in CHAIRS), f"{seat} has the bot of {thought.agent}"
        assert self._bots.setdefault(seat, thought.agent) == thought.agent, f"{seat} changed its bot"
        prompt = thought.prompt.model_dump_json()
        assert prompt not in self._finished, f"a finished turn of {seat} was asked again"
        if thought.is_kept and thought.fields:
            self._finished.add(prompt)
        if thought.fields and thought.fields.get("too_small"):  # a council that reopens starts blind again
            self._finished &= {prompt}
        self._answers[thought.number] = thought

    def posted(self, post):
        head = _HEAD.match(post.text.replace(" (resent)", ""))
        assert "PASS_TO" not in post.text, "a forged control line"
        if turn := None if post.rings else re.search(r"\A.*\nview (\d+)", head["rest"]):
            self._spoke(head["label"], int(turn[1]), post)
        else:
            assert head["label"] == "Router" or head["label"] in self._bots, "an unknown seat"
            assert post.account == self._bots.get(head["label"], "router"), "posted through the wrong account"
            self._chaired(post, head["rest"], bounced=False)

    def bounced(self, post):
        self._chaired(post, _HEAD.match(post.text)["rest"], bounced=True)

    def shows(self, status, entries):
        """With nothing left to do, the last card says how the meeting stands, and so does the ledger."""
        assert self._card, f"it is {status} in silence"
        text = self._card.text
        if status == "parked":
            assert self._card_bounced, "parked, though its card went out"
        elif status == "waiting":
            assert self._card.buttons or any(words in text for words in _QUESTIONS), "it waits in silence"
        elif status == "finished":
            assert self._decision or "Nothing is decided" in text, "it ended without an outcome"
            assert self._card_bounced or not self.owes_work, "approved work did not go on"
        else:
            assert status in _STOPS, f"it is {status}, with nothing under way"
            assert re.search(f"Nothing is decided: .*{_STOPS[status]}", text), f"it is {status} in silence"
        assert [entry.id for entry in entries] == [self._decision] * bool(self._decision), "ledger"
        for person in (entry.decided_by for entry in entries if entry.decided_by):
            assert person.id in self.deciders & self._acted, f"{person.name} decided"

    def rests(self):
        assert self._card, "it ended in silence"

    def _sits(self):
        topic = self._topic
        assert not self._decision, "a turn after the decision"
        assert topic.sitting in (None, self), "floor: two meetings at once in one topic"
        topic.sitting, self._card = self, None
        if self in topic.called:
            assert self._told or not self._waited, "it waited for the topic, and nobody was told"
            topic.called.remove(self)
        for later in topic.called:
            later._waited = True

    def _spoke(self, label, number, post):
        self._sits()
        thought = self._answers[number]
        assert not self._single, "a second voice"
        assert label == seat_in(thought.prompt.system), "a turn under another seat's label"
        assert post.account == thought.agent, "posted through the wrong account"
        assert number not in self._shown or "(resent)" in post.text, "a turn was posted twice"
        self._shown.add(number)

    def _chaired(self, post, words, bounced):
        self._told |= "is meeting in this topic" in words
        is_card = post.rings and not _NOTICE.match(words)
        if is_card or (bounced and _BEFORE_THE_CARD.match(words)):
            self._came_to_rest(post, words, bounced)

    def _came_to_rest(self, post, words, bounced):
        self._card, self._card_bounced = post, bounced
        if self._topic.sitting is self:
            self._topic.sitting = None
        if self in self._topic.called:
            self._topic.called.remove(self)
        if entered := re.search(r"Recorded as (D\d+)", words):
            assert self._decision in (None, entered[1]), "two decisions"
            self.owes_work |= not self._decision and "goes on as a new task" in words
            self._decision = entered[1]
