"""What is scheduled, and how its runs have gone."""

from config.runtime.policy import zone
from passto.web.look import Look, Page
from protocol.chat import Chat
from protocol.schedules import pages
from protocol.schedules.schedule import Schedule

_LISTED = 200  # after which no further group is read


def show(look: Look) -> Page:
    stored, group = look.store.schedules, look.number("group")
    chats = look.chats(stored.groups())
    listed, count = list[tuple[Chat, str, list[Schedule]]](), 0
    for chat in (chat for chat in chats if group is None or group in chat.ids):
        if count >= _LISTED:
            return Page("schedules", chats=chats, group=group, listed=listed, pages=pages, has_more=True)
        if schedules := pages.soonest_first(stored.every(chat)):
            listed.append((chat, zone(look.config, chat), schedules))
            count += len(schedules)
    return Page("schedules", chats=chats, group=group, listed=listed, pages=pages, has_more=False)
