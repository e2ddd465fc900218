"""A throwaway Redis, started by the code that starts the embedded one."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import redis

from store.server import find_server, is_listening, socket_url

ROOT = Path(__file__).parent.parent
SERVE = "import pathlib, sys, store.server; store.server.serve(pathlib.Path(sys.argv[1]))"


class RedisServer:
    """`with RedisServer(folder) as server:` gives `server.url`. Its data outlasts `kill` and `start`.

    One that is not `durable` does not wait for the disk, and ends a blocked read on time.
    """

    def __init__(self, data_dir, durable=True):
        self.data_dir, self.durable = Path(data_dir), durable
        self.url = socket_url(self.data_dir)
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        find_server()
        self.data_dir.mkdir(parents=True, exist_ok=True)
        log = self.data_dir / "redis.log"
        with log.open("wb") as output:
            command = [sys.executable, "-c", SERVE, self.data_dir]
            self.process = subprocess.Popen(command, cwd=ROOT, stdout=output, stderr=output)
        end = time.monotonic() + 30
        while not (is_listening(self.data_dir) and self.answers()):
            if self.process.poll() is not None or time.monotonic() > end:
                self.kill()
                raise RuntimeError(f"Redis did not start:\n{log.read_text()}")
            time.sleep(0.01)
        if not self.durable:
            with redis.Redis.from_url(self.url) as client:
                client.config_set("appendfsync", "no")
                client.config_set("hz", 50)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def answers(self):
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return client.info("server")["process_id"] == self.process.pid and client.ping()
        return False
