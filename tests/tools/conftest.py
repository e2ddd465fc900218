import asyncio
from hashlib import sha256
from io import BytesIO

import pytest

from config.runtime.proxy import PROXY_VARIABLES
from config.runtime.settings import Config
from protocol.tools import Blob, Effect, ToolCall
from store.errors import StorageFull
from store.files import Stream
from workers.tools import Toolbox


class Builder:
    """An agent at its toolbox, with a workspace that is kept between calls."""

    key = "sk-ant-api03-Zq81xLm0"

    def __init__(self, runner):
        self.run = runner.run
        self.toolbox = Toolbox()
        self.workspace, self.stored, self.full = {}, {}, False
        self.configure()

    def configure(self, tools=None, **sections):
        agents = {"router": {}, "brain": {}, "builder": {} if tools is None else {"tools": tools}}
        models = {"main": {"model": "m", "api_key": self.key}}
        self.config = Config.model_validate({"models": models, "agents": agents, **sections})

    def get(self, blob):
        return self.stored[blob.digest]

    def read(self, digest):
        return Stream(len(self.stored[digest]), iter([self.stored[digest]]))

    def put(self, file):
        file.seek(0)
        content = file.read()
        if self.full:
            raise StorageFull
        self.stored[digest := sha256(content).hexdigest()] = content
        return Blob(digest=digest, size=len(content))

    def attach(self, name, content):
        self.workspace[name] = self.put(BytesIO(content))

    def file(self, name):
        return self.get(self.workspace[name])

    def offered(self, agent="builder", most=Effect.ACT):
        return {tool.name: tool for tool in self.run(self.toolbox.offer(self.config, agent, most))}

    async def using(self, name, /, approved=False, **arguments):
        call = ToolCall(id="1", name=name, arguments=arguments, effect=Effect.READ)
        result = await self.toolbox.use(
            self.config, "builder", call, self.workspace, self, approved=approved, purse=None
        )
        if result.workspace is not None:
            self.workspace = result.workspace
        return result

    def use(self, name, /, **arguments):
        return self.run(self.using(name, **arguments))

    def text(self, name, /, **arguments):
        result = self.use(name, **arguments)
        assert not result.failed, result.text
        return result.text

    def refusal(self, name, /, **arguments):
        result = self.use(name, **arguments)
        assert result.failed, result.text
        assert not result.unsure
        return result.text


@pytest.fixture
def builder():
    with asyncio.Runner() as runner:
        builder = Builder(runner)
        yield builder
        runner.run(builder.toolbox.close())


@pytest.fixture
def no_proxies(monkeypatch):
    for name in PROXY_VARIABLES:
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.lower(), raising=False)
