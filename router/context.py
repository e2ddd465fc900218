"""One transaction of the engine: what it reads from, and the posts that no task waits for."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import pairwise
from typing import Any
from uuid import uuid4

import structlog

from config.runtime import policy
from config.runtime.settings import Config
from config.runtime.wording import vocabulary_of, words_in
from protocol.card import CAPTION_LENGTH, MESSAGE_LENGTH, Card, File
from protocol.chat import Chat, Person, Place
from protocol.core.journal import Answerer, Blocked, Entry, Opening, Result, Returned, Unplayable
from protocol.core.kinds import Kind, State
from protocol.core.steps import Step
from protocol.grammar import Verb
from protocol.mail import Letter
from protocol.orders import Edit, Gesture, Lane, Order, Send
from protocol.record import Record
from protocol.spend import Spend
from protocol.task import SPOILED, Task
from protocol.team import ENGLISH, Language, Team, Terms
from protocol.text import Text, bold
from protocol.units import DAY, MINUTE
from protocol.wording import Phrase, day_of
from store.connection import Transaction
from store.presence import Bot
from store.store import Store
from store.watch import Refused

log = structlog.get_logger()

OFFLINE_AFTER = 30.0

# Answers an errand. None means not yet: the errand is run again whenever its task is woken.
Runner = Callable[[Any, "Context", Task], Record | None]


def is_offline(store: Store, agent: str, now: float, awake_since: float) -> bool:
    since = now - OFFLINE_AFTER
    return awake_since < since and store.presence.last_beat(agent) < since


@dataclass(frozen=True)
class EngineTool:
    """A tool that the engine answers. config/shipped/tools/<kit>.yaml describes it under its name."""

    kit: str  # the entry of an agent's `tools` that gives it
    run: Callable[..., str]  # takes a `Calling`, and the model's arguments by their names and types
    is_offered: Callable[["Context", Task], bool] = lambda _cx, _task: True


@dataclass(frozen=True)
class Summons:
    """A call for a meeting, by a member's command or by a schedule."""

    cx: "Context"
    chat: Chat
    letter: Letter
    typed: str  # the letter's words, after a line break where they stood below the command
    about: Task | None = None


@dataclass(frozen=True)
class Abilities:
    """What the features declare, for the code that lies below them."""

    kinds: Mapping[str, Kind[Any]]
    verbs: Sequence[Verb]
    errands: Mapping[type[Record], Runner]
    openers: Mapping[str, Callable[[Summons], State]]
    tools: Mapping[str, EngineTool]

    def replay(
        self, task: Task, entries: Sequence[Entry], answer: Answerer = lambda _: None
    ) -> Returned[State | None] | Blocked:
        """Plays one round of a task, from its opening on, by the rules that it began with."""
        kind, opening = self.kinds[task.procedure], entries[0].result
        if task.version == SPOILED or not isinstance(opening, Opening):
            raise Unplayable("its journal is spoiled")
        results = {entry.step: entry.result for entry in entries[1:]}
        return kind.replay(opening, vocabulary_of(opening.revision, opening.language), results, answer)

    def steps(self, task: Task, journal: Sequence[Entry], see: Callable[[int, Step[Any]], object]) -> None:
        """Shows the step that each entry answered, with the entry's place, as far as a replay tells."""

        def read(places: dict[str, int], step: Step[Any]) -> Result | None:
            if n := places.get(step.name):
                see(n, step)
            return journal[n].result if n else None

        openings = (n for n, entry in enumerate(journal) if isinstance(entry.result, Opening))
        for start, end in pairwise((*openings, len(journal))):
            with suppress(Exception):  # /forget may have taken out words that the procedure needs
                places = {journal[n].step: n for n in range(start, end)}
                self.replay(task, journal[start : start + 1], partial(read, places))


@dataclass
class Context:
    store: Store
    tx: Transaction
    config: Config
    now: float
    awake_since: float  # the Router and Redis have been up since then
    abilities: Abilities
    tasks_started: int = 0
    delivered: dict[str, Result] = field(default_factory=dict)  # by order, for the errand that delegated it

    @cached_property
    def bots(self) -> dict[str, Bot]:
        """By account. An agent whose token was taken away has none, and a renamed one has its old bot."""
        known = self.store.presence.bots()
        by_id = {bot.id: bot for bot in known.values()}
        return {
            name: bot
            for name, agent in self.config.agents.items()
            if agent.bot_id and (bot := known.get(name) or by_id.get(agent.bot_id))
        }

    @cached_property
    def team(self) -> Team:
        return policy.team(self.config, {name: bot.username for name, bot in self.bots.items()})

    @property
    def mention(self) -> str:
        return f"@{self.team.router.username or self.team.router.label}"

    def terms(self, chat: Chat, language: Language, *, meeting: bool = False) -> Terms:
        terms, limits = policy.terms(self.config, self.team, chat, language), self.config.limits
        if not meeting:
            return terms
        return terms.but(
            deadline=limits.meeting_deadline, budget=terms.budget.scaled_to(limits.meeting_budget)
        )

    def new_task_id(self) -> str:
        self.tasks_started += 1
        return self.store.tasks.new_id(self.tx, self.tasks_started)

    def refuse(
        self, event: str, chat: Chat, reason: str, *, sender: int | None = None, fix: str = ""
    ) -> None:
        """Every refusal is logged with its reason, and kept for `passto status`."""
        log.warning(event, chat=chat.id, sender=sender, reason=reason, **{"fix": fix} if fix else {})
        self.store.watch.note(
            self.tx, Refused(at=self.now, chat=chat.id, reason=reason, sender=sender, fix=fix)
        )

    def is_offline(self, agent: str) -> bool:
        return is_offline(self.store, agent, self.now, self.awake_since)

    def spent_on(self, chat: Chat, order: str) -> Spend:
        """By the tries at an order that is given up over its worker's head."""
        return self.store.spending.earlier_tries(day_of(self.now, self.config.timezone), chat, order)

    def zone_of(self, chat: Chat) -> str:
        return policy.zone(self.config, chat)

    def language_in(self, chat: Chat, otherwise: Language) -> Language:
        setting = policy.group(self.config, chat).language
        return otherwise if setting == "auto" else setting

    def say(
        self,
        chat: Chat,
        language: Language,
        text: Text | str,
        *,
        topic: int | None = None,
        reply_to: Place | None = None,
        rings: bool = False,
        file: File | None = None,
        urgent: bool = False,
        refused: Person | None = None,
    ) -> None:
        """Where the chat's pace is short, it gives way to tasks' posts, unless it is urgent or rings."""
        card = Card(
            text=self.signed(text).clipped(CAPTION_LENGTH if file else MESSAGE_LENGTH), file=file, rings=rings
        )
        work = Send(card=card, topic=topic, reply_to=reply_to, refused=(refused,) if refused else ())
        self.send(chat, language, work.but(urgent=urgent or rings))

    def signed(self, text: Text | str) -> Text:
        return bold(f"[{self.team.router.label}]") + " " + text

    def send(self, chat: Chat, language: Language, work: Send) -> None:
        self._place(self.config.router, Lane.POST, chat, language, work, expires=self.now + DAY)

    def say_about(self, task: Task, said: Phrase, *, rings: bool = False) -> None:
        text = f"{task.id} · " + said.said(words_in(task.language))
        self.say(self.store.chats.find(task.chat.id), task.language, text, topic=task.topic, rings=rings)

    def gesture(self, account: str, chat: Chat, work: Gesture) -> None:
        lasts = DAY if isinstance(work, Edit) and work.is_final else 2 * MINUTE
        self._place(account, Lane.GESTURE, chat, ENGLISH, work, expires=self.now + lasts)

    def _place(
        self, account: str, lane: Lane, chat: Chat, language: Language, work: Send | Gesture, expires: float
    ) -> None:
        order = Order(
            id=uuid4().hex,
            agent=account,
            lane=lane,
            chat=chat,
            language=language,
            work=work,
            expires=expires,
            since=self.now,
        )
        self.store.orders.place(order, self.tx)
