import queue
import threading
from contextlib import contextmanager

import pytest

from config.loading.checks import mistakes
from config.loading.live import Change, LiveConfig

SPARE = {"model": "m", "base_url": "http://127.0.0.1"}


@contextmanager
def watching(live, listener=None):
    stop, changes = threading.Event(), queue.Queue()

    def on_change(change):
        changes.put(change)
        if listener:
            listener()

    thread = threading.Thread(target=live.watch, args=(stop, on_change))
    thread.start()
    try:
        yield lambda: changes.get(timeout=20)
    finally:
        stop.set()
        thread.join()


def test_a_broken_edit_keeps_the_last_good_config_and_is_told_once(folder):
    live = LiveConfig(folder.file)
    good = live.current
    folder.set({})
    assert live.refresh() is None
    folder.set({"agents.brain.group_policy": "opne"})
    assert "passto.yaml:14: " in live.refresh().error
    assert live.refresh() is None
    folder.file.unlink()
    assert "does not exist" in live.refresh().error
    assert live.current is good
    folder.set({"agents.brain.group_policy": "disabled"})
    assert live.refresh() == Change()
    assert live.current.agents["brain"].group_policy == "disabled"


def test_a_file_that_was_missing_applies_when_it_comes(folder):
    live = LiveConfig(folder.file)
    folder.set({"agents.brain.instructions_file": "brain.md"})
    assert "no such file" in live.refresh().error
    folder.write("Be brief.", "brain.md")
    assert live.refresh() == Change()
    assert live.current.agents["brain"].instructions == "Be brief."


@pytest.mark.parametrize(
    ("changes", "keys"),
    [
        ({"redis_url": "redis://127.0.0.1"}, ("redis_url",)),
        ({"data_dir": "elsewhere"}, ("data_dir",)),
        ({"telegram.api_root": "http://127.0.0.1"}, ("telegram.api_root",)),
        ({"telegram.proxy": "http://127.0.0.1:1"}, ("telegram.proxy",)),
        ({"agents.brain.token": None}, ("agents.brain.token",)),
        ({"agents.brain.concurrency": 2}, ("agents.brain.concurrency",)),
        ({"agents.builder": {}}, ("agents.builder",)),
        ({"agents.brain": None, "agents.sage.role": "brain"}, ("agents.brain", "agents.sage")),
        ({"agents.brain.role": "builder", "agents.sage.role": "brain"}, ("agents.sage",)),
        (
            {"agents.router.role": "brain", "agents.brain.role": "router"},
            ("agents.router.role", "agents.brain.role"),
        ),
    ],
)
def test_what_needs_a_restart_keeps_its_value_while_the_rest_applies(folder, changes, keys):
    live = LiveConfig(folder.file)
    expected = live.current.model_dump() | {"operators": (42,)}
    folder.set(changes | {"operators": 42})
    assert live.refresh() == Change(needs_restart=keys)
    assert live.current.model_dump() == expected
    type(folder)(folder.path).set({})
    assert live.refresh() == Change()


def test_a_removed_agent_keeps_its_models_and_its_name(folder):
    models = {"models.a": SPARE | {"fallback": "b"}, "models.b": SPARE}
    live = LiveConfig(folder.set(models | {"agents.builder.model": "a"}).file)
    folder.set(dict.fromkeys([*models, "agents.builder"]) | {"agents.brain.aliases": "builder"})
    assert live.refresh() == Change(needs_restart=("agents.builder",))
    assert list(live.current.models) == ["main", "a", "b"]
    assert live.current.agents["builder"].follows_router
    assert mistakes(live.current) == []


def test_models_apply_live_and_proxy_variables_do_not(folder):
    live = LiveConfig(folder.file)
    folder.set({"models": {"new": SPARE}}).write("HTTPS_PROXY=http://127.0.0.1:1", ".env")
    assert live.refresh() == Change(needs_restart=("HTTPS_PROXY",))
    assert (live.current.agents["brain"].model, list(live.current.models)) == ("new", ["new"])


def test_the_watch_sees_every_way_of_saving(folder, tmp_path):
    live = LiveConfig(folder.file)
    folder.set({"agents.brain.about": "early"})
    with watching(live) as next_change:

        def about():
            assert next_change() == Change()
            return live.current.agents["brain"].about

        assert about() == "early"
        folder.write(folder.text.replace("early", "renamed"), "new")
        (folder.path / "new").replace(folder.file)
        assert about() == "renamed"
        folder.write(folder.text.replace("early", "linked"), "../target")
        (folder.path / "link").symlink_to(tmp_path / "target")
        (folder.path / "link").replace(folder.file)
        assert about() == "linked"
        folder.write(folder.text.replace("early", "${ABOUT:-behind}"), "../target")
        assert about() == "behind"
        folder.write("ABOUT=env", ".env")
        assert about() == "env"


def test_the_watch_outlasts_a_busy_log_and_a_failing_listener(folder):
    live, done = LiveConfig(folder.file), threading.Event()

    def keep_logging():
        while not done.wait(0.005):
            folder.write("line\n", "output.log")

    threading.Thread(target=keep_logging).start()
    try:
        with watching(live, listener=lambda: 1 / 0) as next_change:
            for operator in (1, 2):
                folder.set({"operators": operator})
                assert next_change() == Change()
                assert live.current.operators == (operator,)
    finally:
        done.set()
