"""The chat that a recorded data set is connected to."""

from contextlib import asynccontextmanager, suppress

from aiohttp import web

from tests.support.servers import eventually

PORT = 24817
"""It is part of the stored address, so tests take turns at it. `free_port` never gives it out."""
ADDRESS = f"http://127.0.0.1:{PORT}/hook"


class Webhook:
    def __init__(self):
        self.is_down = False
        self.posts = []

    async def receive(self, request):
        if self.is_down:
            return web.Response(status=503)
        self.posts.append(await request.json())
        return web.Response()


@asynccontextmanager
async def listening():
    """Hold it for as long as a server runs on such data, so that no post goes anywhere else."""
    webhook, app = Webhook(), web.Application()
    app.router.add_post("/hook", webhook.receive)
    runner = web.AppRunner(app)
    await runner.setup()

    async def has_the_port():
        with suppress(OSError):
            await web.TCPSite(runner, "127.0.0.1", PORT).start()
            return True

    try:
        await eventually(has_the_port, f"port {PORT}")
        yield webhook
    finally:
        await runner.cleanup()
