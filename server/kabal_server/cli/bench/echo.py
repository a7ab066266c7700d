"""The baseline: a bare aiohttp websocket server that sends every frame back."""

import asyncio
import sys

from aiohttp import WSMsgType, web

from kabal_server.runtime.loop import run


async def echo(request: web.Request) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(compress=False)
    await socket.prepare(request)
    async for frame in socket:
        if frame.type is WSMsgType.BINARY:
            await socket.send_bytes(frame.data)
    return socket


async def ready(request: web.Request) -> web.Response:
    return web.Response()


async def serve(port: int) -> None:
    app = web.Application()
    app.add_routes([web.get("/ws", echo), web.get("/readyz", ready)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", port, backlog=2048).start()
    await asyncio.Event().wait()


if __name__ == "__main__":
    run(serve(int(sys.argv[1])))
