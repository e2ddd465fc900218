import asyncio
import io

import pytest
from rich.console import Console

from passto.demo.script import words_in
from passto.demo.stage_config import GROUP
from passto.demo.terminal.member import Terminal
from passto.demo.terminal.transcript import Transcript
from protocol.team import ENGLISH
from workers.documents import LARGEST

pytestmark = pytest.mark.timeout(600)


@pytest.fixture
def typed(stage):
    """Types a line, and returns what came on the screen until the team rested."""
    console = Console(file=io.StringIO(), width=100, record=True)
    transcript = Transcript(stage.telegram, GROUP, console, words_in(ENGLISH), folds=True)
    terminal = Terminal(stage, transcript, ENGLISH)

    def type_in(line):
        console.export_text()
        message = terminal.obey(line)
        asyncio.run(terminal.see_through(message) if message else stage.rest())
        transcript.catch_up()
        return console.export_text()

    transcript.catch_up()
    return type_in


def last_number(shown, name):
    return shown.rpartition(f"─ {name} #")[2].split()[0]


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("good morning", "That started nothing"),
        ("/help", "That started no task"),
        ("#", "#hearing    Hearing"),
        ("#999999", "There is no message #999999"),
    ],
)
def test_a_line_that_starts_no_task_says_so(typed, line, answer):
    assert answer in typed(line)


def test_a_user_answers_a_question_and_presses_a_button(typed):
    shown = typed("#question")
    assert "Scripted scene" in shown
    card = last_number(typed(f"#{last_number(shown, 'Brain')} it may slip"), "Builder")
    assert "has no button 3" in typed(f"#{card}:3")
    assert "nothing, this is finished" in typed(f"#{card}:1")
    assert "no longer active" in typed(f"#{card}:2")
    assert "Keep writing with no signal" in typed(f"#{card}")


@pytest.mark.parametrize("dropped", [lambda path: f"'{path}' ", lambda path: str(path).replace(" ", "\\ ")])
def test_a_file_goes_with_the_next_message_only(typed, tmp_path, dropped):
    (path := tmp_path / "my notes.txt").write_text("Closed on Sundays.")
    assert "goes with your next message" in typed(f"#attach {dropped(path)}")
    assert "📎 my notes.txt" in typed("/help")
    assert "📎" not in typed("/help")


def test_a_file_that_cannot_be_sent_is_refused(typed, tmp_path):
    (tmp_path / "empty").touch()
    with (tmp_path / "large").open("wb") as large:
        large.truncate(LARGEST + 1)
    for name, cause in {"empty": "is empty", "large": "20 MB", "absent": "no file", "": "no file"}.items():
        assert cause in " ".join(typed(f"#attach {tmp_path / name}").split())
