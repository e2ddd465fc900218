"""A stand-in for SearXNG and for Brave's web search. `url` is `search.url` for either."""

import html
from typing import NamedTuple

from aiohttp import web

from passto.rehearsal.loopback import Loopback


class Result(NamedTuple):
    title: str
    url: str
    excerpt: str
    date: str | None = None


class SearchApi(Loopback):
    key = "BSA-stand-in-key-0123456789"

    def __init__(self, *results: Result) -> None:
        self.results = results
        self.queries: list[str] = []
        self.refusals: list[int] = []  # the statuses of its next answers
        self.formats = ["html", "json"]  # a new SearXNG has only the first
        self.silent_engines: list[str] = []
        super().__init__(self._handle)

    async def _handle(self, request: web.Request) -> web.Response:
        answer = {"/search": self._searxng, "/res/v1/web/search": self._brave}.get(request.path)
        if answer is None or self.refusals:
            return web.Response(status=self.refusals.pop(0) if answer else 404)
        self.queries.append(request.query["q"])
        return answer(request)

    def _searxng(self, request: web.Request) -> web.Response:
        if request.query.get("format", "html") not in self.formats:
            raise web.HTTPForbidden
        results = [
            {"title": title, "url": url, "content": excerpt, "publishedDate": date}
            for title, url, excerpt, date in self.results
        ]
        silent = [[name, "CAPTCHA"] for name in self.silent_engines]
        return web.json_response(
            {"query": self.queries[-1], "results": results, "unresponsive_engines": silent}
        )

    def _brave(self, request: web.Request) -> web.Response:
        if request.headers.get("X-Subscription-Token") != self.key:
            error = {"status": 422, "code": "SUBSCRIPTION_TOKEN_INVALID"}
            return web.json_response({"type": "ErrorResponse", "error": error}, status=422)
        results = [
            {"title": title, "url": url, "description": html.escape(excerpt), "page_age": date}
            for title, url, excerpt, date in self.results[: int(request.query.get("count", 20))]
        ]
        found = {"web": {"results": results}} if results else {}
        return web.json_response({"type": "search", "query": {"original": self.queries[-1]}, **found})
