"""A request to a web service that the config names. Unlike a page, it may be at a private address."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import httpx2
import stamina
from pydantic import BaseModel, ValidationError

from config.runtime.proxy import proxy_for, route
from config.runtime.secrets import scrub
from config.runtime.settings import Config
from config.runtime.trust import network_fix
from protocol.foreign import one_line
from workers.models.connection import CONNECT_TIMEOUT
from workers.tools.context import OutOfOrder, ToolError

A = TypeVar("A", bound=BaseModel)

_ATTEMPTS = 5
_BUSY = (429, 502, 503)


class _Busy(Exception):
    pass


@dataclass(frozen=True)
class Service:
    config: Config
    section: str
    root: str
    headers: Mapping[str, str]
    fixes: Mapping[str, str]  # what an operator can do, by a status or by a code in the answer

    async def ask(self, method: str, path: str, form: type[A], **request: Any) -> A:
        """It has no time limit of its own."""
        url = self.root + path
        async with httpx2.AsyncClient(
            **route(proxy_for(url, None), httpx2.Proxy),
            headers=self.headers,
            timeout=httpx2.Timeout(None, connect=CONNECT_TIMEOUT),
        ) as client:
            response = await self._sent(client, client.build_request(method, url, **request))
        if not response.is_success:
            raise self._refusal(response)
        try:
            return form.model_validate_json(response.content)
        except ValidationError:
            raise self._fault("gave an answer that PassTo cannot read", "", self.fixes["404"]) from None

    async def _sent(self, client: httpx2.AsyncClient, request: httpx2.Request) -> httpx2.Response:
        try:
            with suppress(_Busy):  # the last answer then says so
                async for attempt in stamina.retry_context(_Busy, _ATTEMPTS, wait_initial=0.5):
                    with attempt:
                        if (response := await client.send(request)).status_code in _BUSY:
                            raise _Busy
        except httpx2.HTTPError as error:
            cause = str(error) or type(error).__name__
            raise self._fault("cannot be reached", cause, network_fix(cause, self.fixes["404"])) from None
        return response

    def _refusal(self, response: httpx2.Response) -> ToolError:
        status = response.status_code
        is_json = "json" in response.headers.get("Content-Type", "")
        body = one_line(scrub(self.config, response.text), 400) if is_json else ""
        what, said = f"answered {status}", body or response.reason_phrase
        codes = (code for code in self.fixes if not code.isdigit() and code in body)
        if fix := self.fixes.get(next(codes, "404" if response.is_redirect else str(status))):
            return self._fault(what, said, fix)
        return ToolError(f"The {self.section} service {what} ({said}).")

    def _fault(self, what: str, said: str, fix: str) -> OutOfOrder:
        return OutOfOrder(f"The {self.section} service {what}", said, fix)
