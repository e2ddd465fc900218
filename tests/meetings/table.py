"""Plays a meeting in memory. It keeps nothing but the journal, so each step follows a kill."""

from collections import defaultdict
from datetime import date
from types import SimpleNamespace

from config.runtime import policy
from config.runtime.prompting import prompt_for
from config.runtime.wording import words_in
from protocol.card import CAPTION_LENGTH, MESSAGE_LENGTH
from protocol.chat import Chat, Person
from protocol.failure import Cause, Failure
from protocol.grammar import task_on_card
from protocol.journal import Blocked, Entry, Opening
from protocol.mail import Letter, Mail, Wish
from protocol.meetings import errands
from protocol.meetings.minutes import Cover, Minutes
from protocol.meetings.policy import Policy
from protocol.procedures import PROCEDURES
from protocol.spend import Spend
from protocol.steps import Done, Errand, Found, Listen, Post, Sent, Status, Think, Wait
from protocol.team import Language
from protocol.turn import Answer
from router.meetings import convening
from tests.meetings.answers import PLAIN

CHAT = Chat(id=-100)
ANN, BOB, OLGA = Person(id=42, name="Ann"), Person(id=43, name="Bob"), Person(id=41, name="Olga")
DOWN = Failure(cause=Cause.MODEL_UNAVAILABLE)


class Table:
    def __init__(self, config, language=Language.EN):
        self.config, self.words = config, words_in(language)
        self.cx = SimpleNamespace(config=config, team=policy.team(config, {}))
        self.terms = policy.terms(config, self.cx.team, CHAT, language)
        self.now, self.policy, self.rules, self.refuses_cards = 0, Policy(), {}, False
        self.script, self.mailbox = defaultdict(list), []
        self.thinks, self.batches, self.posts, self.entries = [], [], [], {}
        self.ledger, self.work, self.versions = [], [], {}
        self.kills, self.stops_every_turn, self.stopped = True, False, []

    def answers(self, who, *answers):
        """By duty or by seat. A dict changes the plain answer, and a function returns an answer."""
        self.script[who] += answers

    def call(self, name, subject="Sell the steel bottle?", document="Refunds are paid soon.", task="T2"):
        letter = self.letter(Wish.REPLY, subject)
        if name == "debate":
            state = convening.debate(self.cx, CHAT, subject, letter, document)
        elif name == "dispute":
            state = convening.dispute(self.cx, CHAT, subject, letter, self.cx.team.workers)
        else:
            state = convening.board(self.cx, CHAT, name, subject, letter)
        self.name, self.task = name, task
        self._open(state.but(task=task, rules=state.rules.but(**self.rules)))
        return self.play()

    def letter(self, wish, text="", by=ANN, **more):
        return Letter(
            wish=wish, sender=by, at=self.now, terms=self.terms, text=text, from_operator=by == OLGA, **more
        )

    def send(self, wish, text="", by=ANN, **more):
        self.mailbox.append(self.letter(wish, text, by, **more))
        return self.play()

    def press(self, choice, by=ANN):
        assert choice in self.choices
        return self.send(Wish.CHOICE, choice, by)

    def reply(self, text, by=ANN):
        return self.send(Wish.REPLY, text, by)

    def play(self):
        while True:
            answer = (lambda _: None) if self.kills else self._journaled
            state = PROCEDURES[self.name].replay(self.opening, self.journal, answer)
            if not isinstance(state, Blocked):
                if state.value is None:
                    self.status = Status.FINISHED
                    return self
                self._open(state.value)
                continue
            if thinking := [step.facts.seat.name for step in state.steps if isinstance(step, Think)]:
                self.batches.append(thinking)
            step = state.steps[-1]  # of seats that think at once, the last ends first
            if self._journaled(step) is None:
                self.status = step.status
                return self

    @property
    def duties(self):
        return [think.facts.duty for think in self.thinks]

    @property
    def speakers(self):
        return [task_on_card(post.text)[0] for post in self.posts]

    @property
    def last(self):
        return self.posts[-1].text

    @property
    def minutes(self):
        return self.posts[-1].file.content.decode()

    def prompts(self, duty):
        prompts = (prompt_for(self.config, think) for think in self.thinks if think.facts.duty == duty)
        return [f"{prompt.system}\n{prompt.user}" for prompt in prompts]

    def _open(self, state):
        self.opening = Opening(state=state.model_dump(mode="json", exclude_defaults=True))
        self.journal = {}

    def _journaled(self, step):
        assert step.name not in self.journal
        if (result := self._result(step)) is not None:
            stored = Entry(step=step.name, at=self.now, result=result).model_dump_json()
            self.journal[step.name] = Entry.model_validate_json(stored).result
        return self.journal.get(step.name)

    def _result(self, step):
        match step:
            case Think() if self.stops_every_turn and not self._is_retried(step):
                self.stopped.append((step.facts.seat.name, step.facts.duty))
                return Failure(cause=Cause.DEADLINE)
            case Think():
                return self._think(step)
            case Post():
                return self._post(step)
            case Errand():
                return Found(data=self._errand(step.request).model_dump(mode="json", exclude_defaults=True))
            case Wait() if not self.mailbox and (step.until is None or self.now < step.until):
                return None
            case Listen() | Wait():
                letters, self.mailbox = tuple(self.mailbox), []
                return Mail(at=self.now, letters=letters)

    def _is_retried(self, think):
        turn = think.facts.seat.name, think.facts.duty
        return self.stopped.count(turn) > [
            (each.facts.seat.name, each.facts.duty) for each in self.thinks
        ].count(turn)

    def _think(self, think):
        seat, duty = think.facts.seat, think.facts.duty
        self.thinks.append(think)
        prompt_for(self.config, think)
        answer = (self.script[duty] or self.script[seat.name] or [{}]).pop(0)
        answer = answer() or {} if callable(answer) else answer
        if not isinstance(answer, dict):
            return answer
        fields = {"position": f"View {len(self.thinks)} from seat-{seat.name}"} | PLAIN[duty] | answer
        return Answer(fields=fields, spend=Spend(dollars=0.01))

    def _post(self, post):
        card = post.card(self.words)
        assert len(card.text) <= (CAPTION_LENGTH if card.file else MESSAGE_LENGTH)
        assert task_on_card(card.text.plain)[1] == self.task
        if self.refuses_cards and card.file:
            return Failure(cause=Cause.TELEGRAM)
        self.choices = post.choices or getattr(self, "choices", ())
        self.posts.append(
            SimpleNamespace(bot=post.agent, text=card.text.plain, file=card.file, rings=card.rings)
        )
        return Sent()

    def _errand(self, request):
        match request:
            case errands.TakeFloor():
                return errands.Floor(at=self.now)
            case errands.ReadPolicy():
                return self.policy
            case errands.Archive():
                self.entries |= {entry.number: entry for entry in request.entries}
                day = date(2026, 3, 1)
                cover = Cover(
                    task=self.task, meeting=self.name, subject=request.subject, requester="Ann", day=day
                )
                return Minutes.of(cover, self.entries)
            case errands.SaveVersion():
                self.versions[request.number] = request.text
                return Done()
            case errands.Enter():
                self.ledger.append(request.decision)
                return request.decision.but(id="D0001", review_at=self.now + request.review_after)
            case errands.HandOver():
                self.work.append(request.work)
                return errands.Started(task="T9")


def assert_retries_ask_only_the_stopped_turn(new_table, call):
    """A meeting whose deadline passes once at every turn is the same as one that never stopped."""
    smooth, halting = call(new_table()), new_table()
    halting.stops_every_turn = True
    call(halting)
    while halting.status is Status.FAILED:
        assert len(halting.stopped) <= len(smooth.thinks)
        halting.send(Wish.RETRY)
    assert len(halting.stopped) == len(smooth.thinks)
    assert [post.text for post in halting.posts if "deadline passed" not in post.text] == [
        post.text for post in smooth.posts
    ]
