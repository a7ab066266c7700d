"""The chat and the push service that a recorded data set is connected to."""

from contextlib import asynccontextmanager, suppress

from aiohttp import web

from tests.support.servers import eventually

PORT = 24817
"""It is part of the stored address, so tests take turns at it. `free_port` never gives it out."""
ORIGIN = f"http://127.0.0.1:{PORT}"
ADDRESS = f"{ORIGIN}/hook"


class Webhook:
    def __init__(self):
        self.is_down = False
        self.posts = []
        self.pushes = []
        """For each, the device and the key that signed it."""

    async def receive(self, request):
        if self.is_down:
            return web.Response(status=503)
        self.posts.append(await request.json())
        return web.Response()

    async def receive_push(self, request):
        signer = request.headers["Authorization"].rpartition("k=")[2]
        self.pushes.append([request.match_info["device"], signer])
        return web.Response(status=201)


@asynccontextmanager
async def listening(port=PORT):
    """Hold it for as long as a server runs on such data, so that no post goes anywhere else."""
    webhook, app = Webhook(), web.Application()
    app.router.add_post("/hook", webhook.receive)
    app.router.add_post("/push/{device}", webhook.receive_push)
    runner = web.AppRunner(app)
    await runner.setup()

    async def has_the_port():
        with suppress(OSError):
            await web.TCPSite(runner, "127.0.0.1", port).start()
            return True

    try:
        await eventually(has_the_port, f"port {port}")
        yield webhook
    finally:
        await runner.cleanup()
