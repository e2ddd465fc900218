"""What a group has spent: /usage, and the warning before its day's budget runs out."""

from config.runtime.policy import daily_cap
from config.runtime.wording import words_in
from protocol.chat import Chat
from protocol.failure import Failure
from protocol.grammar import Verb
from protocol.grammar.meaning import Takes
from protocol.record import Record
from protocol.spend import Charged, Spend
from protocol.team import Language
from protocol.text import Text, bold, lines, paragraphs
from protocol.wording import day_of
from router.context import Context
from router.desk.message import Message
from router.feature import Feature

WARNING = 0.8


def warn_of_budget(cx: Context, chat: Chat, topic: int | None, language: Language, result: Record) -> None:
    if not isinstance(result, Charged) or isinstance(result, Failure) or result.spend == Spend():
        return
    day, cap, words = day_of(cx.now, cx.config.timezone), daily_cap(cx.config), words_in(language)
    spent = cx.store.spending.on(day, chat)
    if spent.reaches(cap.scaled_to(WARNING * cap.dollars)) and cx.store.chats.is_first(
        cx.tx, f"budget:{chat.key}:{day}"
    ):
        warning = words("usage.warning", budget=words.budget(spent, cap))
        cx.say(chat, language, warning, topic=topic, urgent=True)


def _usage(message: Message) -> Text:
    cx, words = message.cx, message.words
    day = day_of(cx.now, cx.config.timezone)
    today = cx.store.spending.by_agent([day], message.chat)
    month = cx.store.spending.by_agent((day.replace(day=n + 1) for n in range(day.day)), message.chat)

    def rows(spends: dict[str, Spend]) -> list[str]:
        return [
            words("usage.agent", agent=agent.capitalize(), spend=words.spend(spends[agent]))
            for agent in sorted(spends)
        ]

    return paragraphs(
        lines(
            bold(words("usage.today")) + words.budget(sum(today.values(), Spend()), daily_cap(cx.config)),
            *rows(today),
        ),
        lines(bold(words("usage.month")) + words.spend(sum(month.values(), Spend())), *rows(month)),
    )


FEATURE = Feature(
    commands={Verb("usage", "tasks", Takes.NOTHING): lambda message, _: message.answer(_usage(message))}
)
