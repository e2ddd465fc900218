"""Teaches a team rules, as its members and its operator would."""

from protocol.chat import Chat
from tests.team import GROUP, OPERATOR

ALWAYS, INDUSTRY, NO = 0, 1, 2
NEW, OLD, BOTH = 0, 1, 2


def judged(**fields):
    return {"same_as": [], "contradicts": []} | fields


def last(team, chat=GROUP):
    return team.posts(chat)[-1]


def learn(team, words, chat=GROUP, more=None, **judgment):
    team.answers("router", *[judged(**judgment)] * 3)
    team.say(f"/learn {words}", chat, **more or {})
    post = last(team, chat)
    team._answers["router"].clear()
    return post


def press(team, card, button, chat=GROUP):
    label = card.buttons[button].label
    assert team.press(card, button, OPERATOR) == f"You chose “{label}”."
    result = last(team, chat)
    assert card.text.endswith(f"\nMember {OPERATOR} chose “{label}”.")
    return result


def teach(team, text, head="high", button=ALWAYS, chat=GROUP, more=None, **judgment):
    return press(team, learn(team, f"{head}: {text}", chat, more, **judgment), button, chat)


def prompt_for(team, request, chat=GROUP, **more):
    team.answers("brain", {"ready_for_build": False})
    team.say(f"/task {request}", chat, **more)
    team.posts(chat)
    return str(team.calls("brain")[-1].messages)


def rules(team, chat=GROUP):
    return team.store.memory.rules(Chat(id=chat))


def stored(team):
    """Every key and value in Redis, in lower case."""
    client, found = team.redis, []
    readers = {
        b"string": client.get,
        b"hash": lambda name: b" ".join(part for pair in client.hgetall(name).items() for part in pair),
        b"list": lambda name: b" ".join(client.lrange(name, 0, -1)),
        b"set": lambda name: b" ".join(client.smembers(name)),
        b"zset": lambda name: b" ".join(client.zrange(name, 0, -1)),
    }
    for name in client.scan_iter():
        if read := readers.get(client.type(name)):
            found += [name, read(name) or b""]
    return b"\n".join(found).decode(errors="ignore").lower()
