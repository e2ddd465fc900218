"""Ways to read a conversation, and to disturb one."""

import re
from contextlib import contextmanager

from passto.rehearsal.telegram import Refusal
from tests.team import GROUP, Gate

BRAIN = ["brain ACK", "brain DONE", "router"]
BUILDER = ["builder ACK", "builder DONE", "router"]
ALONE = {"ready_for_build": False}
ASKS = ALONE | {"question": "Which region?"}
ANONYMOUS = {
    "from": {"id": 1087968824, "is_bot": True, "first_name": "Group"},
    "sender_chat": {"id": GROUP, "type": "supergroup", "title": "Team"},
}
NO_RIGHTS = Refusal(400, "Bad Request: not enough rights to send text messages to the chat")


def turn_of(agent):
    return [f"{agent} ACK", f"{agent} DONE", "router"]


def field(post, name):
    (value,) = re.findall(rf"(?m)^{name}: (.*)$", post.text)
    return value


def answer_to(team, text, chat=GROUP, **more):
    """The one post that a message earns, while other work may still be going on."""
    message = team.say(text, chat, **more)
    (post,) = team.wait(lambda: [post for post in team.telegram.posts(chat) if post.reply_to is message])
    assert post.bot == "router"
    return post.text


def held(team, agent, answer=None):
    gate = Gate(answer)
    team.answers(agent, gate)
    return gate


@contextmanager
def while_thinking(team, agent, request, answer=None, **more):
    """Gives the request's message once that agent's model is at work, and lets it answer afterwards."""
    gate = held(team, agent, answer)
    message = team.say(request, **more)
    team.wait(gate.reached.is_set)
    yield message
    gate.open()


def taken(team, message):
    team.wait(lambda: message.reactions)
    return message


def skip(team, seconds):
    """Time passes, and the workers are alive all the while."""
    team.skipped += seconds
    for name in team.settings["agents"]:
        team.store.presence.beat(name)
    team.skip(0)


def failing(bot, pattern, *errors):
    """A hook that raises the errors, one each time that the bot sends words that match."""
    left = list(errors)

    def hook(call):
        words = call.params.get("text") or call.params.get("caption") or ""
        if left and call.bot == bot and call.method.startswith("send") and re.search(pattern, words):
            raise left.pop(0)

    return hook
