"""Holds a meeting on the rig: members write in the chat, and the real engine runs it, errands and all.

The table stands in for the workers. It follows one task, and leaves alone those that the meeting starts.
"""

import re
from collections import defaultdict
from contextlib import closing
from io import BytesIO
from typing import NamedTuple

from config.runtime.wording import words_in
from protocol.attachments import Attachment, Document, Received
from protocol.card import CAPTION_LENGTH, MESSAGE_LENGTH, task_on_card
from protocol.chat import Chat, Person
from protocol.core.steps import Status
from protocol.failure import Cause, Failure
from protocol.orders import Call, Download, Order, RunTool, Send
from protocol.spend import Spend
from protocol.team import ENGLISH
from protocol.tools import ToolResult
from protocol.turn import Answer
from tests.engine.rig import Fate, Rig, config_for
from tests.meetings.answers import DUTIES, PLAIN
from tests.team import GROUP, MEMBER, OPERATOR, STRANGER

CHAT = Chat(id=GROUP)
ANN, BOB, OLGA = (
    Person(id=MEMBER, name="Ann"),
    Person(id=STRANGER, name="Bob"),
    Person(id=OPERATOR, name="Olga"),
)
DOWN = Failure(cause=Cause.MODEL_UNAVAILABLE)
TEAM = {"renderer": None}  # the rig's, with two workers


class Turn(NamedTuple):
    """One call of a seat's model."""

    seat: str
    duty: str
    order: Order

    @property
    def call(self):
        return self.order.work

    @property
    def prompt(self):
        return f"{self.call.prompt.system}\n{self.call.prompt.user}"


class Table:
    duty_words = DUTIES

    def __init__(self, redis_url, folder):
        self._redis_url, self._folder = redis_url, folder
        self.rig = Rig(redis_url, config_for(folder, agents=TEAM))
        self.store, self.task, self.words = self.rig.store, None, words_in(ENGLISH)
        self.script, self.attached, self.page = defaultdict(list), {}, ""
        self.turns, self.batches, self.tool_runs, self.posts = [], [], [], []
        self.refuses_cards, self.stops_every_turn, self.stopped = False, False, []
        self._claims = {}

    def close(self):
        self.rig.close()

    def cleared(self):
        """Another table, which empties the store."""
        return closing(type(self)(self._redis_url, self._folder))

    # Setting up

    def configure(self, files=None, agents=None, **changes):
        """Changes the plain config. `files` lie beside it, and are given by their paths."""
        write(self._folder, files or {})
        self.rig.config = config_for(self._folder, agents=TEAM | (agents or {}), **changes)

    def speak(self, language):
        self.configure(groups={GROUP: {"language": str(language)}})
        self.words = words_in(language)

    def answers(self, who, *answers):
        """By `seat/duty`, by duty or by seat. A dict changes the plain answer.

        A function gets the Turn, and returns an answer, or nothing for the plain one.
        """
        self.script[who] += answers

    def interrupts(self, text, by=ANN, files=None):
        """An answer during which a member writes."""
        return lambda _: self._say(text, by, files)

    # Members

    def call(self, name, subject="Sell the steel bottle?", document="Refunds are paid soon.", task="T2"):
        return self.start(f"/{name} {subject}" + (f"\n{document}" if name == "debate" else ""), task=task)

    def start(self, command, files=None, task="T2"):
        self.rig.redis.set("passto:tasks:last_id", int(task[1:]) - 1)
        self.task = task
        return self.reply(command, files=files)

    def reply(self, text, by=ANN, files=None):
        self._say(text, by, files)
        return self.play()

    def cancel(self):
        return self.reply(f"/cancel {self.task}")

    def retry(self, flags=""):
        return self.reply(f"/retry {self.task} {flags}")

    def press(self, choice, by=ANN):
        card = next(post for post in reversed(self.posts) if post.buttons)
        pressed = self.rig.press(
            card, [each.data.partition(":")[2] for each in card.buttons].index(choice), by
        )
        self.play()
        assert self.rig.pop_ups[pressed.query] == self.words(
            "pop_up.taken", choice=self.words(f"button.{choice}")
        )
        return self

    def skip(self, seconds):
        self.rig.skip(seconds)
        return self.play()

    def _say(self, text, by, files):
        """Several files go as an album, whose last part has the words."""
        self.attached |= files or {}
        *parts, last = [Attachment(account="router", file_id=name, name=name) for name in files or ()] or [
            None
        ]
        album = f"album-{next(self.rig.numbers)}" if parts else None
        for part in parts:
            self.rig.say("", by, attachment=part, album=album)
        if text.startswith("/"):
            self.rig.say(text, by, attachment=last, album=album)
        elif self.posts:
            self.rig.say(text, by, reply_to=self.posts[-1], attachment=last, album=album)
        else:
            self.rig.say(f"@router_bot --task {self.task} {text}", by, attachment=last, album=album)

    # What came of it

    @property
    def config(self):
        return self.rig.config

    @property
    def status(self):
        return self.store.tasks.get(self.task).status

    @property
    def duties(self):
        return [turn.duty for turn in self.turns]

    @property
    def order(self):
        return [turn.seat for turn in self.turns]

    @property
    def speakers(self):
        return [task_on_card(post.text)[0] for post in self.posts]

    @property
    def heard(self):
        return "\n".join(post.text for post in self.posts)

    @property
    def last(self):
        return self.posts[-1].text

    @property
    def minutes(self):
        return self.posts[-1].file.content.decode()

    @property
    def ledger(self):
        return [decision for decision in self.store.ledger.every(CHAT) if decision.task == self.task]

    @property
    def versions(self):
        numbers = range(1, self.store.archives.versions(CHAT, self.task) + 1)
        return {n: self.store.archives.version(CHAT, self.task, n).content.decode() for n in numbers}

    @property
    def openings(self):
        """The stored state of each round."""
        return [entry.result for entry in self.store.tasks.journal(self.task) if entry.step == "opening"]

    @property
    def work(self):
        """The request of each relay task that the meeting started."""
        return [state["request"] for state in self.started("relay")]

    def started(self, procedure):
        """The state that each such task opened with."""
        tasks, last = self.store.tasks, int(self.rig.redis.get("passto:tasks:last_id"))
        later = (tasks.get(f"T{number}") for number in range(int(self.task[1:]) + 1, last + 1))
        return [tasks.journal(task.id)[0].result.state for task in later if task.procedure == procedure]

    def prompts(self, duty):
        return [turn.prompt for turn in self.turns if turn.duty == duty]

    def schema(self, duty):
        return next(turn.call.prompt.answer_schema for turn in self.turns if turn.duty == duty)

    # The workers

    def play(self):
        """As far as things go without time passing."""
        while True:
            while self.rig.engine.step():
                pass
            for claim in self.rig.claim_all():
                if claim.order.task == self.task:
                    self._claims[claim.order.id] = claim
                elif claim.order.task is None:
                    assert not isinstance(claim.order.work, Send), (
                        f"the desk said: {claim.order.work.card.text}"
                    )
                    self.rig.finish(claim)
            if not self._claims:
                return self
            claims = sorted(self._claims.values(), key=lambda claim: int(claim.order.step.partition("/")[0]))
            if thinking := [seat_of(claim.order) for claim in claims if isinstance(claim.order.work, Call)]:
                self.batches.append(thinking)
            self._carry_out(self._claims.pop(claims[-1].order.id))  # of seats at once, the last ends first

    def _carry_out(self, claim):
        order = claim.order
        match order.work:
            case Send():
                self._post(claim)
            case Call():
                self.store.orders.settle(order, self._think(order))
            case Download():
                self.store.orders.settle(order, self._download(order))
            case RunTool():
                self.tool_runs.append(order.work)
                self.store.orders.settle(order, ToolResult(text=self.page))

    def _post(self, claim):
        card = claim.order.work.card
        assert len(card.text) <= (CAPTION_LENGTH if card.file else MESSAGE_LENGTH)
        assert task_on_card(card.text.plain)[1] == self.task
        if self.refuses_cards and card.file:
            self.rig.finish(claim, Fate.REJECTED)
        else:
            self.rig.finish(claim)
            self.posts.append(self.rig.transcript[-1])

    def _download(self, order):
        """Each file comes with its text however long that is, which is the most that a state can be given."""
        work, files = order.work, self.store.files.of(order.task, 10**9)
        parts = (
            [part.attachment for part in self.store.talk.album("router", work.album)] if work.album else []
        )
        texts = {each.name: self.attached[each.name] for each in (*parts, *work.attachments)}
        return Received(
            documents=[
                Document(name=name, blob=files.put(BytesIO(text.encode())), text=text)
                for name, text in texts.items()
            ]
        )

    def _think(self, order):
        system = order.work.prompt.system
        _, duty = min(
            (system.index(words), duty) for duty, words in self.duty_words.items() if words in system
        )
        turn = Turn(seat_of(order), duty, order)
        if self.stops_every_turn and self.stopped.count(turn[:2]) <= [t[:2] for t in self.turns].count(
            turn[:2]
        ):
            self.stopped.append(turn[:2])
            return Failure(cause=Cause.DEADLINE)
        self.turns.append(turn)
        script = self.script[f"{turn.seat}/{duty}"] or self.script[duty] or self.script[turn.seat] or [{}]
        answer = script.pop(0)
        answer = answer(turn) or {} if callable(answer) else answer
        if not isinstance(answer, dict):
            return answer
        return self._answer(turn, answer)

    def _answer(self, turn, changes):
        position = {"position": f"View {len(self.turns)} from seat-{turn.seat}"}
        return Answer(fields=position | PLAIN[turn.duty] | changes, spend=Spend(dollars=0.01))


def seat_of(order):
    return re.match(r"\d+/([^/]+)", order.step)[1]


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def assert_retries_ask_only_the_stopped_turn(table, call):
    """A meeting whose deadline passes once at every turn is the same as one that never stopped."""
    smooth = call(table)
    with table.cleared() as halting:
        halting.stops_every_turn = True
        call(halting)
        while halting.status is Status.FAILED:
            assert len(halting.stopped) <= len(smooth.turns)
            halting.retry()
    assert len(halting.stopped) == len(smooth.turns)
    assert [post.text for post in halting.posts if "deadline passed" not in post.text] == [
        post.text for post in smooth.posts
    ]
