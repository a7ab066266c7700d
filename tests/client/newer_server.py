"""A proxy that makes today's server look like one from the future.

Every value of a closed list becomes a new one, every map gains a field, every array of a fixed
length gains an item, and every frame comes after one of an unknown type.
"""

import asyncio
import json
from contextlib import asynccontextmanager

import aiohttp
import msgpack
from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.client.closed_lists import closed_lists

CLOSED = {
    (place.partition(".")[2], value)
    for place, values in closed_lists().items()
    for value in values
    # A new draw would be a feature, and never sent to a client that has not asked for it.
    if not place.endswith((".type", ".draw"))
}


def newer(value, field=""):
    if isinstance(value, dict):
        return {key: newer(item, key) for key, item in value.items()} | {"novelty": {"of": [1]}}
    if isinstance(value, list):
        is_fixed = (field, f"an array of {len(value)}") in CLOSED and not isinstance(value[0], list)
        return [*value, "novelty"] if is_fixed else [newer(item, field) for item in value]
    if (field, value) in CLOSED or field in ("reason", "tip"):
        return f"new_{value}" if isinstance(value, str) else value + 100
    return value


def older(value):
    """The newer server understands its own values when a client sends them back."""
    if isinstance(value, dict):
        return {key: older(item) for key, item in value.items()}
    return value.removeprefix("new_") if isinstance(value, str) else value


class NewerServer:
    def __init__(self, http, url):
        self._http, self._real = http, url
        self._sockets = []
        self.heard = []
        """What clients have sent on their sockets."""
        self.answer = lambda message: None
        """May return frames that answer a message in the real server's place, or close codes."""
        self.waits_for_close = True
        """If not, it is gone before the client can answer a close frame."""

    async def cut(self):
        for socket in self._sockets:
            await socket.close(code=1012)

    async def handle(self, request):
        if request.path == "/ws":
            return await self._relay(request)
        headers = {name: value for name, value in request.headers.items() if name != "Host"}
        async with self._http.request(
            request.method,
            self._real + request.raw_path,
            data=await request.read(),
            headers=headers,
        ) as reply:
            return web.json_response(newer(json.loads(await reply.read())), status=reply.status)

    async def _relay(self, request):
        near = web.WebSocketResponse()
        await near.prepare(request)
        self._sockets.append(near)
        async with self._http.ws_connect(f"{self._real}/ws") as far:
            downward = asyncio.create_task(self._pass_down(far, near))
            async for frame in near:
                self.heard.append(message := msgpack.unpackb(frame.data))
                if (answers := self.answer(message)) is None:
                    await far.send_bytes(msgpack.packb(older(message)))
                for answer in answers or ():
                    if isinstance(answer, int) and not self.waits_for_close:
                        await near.send_frame(answer.to_bytes(2), aiohttp.WSMsgType.CLOSE)
                        request.transport.abort()
                    elif isinstance(answer, int):
                        await near.close(code=answer)
                    else:
                        await near.send_bytes(msgpack.packb(answer))
            downward.cancel()
            await asyncio.gather(downward, return_exceptions=True)
        return near

    async def _pass_down(self, far, near):
        async for frame in far:
            await near.send_bytes(msgpack.packb({"type": "novelty", "id": 1, "race": 7}))
            await near.send_bytes(msgpack.packb(newer(msgpack.unpackb(frame.data))))
        await near.close(code=far.close_code)


@asynccontextmanager
async def newer_server(server):
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as http:
        proxy, app = NewerServer(http, server.url), web.Application()
        app.router.add_route("*", "/{path:.*}", proxy.handle)
        async with TestServer(app) as site:
            proxy.url = f"http://127.0.0.1:{site.port}"
            yield proxy
