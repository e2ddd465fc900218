"""A whole PassTo inside the test's process: real Redis and real clients, against the two stand-ins."""

import asyncio
import copy
import re
import subprocess
import sys
import threading
import time
from contextlib import suppress

import redis
import yaml

from config.loading.live import LiveConfig
from passto.rehearsal.models_api import ModelApi
from passto.rehearsal.telegram import Telegram
from router.service import Router
from store.store import Store
from workers.models import preload
from workers.worker import Worker

GROUP, OTHER_GROUP, BASIC_GROUP = -1001000000001, -1001000000002, -5001
OPERATOR, MEMBER, STRANGER = 41, 42, 43
LIGHT = {"provider": "openai"}  # for a model of real processes, where Anthropic's SDK doubles each start
RELAY = ["brain ACK", "brain DONE", "router", "builder ACK", "builder DONE", "router"]


def report(agent, **fields):
    plain = {
        "conclusions": [f"{agent}'s conclusion"],
        "evidence": [f"{agent}'s evidence"],
        "next_steps": [f"{agent}'s next step"],
        "deliverable": f"{agent}'s deliverable",
        "ready_for_build": agent == "brain",
    }
    return plain | fields


def kind(post):
    word = re.match(r"\[[^\]]+\] (ACK|DONE)", post.versions[0])
    return f"{post.bot} {word[1]}" if word else post.bot


def merged(base, changes):
    """A None in `changes` removes its key."""
    result = copy.deepcopy(base)
    for key, value in changes.items():
        if value is None:
            result.pop(key, None)
        elif isinstance(value, dict) and isinstance(result.get(key), dict):
            result[key] = merged(result[key], value)
        else:
            result[key] = value
    return result


class Gate:
    """An answer that the model holds back until `open()`."""

    def __init__(self, answer=None):
        self.answer = answer or {}
        self.reached, self._opened = threading.Event(), threading.Event()

    def open(self):
        self._opened.set()

    async def passed(self):
        self.reached.set()
        while not self._opened.is_set():  # noqa: ASYNC110  (it is opened from another thread)
            await asyncio.sleep(0.01)
        return self.answer


class Team:
    """Starts on the first message. Each agent has a model whose id is the agent's name."""

    def __init__(self, folder, redis_url):
        self.folder = folder
        self.telegram, self.model = Telegram(), ModelApi(self._answer)
        self.redis = redis.Redis.from_url(redis_url)
        self.skipped = 0
        self.store = Store(redis_url, clock=lambda: time.time() + self.skipped)
        self.settings = {
            "redis_url": redis_url,
            "data_dir": "data",
            "operators": [OPERATOR],
            "telegram": {"api_root": self.telegram.url, "group_messages_per_minute": 6000},
            "models": {},
            "agents": {},
        }
        self.live = None
        self._answers, self._services = {}, {}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        for name in ("router", "brain", "builder"):
            self.add_agent(name)

    # Setting up

    def add_agent(self, name, **settings):
        bot = self.telegram.add_bot(name, reads_all=name == "router")
        model = {"model": name, "api_key": "key-of-the-model", "base_url": self.model.url}
        self.settings["models"][name] = model | {"price": {"input": 2, "output": 10}}
        self.settings["agents"][name] = {"token": bot.token, "model": name, "group_policy": "open"} | settings

    def configure(self, **changes):
        """Before the start, or live."""
        self.settings = merged(self.settings, changes)
        path = self.folder / "passto.yaml"
        path.write_text(yaml.safe_dump(self.settings, allow_unicode=True, sort_keys=False), encoding="utf-8")
        if self.live:
            assert self.live.refresh().error is None

    def answers(self, agent, *answers):
        """Its next answers, before plain reports resume.

        A dict changes a plain report. A Gate holds its answer back. A function gets the call and returns
        one of these. Anything else goes to the model stand-in as it is.
        """
        self._answers.setdefault(agent, []).extend(answers)

    # Running

    def start(self, *names):
        """The named agents' processes, or all that are not running."""
        if self.live is None:
            self.configure()
            self.live = LiveConfig(self.folder / "passto.yaml")
            preload(self.live.current.models.values())
            self.store.open()
        for name in names or self.settings["agents"]:
            if name not in self._services:
                self._services[name] = self._on_loop(self._launch(name))

    def stop(self, *names):
        self._on_loop(self._cancel([self._services.pop(name) for name in names or list(self._services)]))
        # A real process takes its blocked reads with it. Left here, one would swallow its successor's job.
        with suppress(redis.ConnectionError):
            for client in self.redis.client_list():
                if client["cmd"] == "blpop":
                    self.redis.client_unblock(client["id"])

    def close(self):
        self.stop()
        self._on_loop(self._loop.shutdown_default_executor())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        for part in (self.telegram, self.model, self.store, self.redis):
            part.close()

    def skip(self, seconds):
        """Moves the clock on, and waits until the engine has seen to the timers that ran out."""
        self.skipped += seconds
        self.store.inbox.wake()
        self.wait(lambda: not self.redis.zcount("passto:tasks:timers", "-inf", self.store.now()))

    # Talking

    def say(self, text, chat=GROUP, user=MEMBER, **more):
        if self.live is None:
            self.start()
        return self.telegram.say(text, chat, user=user, **more)

    def press(self, post, index, user=MEMBER):
        """Returns the pop-up's text."""
        query = self.telegram.press(post, index, user)
        self.wait(lambda: query in self.telegram.popups)
        return self.telegram.popups[query]

    def wait(self, condition):
        return self.telegram.wait(condition, timeout=30)

    def posts(self, chat=GROUP):
        """All that the bots have posted, once PassTo has nothing left to do."""
        self.wait(self.is_idle)
        return self.telegram.posts(chat)

    def heard(self, chat=GROUP):
        return [kind(post) for post in self.posts(chat)]

    def first(self, count, chat=GROUP):
        """The first posts, while work may still be going on."""
        self.wait(lambda: len(self.telegram.posts(chat)) >= count)
        return self.telegram.posts(chat)[:count]

    def calls(self, agent):
        return [call for call in self.model.calls if call.model == agent]

    def is_idle(self):
        # In this order: an update is confirmed only after it is in the inbox.
        if any(len(bot.updates) for bot in self.telegram.bots.values()):
            return False
        with self.redis.pipeline() as at_once:
            at_once.xlen("passto:inbox")
            at_once.zcard("passto:orders:due")
            at_once.zcard("passto:held:due")
            at_once.zcount("passto:tasks:timers", "-inf", self.store.now())
            return not any(at_once.execute())

    async def _answer(self, call):
        queue = self._answers.get(call.model)
        answer = queue.pop(0) if queue else {}
        if callable(answer):
            answer = answer(call)
        if isinstance(answer, Gate):
            answer = await answer.passed()
        return report(call.model, **answer) if isinstance(answer, dict) else answer

    def _on_loop(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)

    async def _launch(self, name):
        services = [Worker(name, self.store, lambda: self.live.current)]
        if name == self.live.current.router:
            services.append(Router(self.store, lambda: self.live.current))
        return [asyncio.create_task(service.serve()) for service in services]

    async def _cancel(self, processes):
        tasks = [task for process in processes for task in process]
        for task in tasks:
            task.cancel()
        for task in tasks:
            with suppress(asyncio.CancelledError):
                await task


class SupervisedTeam(Team):
    """The same on real processes, whose clock cannot be moved. `stop` kills them all."""

    _up = None

    def add_agent(self, name, **settings):
        super().add_agent(name, **settings)
        self.settings["models"][name] |= LIGHT

    def start(self):
        if self.live is None:
            self.configure()
        self.live, polls = LiveConfig(self.folder / "passto.yaml"), self.telegram.bots["router"].polls
        self._up = subprocess.Popen([sys.executable, "-m", "passto", "up", "--config", self.live.path])
        self.telegram.wait(lambda: self.telegram.bots["router"].polls > polls, timeout=120)

    def stop(self):
        if self._up:
            self._up.kill() if sys.platform == "linux" else self._up.terminate()
            self._up.wait()

    def wait(self, condition):
        return self.telegram.wait(condition, timeout=500)  # the first command installs the sandbox's Python
