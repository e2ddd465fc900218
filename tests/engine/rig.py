"""The real engine, store and courier on real Redis, moved one step at a time by hand.

Telegram and the model are in memory. All that the group and the model see goes into `transcript`.
"""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum, auto
from itertools import count

import redis
import yaml

from bench.seats import seat_in, speech
from config.loading.live import LiveConfig
from passto.rehearsal.models_api import Calls
from protocol.card import File
from protocol.chat import Person, Place, Pressed, Quoted, Said
from protocol.failure import Cause, Failure
from protocol.orders import Call, Lane, Legwork, Send
from protocol.spend import Spend
from protocol.tools import ToolCall
from protocol.turn import Answer, Prompt
from router.engine import Engine
from store.orders import LEASE
from store.presence import Bot
from store.store import Store
from tests.team import GROUP, MEMBER, OPERATOR, merged, report
from workers.courier import Courier
from workers.legwork import do_legwork
from workers.outcome import PutBack
from workers.sender import NotSent, Rejected, Throttled, Unsure

BOTS = {"router": 1, "brain": 2, "builder": 3, "renderer": 4}
COST = Spend(tokens=1)  # of each answer
LENGTHS = "local all = {} for n, key in ipairs(KEYS) do all[n] = redis.call('LLEN', key) end return all"


class Fate(StrEnum):
    """What becomes of one try at an order."""

    FINE = auto()
    KILLED_BEFORE = auto()  # claimed, and never carried out
    KILLED_AFTER = auto()  # carried out, and never settled
    PAUSED = auto()  # carried out, and settled at `resume`
    ANSWER_LOST = auto()
    NOT_SENT = auto()
    THROTTLED = auto()
    REJECTED = auto()


@dataclass(eq=False)
class Post:
    account: str
    id: int
    text: str
    rings: bool
    buttons: tuple = field(repr=False)
    is_edit: bool = False
    topic: int | None = None
    file: File | None = field(default=None, repr=False)


@dataclass
class Bounce:
    """A post that its worker gave up."""

    post: Post


@dataclass
class Thought:
    agent: str
    task: str
    number: int  # its conclusion is "answer <number>", or a seat's position "view <number>"
    fields: dict | None
    prompt: Prompt = field(repr=False)
    is_kept: bool  # its worker lived to record it


def config_for(folder, **changes):
    settings = {
        "redis_url": "redis://127.0.0.1:1",  # never dialled: the rig is given its store
        "operators": [OPERATOR],
        "limits": {"tasks_per_member": 1000, "tasks_per_group": 1000},
        "telegram": {"api_root": "http://127.0.0.1:1", "group_messages_per_minute": 6000},
        "models": {"main": {"model": "any", "api_key": "key-of-the-model", "base_url": "http://127.0.0.1:1"}},
        "agents": {
            name: {"token": f"700000000{n}:{name:x<35}", "group_policy": "open"} for name, n in BOTS.items()
        },
    }
    path = folder / "passto.yaml"
    path.write_text(yaml.safe_dump(merged(settings, changes), sort_keys=False))
    return LiveConfig(path).current


class MortalStore(Store):
    before_commit = None

    def _commit(self, tx):
        hook, self.before_commit = self.before_commit, None
        if hook:
            hook()
        super()._commit(tx)


def post_of(account, message, work, is_edit=False):
    card = work.card
    return Post(account, message, card.text.plain, card.rings, work.buttons, is_edit, work.topic, card.file)


def person(user):
    return user if isinstance(user, Person) else Person(id=user, name=f"Member {user}")


class MemorySender:
    def __init__(self, rig, account, fate):
        self._rig, self._account, self._fate = rig, account, fate

    async def send(self, chat, work, reply_to, content):
        return self._show(next(self._rig.numbers), work, is_edit=False)

    async def replace(self, chat, message, work, content=None):
        self._show(message, work, is_edit=True)

    async def reword(self, chat, message, text, is_caption):
        self._refuse()
        self._rig.reworded[message] = text.plain

    async def pop_up(self, query, text):
        self._rig.pop_ups[query] = text

    async def _unseen(self, *_):
        pass

    remove_buttons = react = show_typing = _unseen

    def _refuse(self):
        refusals = {
            Fate.NOT_SENT: NotSent("502"),
            Fate.THROTTLED: Throttled(3),
            Fate.REJECTED: Rejected("kicked"),
        }
        if self._fate in refusals:
            raise refusals[self._fate]

    def _show(self, message, work, is_edit):
        self._refuse()
        self._rig.transcript.append(post_of(self._account, message, work, is_edit))
        if self._fate is Fate.ANSWER_LOST:
            raise Unsure("timed out")
        return message


class Rig:
    def __init__(self, redis_url, config):
        self.config, self.now = config, 1_800_000_000.0
        self.redis, self.store = redis.Redis.from_url(redis_url), MortalStore(redis_url, lambda: self.now)
        self.redis.flushdb()
        self.transcript, self.pop_ups, self.numbers = [], {}, count(1)
        self.reworded = {}  # by message
        self.answers, self.speeches, self.away, self._paused = [], [], set(), []
        self._runner, self._holders = asyncio.Runner(), {}
        self._lengths = self.redis.register_script(LENGTHS)
        for name, number in BOTS.items():
            self.store.presence.introduce(name, Bot(id=number, username=f"{name}_bot"))
        self.restart()

    def close(self):
        for part in (self._runner, self.store, self.redis):
            part.close()

    @property
    def posts(self):
        return [event for event in self.transcript if isinstance(event, Post)]

    @property
    def thoughts(self):
        return [event for event in self.transcript if isinstance(event, Thought)]

    def reads(self, post):
        """As it stands in the chat by now."""
        return self.reworded.get(post.id, post.text)

    def heard(self):
        return [
            re.match(r"\[\w+\]( ACK| DONE)?", post.text).expand(post.account + r"\1") for post in self.posts
        ]

    # Members

    def say(self, text, user=MEMBER, reply_to=None, topic=None, **more):
        quoted = reply_to and Quoted(
            message=reply_to.id, author=Person(id=BOTS[reply_to.account], name="Bot"), text=reply_to.text
        )
        place = Place(account="router", chat=GROUP, message=next(self.numbers))
        topic = reply_to.topic if reply_to else topic
        return self.deliver(
            Said(
                place=place,
                topic=topic,
                date=int(self.now),
                sender=person(user),
                text=text,
                reply_to=quoted,
                **more,
            )
        )

    def press(self, post, index, user=MEMBER):
        place, sender = Place(account=post.account, chat=GROUP, message=post.id), person(user)
        query = str(next(self.numbers))
        return self.deliver(Pressed(place=place, sender=sender, query=query, data=post.buttons[index].data))

    def deliver(self, update):
        self.store.inbox.add([update])
        return update

    # The Router

    def restart(self):
        self.engine = Engine(self.store, lambda: self.config)
        self.engine.tick()

    def crash_before_commit(self, action):
        def die():
            raise redis.ConnectionError

        self.store.before_commit = die
        with suppress(redis.ConnectionError):
            action()
        self.restart()

    def skip(self, seconds):
        self.now += seconds
        for name in BOTS.keys() - self.away:
            self.store.presence.beat(name)
        self.engine.tick()

    # The workers

    def work(self, fate=Fate.FINE):
        """One try at the next job of any worker that is there. Returns whether there was a job."""
        jobs = self._jobs()
        if jobs and (claim := self._claim(*jobs[0])):
            self.finish(claim, fate)
        return bool(jobs)

    def claim_all(self):
        """Takes every job, for the caller to `finish` or to settle in any order."""
        return [claim for job in self._jobs() if (claim := self._claim(*job))]

    def finish(self, claim, fate=Fate.FINE):
        holder = self._holders.pop(claim.order.id)
        if fate is not Fate.KILLED_BEFORE:
            outcome = self._carry_out(claim, fate)
            if fate is Fate.PAUSED:
                self._paused.append((claim.order, holder, outcome))
            elif fate is not Fate.KILLED_AFTER:
                self._record(claim.order, holder, outcome)

    def resume(self):
        while self._paused:
            self._record(*self._paused.pop())

    def run(self, until=lambda: False):
        """As far as things go without time passing."""
        for _ in range(5000):
            if until() or not (self.engine.step() or self.work()):
                return
        raise AssertionError("PassTo does not come to rest")

    def recover(self):
        """Every process is back, and time passes until no order is left."""
        self.away.clear()
        self.resume()
        for _ in range(50):
            self.run()
            if not self.redis.zcard("passto:orders:due"):
                return
            self.skip(LEASE + 1)
        raise AssertionError("an order is never settled")

    def _jobs(self):
        """The agent and the lane of each."""
        queues = [(agent, lane) for agent in BOTS if agent not in self.away for lane in Lane]
        lengths = self._lengths([f"rq:queue:passto:{agent}:{lane}" for agent, lane in queues])
        return [queue for queue, length in zip(queues, lengths, strict=True) for _ in range(length)]

    def _claim(self, agent, lane):
        orders, holder = self.store.orders, str(next(self.numbers))
        job = orders.next_job(agent, [lane], None)
        pace = self.config.telegram.group_messages_per_minute
        if claim := job and orders.claim(job, holder, BOTS.get(agent), pace):
            self._holders[job] = holder
        return claim

    def _carry_out(self, claim, fate):
        order = claim.order
        if isinstance(order.work, Legwork):
            return do_legwork(
                self.store, 10**9, order.chat, order.work, self.store.files.of(order.task, 10**9)
            )
        if not isinstance(order.work, Call):
            courier = Courier(MemorySender(self, order.agent, fate), self.store)
            return self._runner.run(courier.carry(claim, order.work, self.store.files.of(order.task, 10**9)))
        prompt, number = order.work.prompt, next(self.numbers)
        script = self.speeches if (is_seat := seat_in(prompt.system)) else self.answers
        answer = script.pop(0) if script else {}
        if isinstance(answer, Calls):
            self.transcript.append(Thought(order.agent, order.task, number, None, prompt, is_kept=True))
            effects = {tool.name: tool.effect for tool in prompt.tools}  # only the engine's
            calls = (
                ToolCall(id=f"{number}-{n}", name=name, arguments=arguments, effect=effects.get(name))
                for n, (name, arguments) in enumerate(answer.calls)
            )
            return Answer(fields=None, calls=tuple(calls))
        if not isinstance(answer, dict):
            fields = None
        elif is_seat:
            fields = speech(prompt.answer_schema, f"view {number}", answer)
        else:
            fields = report(order.agent, conclusions=[f"answer {number}"]) | answer
        is_kept = fate not in (Fate.KILLED_AFTER, Fate.PAUSED)
        self.transcript.append(Thought(order.agent, order.task, number, fields, prompt, is_kept))
        return Failure(cause=answer) if isinstance(answer, Cause) else Answer(fields=fields, spend=COST)

    def _record(self, order, holder, outcome):
        if isinstance(outcome, PutBack):
            self.store.orders.put_back(order, holder, outcome.delay, unsure=outcome.unsure)
            return
        self.store.orders.settle(order, outcome)
        if isinstance(outcome, Failure) and isinstance(order.work, Send):
            self.transcript.append(Bounce(post_of(order.agent, None, order.work)))
