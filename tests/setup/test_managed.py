"""Where the Router may manage bots, a worker takes one link and no token."""

from pathlib import Path

import pytest

from config.loading.load import load
from passto.rehearsal.telegram import Refusal, Telegram
from tests.setup.terminal import Init

OPERATOR, STRANGER = 41, 43
LINK = r"https://t\.me/newbot/\S+(?=\s)"
ANSWERS = ("--proxy=", "--bots=3", "--provider=ollama", "--model=m", "--timezone=UTC", "--language=en")


@pytest.fixture
def telegram():
    with Telegram() as telegram:
        telegram.add_bot("acme_router", reads_all=True).manages_bots = True
        yield telegram


@pytest.fixture
def flags(telegram):
    router = ("--api-root", telegram.url, "--router-token", telegram.bots["acme_router"].token)
    return (*router, *ANSWERS, "--api-key=k", "--group=-1001000000001", f"--operator={OPERATOR}")


def tokens():
    return [agent.token.get_secret_value() for agent in load(Path("config/passto.yaml")).agents.values()]


def test_each_worker_takes_one_link_and_a_strangers_bot_is_not_taken(telegram, flags):
    with Init(*flags, terminal=True) as init:
        init.answer("Brain's token")
        link = init.expect(LINK)[0]
        assert link == "https://t.me/newbot/acme_router_bot/acme_brain_bot?name=Brain"
        telegram.make_bot(link.replace("acme_brain", "early"), STRANGER)
        init.answer(r"id 43\) made @early_bot\.\s+Is that you")
        telegram.make_bot(link, OPERATOR)
        init.answer("Is that you", "y")
        init.answer("Builder's token")
        telegram.make_bot(init.expect(LINK)[0].replace("acme_builder", "renamed"), OPERATOR)
        assert init.status() == 0
    assert tokens() == [telegram.bots[name].token for name in ("acme_router", "acme_brain", "renamed")]
    assert "stand-in" not in init.output


def test_a_token_can_still_be_pasted_when_the_link_comes_to_nothing(telegram, flags):
    def conflict(call):
        if call.method == "getUpdates":
            raise Refusal(409, "Conflict: terminated by other getUpdates request")

    brain, builder = telegram.add_bot("brain"), telegram.add_bot("builder")
    with Init(*flags, "--wait=1s", terminal=True) as init:
        init.answer("Brain's token")
        init.expect("No bot was made within 1 s")
        init.answer("Brain's token", brain.token)
        telegram.before = conflict
        init.answer("Builder's token")
        init.expect("Another program polls")
        init.answer("Builder's token", builder.token)
        assert init.status() == 0
    assert tokens()[1:] == [brain.token, builder.token]


def test_with_no_terminal_nobody_can_say_whose_bot_it_is(flags):
    with Init(*flags, terminal=False) as init:
        assert init.status() == 2
    assert "--brain-token (or BRAIN_TOKEN) is missing" in init.output
