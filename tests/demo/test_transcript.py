import io

import httpx
import pytest
from rich.cells import cell_len
from rich.console import Console

from passto.demo.script import words_in
from passto.demo.terminal.transcript import Transcript
from passto.rehearsal.telegram import Telegram
from protocol.team import ENGLISH

GROUP = -1_000_000_000_001


class Screen:
    def __init__(self, telegram):
        self.url = f"{telegram.url}/bot{telegram.add_bot('brain').token}"
        self.console = Console(file=io.StringIO(), width=50, record=True)
        self.transcript = Transcript(telegram, GROUP, self.console, words_in(ENGLISH), folds=True)

    def after(self, method, files=None, **params):
        body = {"data" if files else "json": {"chat_id": GROUP, **params}}
        self.sent = httpx.post(f"{self.url}/{method}", files=files, trust_env=False, **body).json()["result"]
        self.transcript.catch_up()
        return self.console.export_text(clear=False)

    def unfolded(self, number):
        self.console.export_text()
        self.transcript.show(self.transcript.find(number), unfolded=True)
        return self.console.export_text()


@pytest.fixture
def screen():
    with Telegram() as telegram:
        yield Screen(telegram)


def test_a_models_words_are_neither_markup_nor_escapes(screen):
    words = "[red]a[/] :smile: \x1b[2J\x9b2J\x07\r."
    keyboard = {"inline_keyboard": [[{"text": words, "callback_data": "x"}]]}
    link = [{"type": "text_link", "offset": 0, "length": 1, "url": "https://example.org/\x1b[2J"}]
    screen.after("sendMessage", text=words, reply_markup=keyboard, entities=link)
    shown = screen.after("sendDocument", files={"document": ("a.md", words.encode())}) + screen.unfolded(2)
    assert shown.count("[red]a[/] :smile:") == 3
    assert not set(shown) & set("\x1b\x9b\x07\r")


def test_a_long_quote_is_folded_until_asked_for(screen):
    quote = [{"type": "expandable_blockquote", "offset": 3, "length": 9}]
    shown = screen.after("sendMessage", text="😀\n一\n二\n三\n四\n五\nend", entities=quote)
    assert [line.strip("│ ") for line in shown.splitlines()[1:-1]] == [
        "😀",
        "▎ 一",
        "▎ 二",
        "▎ … 3 more lines: #1 unfolds them",
        "end",
    ]
    assert len({cell_len(line) for line in shown.splitlines()}) == 1
    assert "▎ 五" in screen.unfolded(1)


def test_an_edit_shows_the_message_again_under_its_number(screen):
    screen.after("sendMessage", text="working")
    assert "Brain #1 edited" in screen.after(
        "editMessageText", message_id=screen.sent["message_id"], text="done"
    )
