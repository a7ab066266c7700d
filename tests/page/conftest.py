"""Real Chromium against a real server. Anything in a page's console fails its test."""

import re
from contextlib import AsyncExitStack

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

import hatch_build
from tests.support.browser.chromium import chromium
from tests.support.browser.visitors import FLAGS, PHONE
from tests.support.proxy import Proxy
from tests.support.servers import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)

# Chromium logs most breaches of the policy by itself. This makes sure of the rest.
_REPORT_BREACHES = """addEventListener("securitypolicyviolation", breach =>
    console.error(`CSP: ${breach.violatedDirective} blocked ${breach.blockedURI}`))"""

# Playwright's own way to block them logs a warning.
_NO_WORKERS = "delete Navigator.prototype.serviceWorker"


def pytest_itemcollected(item):
    """One Chromium serves every test here, so they and their async fixtures share its loop."""
    if pytest_asyncio.is_async_test(item):
        item.add_marker(pytest.mark.asyncio(loop_scope="session"), append=False)


class Console:
    """What the pages of one test have logged or thrown."""

    def __init__(self):
        self.lines = []
        self._allowed = []

    def note(self, message):
        """With the address, since Chromium's words for a failed request leave it out."""
        self.lines.append(f"{message.text} [{message.location['url']}]")

    def allow(self, pattern):
        """For what Chromium logs by itself, such as when a test asks for a 404."""
        self._allowed.append(re.compile(pattern))

    def allow_outage(self):
        """A server stops or a link is cut. A node that is still stopping answers 503."""
        self.allow(
            "WebSocket connection to .* failed|net::ERR_|status of 50[23]|fetching the script"
        )

    def unexpected(self):
        return [line for line in self.lines if not any(ok.search(line) for ok in self._allowed)]


@pytest.fixture(scope="session")
def chromium_program():
    """Also builds the page, so that no test runs against an old one."""
    hatch_build.build_page()
    return chromium()


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser(chromium_program):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium_program, args=FLAGS)
        yield browser
        await browser.close()


@pytest_asyncio.fixture(loop_scope="session")
async def exits():
    """Replaces the suite's own, so that players leave on the loop where they arrived."""
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def console():
    console = Console()
    yield console
    assert console.unexpected() == []


@pytest.fixture
def proxy(server, console):
    """The way to the shared server, for a test that cuts or slows it."""
    console.allow_outage()
    with Proxy(server.port) as proxy:
        yield proxy


@pytest_asyncio.fixture(loop_scope="session")
async def open_page(browser, console, start_server):
    """A page on a device of its own: `await open_page(url, **DESKTOP)`. A phone by default.

    With `player`, an SDK player, the device is signed in as that player through the cookie.
    Other options are those of Playwright's `new_context`. The page is not kept in a cache unless
    `service_workers` is "allow", since that takes time and hides requests from `page.route`.

    It names `start_server` so that a test's pages close before its servers stop.
    """

    async def open_page(url=None, *, player=None, **device):
        context = await browser.new_context(**PHONE | {"reduced_motion": "reduce"} | device)
        context.set_default_timeout(PATIENCE * 1000)
        context.on("console", console.note)
        context.on("weberror", lambda thrown: console.lines.append(str(thrown.error)))
        await context.add_init_script(_REPORT_BREACHES)
        if "service_workers" not in device:
            await context.add_init_script(_NO_WORKERS)
        if player:
            origin = "/".join(url.split("/")[:3])
            signed_in = {"Authorization": f"Bearer {player.token}"}
            await context.request.get(f"{origin}/api/me", headers=signed_in)
        page = await context.new_page()
        if url:
            await page.goto(url)
        return page

    yield open_page
    for context in browser.contexts:
        await context.close()
