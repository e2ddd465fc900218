"""Takes each request, refuses what the real API would, and streams what the script answers."""

import asyncio
import inspect

from aiohttp import web

from passto.rehearsal.loopback import Loopback
from passto.rehearsal.models_api import chat, messages, responses
from passto.rehearsal.models_api.call import Api, Call
from passto.rehearsal.models_api.flaws import flaws
from passto.rehearsal.models_api.replies import Error, Script, Stream, error_body

_PATHS: dict[str, Api] = {"/v1/messages": "messages", "/chat/completions": "chat", "/responses": "responses"}
_EVENTS = {"messages": messages.events, "chat": chat.events, "responses": responses.events}


class ModelApi(Loopback):
    """`url` is the `base_url` for either provider. The script runs on the server's own thread and loop."""

    def __init__(self, script: Script = lambda call: Error(500, "the stand-in has no script")) -> None:
        self.script = script
        self.calls: list[Call] = []
        super().__init__(self._handle)

    async def _handle(self, request: web.Request) -> web.StreamResponse:
        api = next((api for path, api in _PATHS.items() if request.path.endswith(path)), None)
        if api is None:
            return _refuse(Error(404, "no such path"))
        headers = {name.lower(): value for name, value in request.headers.items()}
        call = Call(api, await request.json(), headers)
        self.calls.append(call)
        if flaw := next(flaws(call), None):
            return _refuse(Error(400, flaw))
        try:
            scripted = self.script(call)
            match await scripted if inspect.isawaitable(scripted) else scripted:
                case int(status):
                    return _refuse(Error(status))
                case Error() as error:
                    return _refuse(error)
                case Stream() as stream:
                    return await _send(request, call, stream)
                case answer:
                    return await _send(request, call, Stream(answer))
        except (asyncio.CancelledError, ConnectionError):
            call.aborted = True
            raise


def _refuse(error: Error) -> web.Response:
    body = error_body(error.message, **error.fields)
    return web.json_response(body, status=error.status, headers=error.headers)


async def _send(request: web.Request, call: Call, stream: Stream) -> web.StreamResponse:
    body = "".join(_EVENTS[call.api](call, stream)).encode()
    if stream.fault not in ("drops", "hangs"):
        return web.Response(body=body, content_type="text/event-stream")
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)
    await response.write(body)
    if stream.fault == "hangs":
        await asyncio.Event().wait()
    if request.transport:
        request.transport.close()
    return response
