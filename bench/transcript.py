"""What the groups saw, in order. Each request has a topic to itself, which tells whose a post is."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from passto.rehearsal.telegram import Message, Telegram


@dataclass(frozen=True)
class Line:
    bot: str | None  # None for a member
    text: str
    at: float = 0.0  # when its message was first posted
    is_edit: bool = False


@dataclass
class Topic:
    request: Message
    lines: list[Line] = field(default_factory=list)

    @property
    def posts(self) -> list[Line]:
        return [line for line in self.lines if line.bot and not line.is_edit]

    def milliseconds_to(self, post: int) -> float:
        return 1000 * (self.posts[post].at - self.request.at)


class Transcript:
    def __init__(self, telegram: Telegram) -> None:
        self.lines: defaultdict[tuple[int, int | None], list[Line]] = defaultdict(list)  # by chat and topic
        self._changes, self._read = telegram.changes, 0
        self._versions_read = Counter[Message]()

    def catch_up(self) -> None:
        for message in self._changes[self._read :]:
            self._read += 1
            version = self._versions_read[message]
            if version < len(message.versions):  # else a reaction or a button changed
                self._versions_read[message] += 1
                line = Line(message.bot, message.versions[version], message.at, is_edit=version > 0)
                self.lines[message.chat, message.topic].append(line)
