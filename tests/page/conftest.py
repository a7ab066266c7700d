"""Real Chromium against a real server. Anything in a page's console fails its test."""

import re

import pytest
from playwright.async_api import async_playwright, expect

import hatch_build
from tests.page.chromium import chromium
from tests.page.visitors import LAN_HOST, PHONE
from tests.servers import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)

# Chromium logs most breaches of the policy by itself. This makes sure of the rest.
_REPORT_BREACHES = """addEventListener("securitypolicyviolation", breach =>
    console.error(`CSP: ${breach.violatedDirective} blocked ${breach.blockedURI}`))"""


class Console:
    """What the pages of one test have logged or thrown."""

    def __init__(self):
        self.lines = []
        self._allowed = []

    def allow(self, pattern):
        """For what Chromium logs by itself when a test cuts the network or asks for a 404."""
        self._allowed.append(re.compile(pattern))

    def unexpected(self):
        return [line for line in self.lines if not any(ok.search(line) for ok in self._allowed)]


@pytest.fixture(scope="session")
def chromium_program():
    """Also builds the page, so that no test runs against an old one."""
    hatch_build.build_page()
    return chromium()


@pytest.fixture
async def browser(chromium_program):
    async with async_playwright() as playwright:
        flags = ["--no-proxy-server", f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1"]
        browser = await playwright.chromium.launch(executable_path=chromium_program, args=flags)
        yield browser
        await browser.close()


@pytest.fixture
def console():
    console = Console()
    yield console
    assert console.unexpected() == []


@pytest.fixture
def open_page(browser, console):
    """A page on a device of its own: `await open_page(url, **DESKTOP)`. A phone by default.

    With `player`, an SDK player, the device is signed in as that player through the cookie.
    Other options are those of Playwright's `new_context`.
    """

    async def open_page(url=None, *, player=None, **device):
        context = await browser.new_context(**PHONE | {"reduced_motion": "reduce"} | device)
        context.set_default_timeout(PATIENCE * 1000)
        context.on("console", lambda message: console.lines.append(message.text))
        context.on("weberror", lambda thrown: console.lines.append(str(thrown.error)))
        await context.add_init_script(_REPORT_BREACHES)
        if player:
            origin = "/".join(url.split("/")[:3])
            signed_in = {"Authorization": f"Bearer {player.token}"}
            await context.request.get(f"{origin}/api/me", headers=signed_in)
        page = await context.new_page()
        if url:
            await page.goto(url)
        return page

    return open_page
