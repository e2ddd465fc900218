"""/usage: what a group has spent."""

from config.policy import daily_cap
from protocol.spend import Spend
from protocol.text import Text, bold, lines, paragraphs
from protocol.wording import day_of
from router.visit import Visit


def usage(visit: Visit) -> Text:
    cx, words = visit.cx, visit.words
    day = day_of(cx.now, cx.config.timezone)
    today = cx.store.spending.by_agent([day], visit.chat)
    month = cx.store.spending.by_agent((day.replace(day=n + 1) for n in range(day.day)), visit.chat)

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
