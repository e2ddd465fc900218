"""One admitted message at the desk, and the checks that requests and commands share."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import blake2s

from config.runtime import policy
from config.runtime.wording import words_in
from protocol.card import File
from protocol.chat import Chat, Person, Said
from protocol.citation import Citation
from protocol.core.chores import Chore
from protocol.core.kinds import Kind, S
from protocol.core.steps import Status
from protocol.grammar import Parameters
from protocol.history import Precedent
from protocol.mail import Letter, Wish
from protocol.orders import React
from protocol.task import Offer, Task
from protocol.team import ENGLISH, Language, Terms
from protocol.text import Text
from protocol.units import MINUTE
from protocol.wording import Phrase, Words, money
from router.cases import case_of
from router.context import Context
from router.desk.recall import recall, seats_in
from router.desk.surroundings import (
    album_identity,
    fits_the_request,
    forget_files_just_sent,
    note_request,
    remark_of,
    surrounded,
)
from router.run import Run
from router.starting import Origin
from store.chats import Thread

MAILBOX = 20
_OUR_VALUES = ("command", "id", "kind", "mention", "most", "result", "status", "task")


def digest(text: str) -> str:
    return blake2s(text.encode(), digest_size=8).hexdigest()


def identity_of(said: Said) -> str:
    """The same for every bot's copy of the message. In a basic group the copies' ids differ."""
    place = said.place
    if said.album:
        return album_identity(said)
    if not Chat(id=place.chat).can_be_upgraded:
        return f"{place.chat}:{place.message}:{said.date}"
    file = f"{said.attachment.name}{said.attachment.size}" if said.attachment else ""
    content = digest(said.text + said.described + file + (said.reply_to.text if said.reply_to else ""))
    return f"{place.chat}:{said.sender.id}:{said.date}:{content}"


def as_reply(said: Said) -> str:
    """Marks that a copy of it was a reply. In a basic group, the other bots' copies may not say so."""
    return f"{identity_of(said.but(reply_to=None))}:reply"


class Refusal(Exception):
    """Earns one line in the chat. Raised before anything is changed."""

    def __init__(self, key: str, **values: object) -> None:
        self.phrase = Phrase.of(key, **values)

    @property
    def reason(self) -> str:
        """For the log and the operators: the line in English, with nothing that a member typed."""
        told = {
            name: value if isinstance(value, int) or name in _OUR_VALUES else "…"
            for name, value in self.phrase.values.items()
        }
        return self.phrase.but(values=told).said(words_in(ENGLISH))


def check_capacity(cx: Context, chat: Chat, requester: Person) -> None:
    limits, requesters = cx.config.limits, list(cx.store.tasks.running(chat).values())
    if requesters.count(requester.id) >= limits.tasks_per_member:
        raise Refusal("refusal.member_busy", count=limits.tasks_per_member)
    if len(requesters) >= limits.tasks_per_group:
        raise Refusal("refusal.group_busy", count=limits.tasks_per_group)


def check_budget(cx: Context, requester: Person, dollars: float | None, terms: Terms) -> None:
    if (dollars or 0) > terms.budget.dollars and not policy.is_operator(cx.config, requester):
        raise Refusal("refusal.over_budget", most=money(terms.budget.dollars))


@dataclass(frozen=True)
class Message:
    cx: Context
    said: Said
    chat: Chat
    at: float
    thread: Thread | None  # of the message that it replies to
    language: Language
    identity: str
    copies: Sequence[Said] = ()  # as other bots heard it
    accepted: list[str] = field(default_factory=list)  # the task that took it, once one has

    @property
    def words(self) -> Words:
        return words_in(self.language)

    @property
    def from_operator(self) -> bool:
        return policy.is_operator(self.cx.config, self.said.sender)

    @property
    def origin(self) -> Origin:
        return Origin(self.chat, self.said.topic, self.language, self.said.sender, self.at)

    def may_steer(self, task: Task) -> bool:
        return self.from_operator or task.requester.id == self.said.sender.id

    def answer(self, text: Text | str, file: File | None = None) -> None:
        self.cx.say(
            self.chat, self.language, text, topic=self.said.topic, reply_to=self.said.place, file=file
        )

    def refuse(self, refusal: Refusal, *, urgent: bool = False) -> None:
        said, text = self.said, refusal.phrase.said(self.words)
        self.cx.say(
            self.chat,
            self.language,
            text,
            topic=said.topic,
            reply_to=said.place,
            urgent=urgent,
            refused=said.sender,
        )

    def start(self, kind: Kind[S], title: str, state: S) -> Task:
        self.check_capacity()
        if is_request := not issubclass(kind.state, Chore):
            self.cx.store.chats.note_language(self.cx.tx, self.chat, self.language)
        task = self.origin.start(self.cx, kind, title, state)
        self.accept(task, is_request=is_request)
        return task

    def accept(self, task: Task, *, is_request: bool) -> None:
        self.accepted.append(task.id)
        if is_request:
            note_request(self.cx, self.said, task.id)
        self.cx.store.chats.take_for(self.cx.tx, self.identity, task.id)
        forget_files_just_sent(self.cx, self.said)
        if self.said.reply_to and self.chat.can_be_upgraded:
            self.cx.store.chats.take_for(self.cx.tx, as_reply(self.said), task.id)
        for said in (self.said, *self.copies):
            self.mark(task.id, said)

    def mark(self, task_id: str, said: Said) -> None:
        cx, place = self.cx, said.place
        cx.store.chats.tie(
            cx.tx, place, Thread(task=task_id, digest=digest(said.text)), cx.config.limits.retention
        )
        if place.id_for(cx.config.router, self.chat.id):
            cx.gesture(cx.config.router, self.chat, React(place=place))

    def task_meant(self, parameters: Parameters) -> Task | None:
        """The one named, else the one replied to. An id means something only in its own chat."""
        task_id = parameters.task or (self.thread and self.thread.task)
        if not task_id:
            return None
        task = self.cx.store.tasks.get(task_id)
        if task is None or task.chat.key != self.chat.key:
            raise Refusal("refusal.no_task", task=task_id)
        if task.broken:
            raise Refusal("task.broken")
        return task

    def letter(self, parameters: Parameters, text: str, *, meeting: bool = False) -> Letter:
        """The one that opens a new task."""
        return self._letter(Wish.REPLY, parameters, self.language, text, meeting=meeting)

    def wordless(self) -> Letter:
        """Who asked, where and on what terms, with none of the talk around it."""
        return self._letter(Wish.CHOICE, Parameters(), self.language, "", meeting=False)

    def deliver(
        self,
        task: Task,
        wish: Wish,
        parameters: Parameters,
        text: str = "",
        to: str | None = None,
        precedents: tuple[Precedent, ...] = (),
    ) -> None:
        if task.ended:
            raise Refusal("refusal.ended", task=task.id)
        if wish is not Wish.CANCEL:
            self._check_mailbox(task)
            if not task.status.is_open:
                self.check_capacity()
        in_a_task = bool(self.thread and self.thread.task == task.id)
        letter = self._letter(
            wish, parameters, task.language, text, meeting=task.is_meeting, in_a_task=in_a_task
        )
        if task.status is not Status.RUNNING:
            task.language = letter.terms.language
        letter = letter.but(to=to, on_offer=self._replies_to(task.offer), precedents=precedents)
        if wish is Wish.REPLY and task.is_relay and (why := _why_it_waits(task, letter)):
            self.answer(f"{task.id} · " + self.words(f"waits.{why}", agent=(task.agent or "").capitalize()))
        Run(self.cx, task).receiving(letter).advance()
        self.accept(task, is_request=wish is Wish.REPLY and (task.is_relay or task.is_meeting))

    def follow(self, task: Task) -> None:
        """Adds a file or a forward to the request that its sender has just made."""
        if not task.status.is_open:
            self.check_capacity()
        if not fits_the_request(self.cx, self.said):
            if self.cx.store.chats.is_first(self.cx.tx, f"overflow:{task.id}", MINUTE):
                self.answer(self.words("overflow", task=task.id, most=self.cx.config.limits.request_length))
            return
        said, letter = (
            self.said,
            self._letter(Wish.CHOICE, Parameters(), task.language, "", meeting=task.is_meeting),
        )
        letter = letter.but(
            wish=Wish.REPLY,
            text="" if said.forwarded else said.text,
            to=task.agent,
            attachments=(said.attachment,) if said.attachment else (),
            album=said.album,
            follows=True,
            forward=remark_of(said) if said.forwarded else None,
        )
        Run(self.cx, task).receiving(letter).advance()
        self.accept(task, is_request=False)

    def check_length(self, text: str) -> None:
        if len(text) > (most := self.cx.config.limits.request_length):
            raise Refusal("refusal.too_long", length=len(text), most=most)

    def check_capacity(self) -> None:
        check_capacity(self.cx, self.chat, self.said.sender)

    def _check_mailbox(self, task: Task) -> None:
        # A relay takes replies out of its mailbox while it works. An operator's may end a wait for approval.
        is_working = not self.from_operator if task.offer else task.status is Status.RUNNING
        held = task.replies if task.is_relay and is_working else 0
        if max(sum(not letter.follows for letter in task.mailbox), held) >= MAILBOX:
            raise Refusal("refusal.mailbox_full", task=task.id, count=MAILBOX)

    def _replies_to(self, offer: Offer | None) -> bool:
        place, quoted = self.said.place, self.said.reply_to
        if not (offer and offer.place and quoted):
            return False
        return offer.place.id_for(place.account, place.chat) == quoted.message

    def _letter(
        self,
        wish: Wish,
        parameters: Parameters,
        language: Language,
        text: str,
        *,
        meeting: bool,
        in_a_task: bool = False,
    ) -> Letter:
        terms = self.cx.terms(self.chat, language, meeting=meeting)
        check_budget(self.cx, self.said.sender, parameters.budget, terms)
        letter = Letter(
            wish=wish,
            sender=self.said.sender,
            at=self.at,
            terms=terms,
            text=text,
            place=self.said.place,
            deadline=parameters.deadline,
            budget=parameters.budget,
            deliverable=parameters.deliverable,
            repository=parameters.repository,
            from_operator=self.from_operator,
            spoken=bool(self.said.spoken),
        )
        if wish is not Wish.REPLY:
            return letter
        letter = surrounded(self.cx, letter, self.said, self.chat, in_a_task=in_a_task)
        return letter.but(rules=self._rules_for(letter, parameters, meeting=meeting))

    def _rules_for(self, letter: Letter, parameters: Parameters, *, meeting: bool) -> tuple[Citation, ...]:
        """A reply is read together with its task's request, so that task's rules are brought up to date."""
        cx = self.cx
        if not cx.store.memory.count(self.chat):
            return ()
        said = [letter.text, letter.quoted.text if letter.quoted else ""]
        task_id = parameters.task or (self.thread and self.thread.task)
        if task_id and (task := cx.store.tasks.get(task_id)) and task.chat.key == self.chat.key:
            said.insert(1, case_of(cx, task).request if task.is_relay and not task.broken else task.title)
        seats = seats_in(cx, self.chat) if meeting else ()
        return recall(cx, self.chat, self.said.topic, "\n".join(said), seats=seats)


def _why_it_waits(task: Task, reply: Letter) -> str | None:
    if task.awaits_approval:
        return None if reply.from_operator and reply.on_offer else "for_approval"
    return "for_summary" if task.status is Status.RUNNING and not reply.corrects(task.agent) else None
