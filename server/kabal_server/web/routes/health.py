"""For proxies, orchestrators and Prometheus."""

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST

from kabal_server.runtime.scraping import Scrape
from kabal_server.web.access import open_to_strangers
from kabal_server.web.calls import floors_of

SCRAPE = web.AppKey[Scrape]("scrape")

routes = web.RouteTableDef()


@routes.get("/healthz")
@open_to_strangers
async def alive(request: web.Request) -> web.Response:
    """Answers 200 while the process runs."""
    return web.Response(text="ok\n")


@routes.get("/readyz")
@open_to_strangers
async def ready(request: web.Request) -> web.Response:
    """Answers 200 while a race could start, and otherwise 503."""
    floors = floors_of(request)
    if not floors.is_ready:
        return web.Response(status=503, text="not ready\n")
    await floors.store.call("PING")
    return web.Response(text="ready\n")


@routes.get("/metrics")
async def metrics(request: web.Request) -> web.Response:
    """Gives the metrics, for Prometheus."""
    scraped = await request.app[SCRAPE]()
    return web.Response(body=scraped, headers={"Content-Type": CONTENT_TYPE_LATEST})
