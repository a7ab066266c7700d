"""Acting as the operator in tests: by `kabal admin`, and by a device of one's own."""

import asyncio
import json
from contextlib import asynccontextmanager

import aiohttp
from typer.testing import CliRunner

from kabal_server.cli.main import app
from kabal_server.settings import Settings
from kabal_server.store.opening import open_store
from kabal_server.web.floors import Floors


@asynccontextmanager
async def as_operator(server):
    """What `kabal admin` works with beside a running server, without the cost of a process."""
    settings = Settings(data_dir=server.data_dir, redis_url=server.settings.get("redis_url"))
    async with open_store(settings) as store:
        yield Floors(store, settings)


async def admin(site, *arguments):
    flags = ["--redis-url", site.node.settings.redis_url]
    return await asyncio.to_thread(CliRunner().invoke, app, ["admin", *arguments, *flags])


async def secret_from(site, *arguments):
    """What follows the # in the link that a command prints."""
    (link,) = (await admin(site, *arguments)).stdout.splitlines()
    return link.partition("#")[2]


class Browser:
    """It keeps cookies, and gives each reply as its status and its JSON or text."""

    def __init__(self, http):
        self.http = http

    @classmethod
    async def on(cls, site, exits, **headers):
        jar = aiohttp.CookieJar(unsafe=True)
        http = aiohttp.ClientSession(site.url, cookie_jar=jar, headers=headers)
        return cls(await exits.enter_async_context(http))

    @classmethod
    async def of_operator(cls, site, exits):
        browser = await cls.on(site, exits)
        status, browser.device = await browser.redeem(await secret_from(site, "operator"))
        assert status == 200
        return browser

    async def redeem(self, secret):
        return await self.ask("POST", "/api/operator/devices", {"secret": secret})

    async def ask(self, method, path, body=None, **headers):
        async with self.http.request(method, path, json=body, headers=headers) as reply:
            text = (await reply.read()).decode(errors="replace")
            is_json = text and reply.content_type == "application/json"
            return reply.status, json.loads(text) if is_json else text

    async def operate(self, path, method="GET", body=None):
        """One of the operator's routes, which must succeed."""
        status, reply = await self.ask(method, f"/api/operator/{path}", body)
        assert status == 200, reply
        return reply
