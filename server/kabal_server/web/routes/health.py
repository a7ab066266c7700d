"""For proxies, orchestrators and Prometheus."""

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST

from kabal_server.runtime.scraping import Scrape
from kabal_server.web.access import open_to_strangers
from kabal_server.web.addresses import is_forwarded
from kabal_server.web.calls import Call, Reply, Routes

SCRAPE = web.AppKey[Scrape]("scrape")

routes = Routes()


@routes.add("GET", "/healthz")
@open_to_strangers
async def alive(call: Call) -> Reply:
    """Answers 200 while the process runs."""
    return web.Response(text="ok\n")


@routes.add("GET", "/readyz")
@open_to_strangers
async def ready(call: Call) -> Reply:
    """Answers 200 while a race could start, and otherwise 503."""
    if not call.floors.is_ready:
        return web.Response(status=503, text="not ready\n")
    await call.floors.store.call("PING")
    return web.Response(text="ready\n")


@routes.add("GET", "/metrics")
async def metrics(call: Call) -> Reply:
    """Gives the metrics, for Prometheus. Through a proxy or a tunnel, it answers 404."""
    if is_forwarded(call.request):
        raise web.HTTPNotFound
    scraped = await call.request.app[SCRAPE]()
    return web.Response(body=scraped, headers={"Content-Type": CONTENT_TYPE_LATEST})
