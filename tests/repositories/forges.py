"""A real Gitea, and a stand-in for GitHub, both on loopback."""

import os
import subprocess
from base64 import b64encode
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil
from aiohttp import web

from passto.rehearsal.loopback import Loopback, free_port
from store.binaries import Program, find
from tests.command.watch import until

GITEA = Program({"gitea": (1, 25)}, "gitea", ">=1.25", "Put Gitea 1.25 or newer on PATH.")
_SETTINGS = """\
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = {home}/gitea.db
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
[log]
LEVEL = Error
"""


@contextmanager
def gitea(home):
    """Gives a client of the API of acme's private repository shop, its address, and a token for PassTo."""
    port, settings = free_port(), home / "app.ini"
    settings.write_text(_SETTINGS.format(port=port, home=home))
    command = [find(GITEA), "--work-path", home, "--config", settings]
    options = {"env": {"PATH": os.environ["PATH"], "HOME": str(home)}, "cwd": home}
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}/api/v1", trust_env=False, timeout=60)

    def is_up():
        assert server.poll() is None
        with suppress(httpx.TransportError):
            return client.get("/version").is_success

    with client, subprocess.Popen([*command, "web"], **options) as server:
        try:
            until(is_up)
            user = "admin user create --username acme --email a@example.com --random-password --access-token"
            said = subprocess.check_output(
                [*command, *user.split(), "--must-change-password=false"], **options
            )
            client.headers["Authorization"] = f"token {said.decode().split()[-1]}"
            narrow = "admin user generate-access-token -u acme -t passto --scopes write:repository --raw"
            token = subprocess.check_output([*command, *narrow.split()], **options).decode().split()[-1]
            client.post("/user/repos", json={"name": "shop", "private": True}).raise_for_status()
            client.base_url = client.base_url.join("repos/acme/shop")
            yield client, f"http://127.0.0.1:{port}/acme/shop.git", token
        finally:
            server.kill()


class GitHub(Loopback):
    """Git's own HTTP backend, and the part of the API that PassTo calls, where Enterprise Server has it."""

    token = "ghp_4f1c9a7e52d8b036a1"

    def __init__(self, origin):
        self.origin, self.pulls = origin, []
        self.takes_pushes = True
        self.command_lines = ""  # of this process's children, whenever git has called
        self.next_opening = None  # "lost" opens it and answers 502, and "down" only answers that
        self.answering = None  # a Gate, which holds back the answer once a pull request is opened
        super().__init__(self._serve)
        self.settings = {"url": f"{self.url}/acme/shop.git", "forge": "github", "token": self.token}

    @property
    def login(self):
        return b64encode(f"x-access-token:{self.token}".encode()).decode()

    async def _serve(self, request):
        if not request.path.startswith("/api/"):
            return self._git(request, await request.read())
        if request.headers.get("Authorization") != f"Bearer {self.token}":
            return web.json_response({"message": "Bad credentials"}, status=401)
        if request.path != "/api/v3/repos/acme/shop/pulls":
            return web.json_response({"message": "Not Found"}, status=404)
        if request.method == "POST":
            answer = self._open(await request.json())
            if self.answering:
                await self.answering.passed()
            return answer
        found = [pull for pull in self.pulls if request.query.get("head") in (None, f"acme:{pull['head']}")]
        return web.json_response(
            [
                self._shown(pull)
                for pull in found
                if request.query.get("state", "open") in ("all", pull["state"])
            ]
        )

    def _open(self, asked):
        fault, self.next_opening = self.next_opening, None
        if any(pull["head"] == asked["head"] and pull["state"] == "open" for pull in self.pulls):
            return web.json_response({"message": "Validation Failed"}, status=422)
        if fault != "down":
            link = f"{self.url}/acme/shop/pull/{len(self.pulls) + 1}"
            self.pulls.append(asked | {"state": "open", "merged_at": None, "html_url": link})
        return (
            web.Response(status=502) if fault else web.json_response(self._shown(self.pulls[-1]), status=201)
        )

    def _shown(self, pull):
        return pull | {"head": {"sha": self.origin.git("ls-remote", self.origin.url, pull["head"])[:40]}}

    def _git(self, request, body):
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                self.command_lines += " ".join(process.cmdline())
        if request.headers.get("Authorization") != f"Basic {self.login}":
            return web.Response(status=401, headers={"WWW-Authenticate": 'Basic realm="GitHub"'})
        if "receive-pack" in request.path_qs and not self.takes_pushes:
            return web.Response(status=403, text="Write access to repository not granted.")
        variables = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": str(Path(self.origin.url).parents[1]),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": request.headers.get("Git-Protocol", ""),
            "REMOTE_USER": "acme",
            "REQUEST_METHOD": request.method,
            "PATH_INFO": request.path,
            "QUERY_STRING": request.query_string,
            "CONTENT_TYPE": request.content_type,
        }
        answer = subprocess.run(
            ["git", "http-backend"], env=variables, input=body, capture_output=True
        ).stdout
        head, _, content = answer.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        return web.Response(status=int(headers.pop("Status", "200")[:3]), headers=headers, body=content)
