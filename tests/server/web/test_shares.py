"""No route can crowd out the moves: all that it does is counted, and waits its turn."""

import asyncio
import itertools
import re
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from importlib import import_module

import aiohttp
import pytest
import segno
from aiohttp import web
from aiohttp.test_utils import TestServer

from kabal_server.runtime.metering import METER, metered
from kabal_server.runtime.scraping import scrape_alone
from kabal_server.runtime.tasks import Tasks
from kabal_server.store.quotas import Quota
from kabal_server.web.access import OPERATORS_ROUTES
from kabal_server.web.app import app_for
from kabal_server.web.routes.health import SCRAPE
from kabal_server.web.shares import SHARES
from tests.support.history import History, every_route
from tests.support.servers import eventually

MOST_CALLS_IN_A_THREAD = 500
"""Reading a file takes a few dozen, and the smallest QR code thousands."""


@pytest.fixture
def serve(exits):
    """A node's routes and any more, as its shares and a client."""

    async def serve(node, **more):
        app = app_for(node, node.connections)
        app[SCRAPE] = scrape_alone
        app.add_routes(web.post(f"/api/{name}", handler) for name, handler in more.items())
        server = await exits.enter_async_context(TestServer(app))
        http = aiohttp.ClientSession(server.make_url(""), cookie_jar=aiohttp.DummyCookieJar())
        return app[SHARES], await exits.enter_async_context(http)

    return serve


def overdraw(shares, part):
    account = f"127.0.0.1 /{part}"
    shares.charge(account, 0)
    shares.debts[account] = 1e9


async def status_of(http, **request):
    async with http.request(**request) as reply:
        await reply.read()
        return reply.status


@pytest.fixture
def seen(monkeypatch):
    """What requests have done that the meter cannot see, and whether they met a `quota`."""
    seen = set()

    def note(owner, method, name):
        real = getattr(owner, method)

        def noting(*given, **named):
            if METER.get():
                seen.add(name)
            return real(*given, **named)

        monkeypatch.setattr(owner, method, noting)

    def counting(work, *given):
        calls = itertools.count()
        sys.setprofile(lambda *_: next(calls))
        try:
            return work(*given)
        finally:
            sys.setprofile(None)
            if next(calls) > MOST_CALLS_IN_A_THREAD:
                seen.add("thread")

    submit = ThreadPoolExecutor.submit
    monkeypatch.setattr(
        ThreadPoolExecutor,
        "submit",
        lambda pool, *work: submit(pool, *((counting, *work) if METER.get() else work)),
    )
    note(ProcessPoolExecutor, "submit", "process")
    note(Tasks, "spawn", "background")
    note(Quota, "spend", "quota")
    note(Quota, "check", "quota")
    return seen


async def test_no_route_does_costly_work_without_a_quota(open_site, exits, arrive, serve, seen):
    site = await open_site(countdown_seconds=0, review_seconds=0.1)
    node = site.node
    await exits.enter_async_context(node.running())
    history = await History.made(node, await arrive(site), members=6, races=2)
    for loaded_once in "kabal_server.groups.planned.calendar_file", "http_ece":
        import_module(loaded_once)

    async def draw(request):
        segno.make_qr("a link")
        return web.Response()

    async def in_a_thread(request):
        await asyncio.to_thread(segno.make_qr, "a link")
        return web.Response()

    async def in_the_background(request):
        return await node.tasks.spawn(draw(request))

    planted = {"counted": draw, "thread": in_a_thread, "background": in_the_background}
    _, http = await serve(node, **planted)
    unlimited, statuses = [], {}
    for method, pattern in [*every_route(), *(("POST", f"/api/{name}") for name in planted)]:
        if not pattern.startswith(OPERATORS_ROUTES):  # Who may back up and rebuild at will.
            seen.clear()
            statuses[method, pattern] = await status_of(http, **history.request_to(method, pattern))
            if seen and "quota" not in seen:
                unlimited.append(pattern)
    assert unlimited == ["/api/thread", "/api/background"]
    assert [it for it, status in statuses.items() if it[0] == "GET" and status != 200] == [
        ("GET", "/ws")
    ]


async def test_every_route_refuses_an_address_that_has_used_its_share(open_site, serve):
    site = await open_site(request_wait_seconds=0.001)
    shares, http = await serve(site.node)
    for method, pattern in every_route():
        overdraw(shares, pattern.split("/")[1])
        url = re.sub(r"\{\w+\}", "1", pattern)
        assert await status_of(http, method=method, url=url) == 429, pattern


@pytest.mark.slow
async def test_only_the_debtor_waits_and_work_for_one_who_left_is_dropped(open_site, serve):
    site = await open_site(trusted_proxies="127.0.0.1", request_wait_seconds=60)
    served = []

    async def work(request):
        served.append(request.query["who"])
        return web.Response()

    shares, http = await serve(site.node, work=work)
    overdraw(shares, "api")
    reader, writer = await asyncio.open_connection("127.0.0.1", http._base_url.port)
    writer.write(b"POST /api/work?who=gone HTTP/1.1\r\nHost: kabal\r\n\r\n")
    patient = asyncio.create_task(status_of(http, method="POST", url="/api/work?who=patient"))
    elsewhere = {"X-Forwarded-For": "192.0.2.1"}
    assert await status_of(http, method="POST", url="/api/work?who=other", headers=elsewhere) == 200
    for path in ("/healthz", "/assets/none.js"):
        assert await status_of(http, method="GET", url=path) in (200, 404)
    writer.write_eof()
    assert await reader.read() == b""
    writer.close()
    assert served == ["other"]

    shares.charge("127.0.0.1 /api", 0)  # Down to the most that can be owed.
    assert await patient == 200
    assert served == ["other", "patient"]
    await eventually(lambda: not shares.debts)


async def test_with_rate_limits_off_nobody_waits(open_site, serve):
    shares, http = await serve((await open_site(rate_limits=False)).node)
    overdraw(shares, "api")
    assert await status_of(http, method="POST", url="/api/qr", json={"link": "a"}) == 200


async def test_the_meter_counts_a_requests_own_tasks_and_no_others(monkeypatch):
    used, counted = [], []
    monkeypatch.setattr(time, "perf_counter", lambda: sum(used))

    async def work(seconds):
        await asyncio.sleep(0)
        used.append(seconds)

    async def request():
        await work(1)
        await asyncio.gather(work(10), work(100), Tasks(()).spawn(work(1000)))

    await asyncio.gather(metered(request(), counted.append), work(10_000))
    assert sum(counted) == 111
