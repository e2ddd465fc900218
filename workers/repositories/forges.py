"""Pull requests on GitHub and Gitea, whose APIs differ only in where they are and how one is found.

Everything here blocks.
"""

from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

import httpx

from config.runtime.proxy import proxy_for, route
from config.runtime.settings import Repository
from protocol.failure import Cause
from workers.tools.context import Snag

_TIMEOUT = 30


class Pull(NamedTuple):
    link: str
    commit: str
    is_open: bool
    is_merged: bool

    @classmethod
    def of(cls, answer: dict[str, Any]) -> "Pull":
        return cls(
            answer["html_url"], answer["head"]["sha"], answer["state"] == "open", bool(answer["merged_at"])
        )


class Forge:
    def __init__(self, repository: Repository) -> None:
        assert repository.token
        self._token, self._is_github = repository.token, repository.forge == "github"
        site, self._owner, name = repository.url.removesuffix(".git").rsplit("/", 2)
        if not self._is_github:
            root = f"{site}/api/v1"
        elif (host := urlsplit(site).hostname or "") == "github.com" or host.endswith(".ghe.com"):
            root = f"https://api.{host}"
        else:
            root = f"{site}/api/v3"  # GitHub Enterprise Server
        self.url = f"{root}/repos/{self._owner}/{name}"

    def pull(self, branch: str, trunk: str) -> Pull | None:
        """Open or not. PassTo gives a branch only one."""
        if self._is_github:
            listed = self._ask("GET", "/pulls", params={"head": f"{self._owner}:{branch}", "state": "all"})
            return next(map(Pull.of, listed), None)
        found = self._ask("GET", f"/pulls/{quote(trunk, safe='')}/{quote(branch)}", (httpx.codes.NOT_FOUND,))
        return Pull.of(found) if found else None

    def open(self, branch: str, trunk: str, title: str, description: str) -> Pull:
        """Or the one that an earlier try has opened."""
        request = {"head": branch, "base": trunk, "title": title, "body": description}
        try:
            return Pull.of(self._ask("POST", "/pulls", json=request))
        except Snag:  # a repeat is refused, and an answer may be lost
            if pull := self.pull(branch, trunk):
                return pull
            raise

    def try_token(self) -> None:
        self._ask("GET", "/pulls", params={"limit": 1, "per_page": 1})

    def _ask(self, method: str, path: str, absent: tuple[int, ...] = (), **request: Any) -> Any:
        headers = {"Authorization": f"Bearer {self._token.get_secret_value()}", "User-Agent": "PassTo"}
        try:
            with httpx.Client(timeout=_TIMEOUT, **route(proxy_for(self.url, None), httpx.Proxy)) as client:
                answer = client.request(method, self.url + path, headers=headers, **request)
            if answer.status_code in absent:
                return None
            if answer.is_success:
                return answer.json()
        except (httpx.HTTPError, ValueError) as error:
            raise Snag(Cause.FORGE, f"{type(error).__name__}: {error}") from None
        is_refused = answer.status_code in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN)
        raise Snag(
            Cause.REPOSITORY_TOKEN if is_refused else Cause.FORGE, f"{answer.status_code} {answer.text}"
        )
