"""Recording what the page and the terminal keep, with placeholders for a server's ids."""

import json
from unittest.mock import patch
from urllib.parse import urljoin

from playwright.async_api import async_playwright

import hatch_build
from kabal_client import connect
from kabal_client.terminal import remembered
from tests.released.recording.story import secret_in
from tests.support.browser.chromium import chromium
from tests.support.browser.table_hands import TABLE, Hands
from tests.support.browser.visitors import FLAGS, PHONE, button, from_menu, give_name
from tests.support.decks import OPEN_DECK
from tests.support.practice import shelve
from tests.support.proxy import Proxy
from tests.support.servers import kabal

_HAS_EVERY_KIND_OF_DEAL = """() =>
    Object.keys(JSON.parse(localStorage["kabal/1/practice-stock"] ?? "{}")).length === 6"""


async def in_browser(server):
    """An invited player in mid-race, with two unsent moves and every setting changed.

    Before that they practised: one game waits to be handed in, and another is under way.
    """
    hatch_build.build_page()
    shelve(server)
    invitation = secret_in(kabal("admin", "invite", data_dir=server.data_dir).stdout)
    async with (
        async_playwright() as playwright,
        connect(server.url, "Host", invite=invitation) as host,
    ):
        browser = await playwright.chromium.launch(executable_path=chromium(), args=FLAGS)
        page = await browser.new_page(**PHONE, service_workers="block")
        code = await host.create_room(deck=OPEN_DECK)
        with Proxy(server.port) as proxy:
            await page.route("**/practice/records", lambda route: route.abort())
            await page.goto(f"{proxy.url}/#{invitation}")
            await _practise(page)
            await page.goto(f"{proxy.url}/r/{code}#{invitation}")
            await give_name(page, "Ada")
            await host.wait_until(lambda: len(host.room.members) == 2)
            await host.start()
            hands = Hands(page)
            await hands.wait_for_deal()
            await from_menu(page, "Settings")
            settings = page.get_by_role("dialog")
            for switch in await settings.locator("input[type=checkbox]").all():
                await switch.click()
            for choice in ("Dark", "Norsk"):
                await settings.get_by_role("radio", name=choice).check()
            await page.wait_for_selector("html[lang=nb]", state="attached")
            await page.keyboard.press("Escape")
            proxy.cut(stay_down=True)
            await hands.tap("AC>F")
            await hands.tap("d")
            await page.evaluate("dispatchEvent(new Event('pagehide'))")  # It writes at once.
            stored = await page.evaluate("({...localStorage})")
    kept = {key: json.loads(value) for key, value in sorted(stored.items())}
    me, text = kept["kabal/1/player"], json.dumps(kept, indent=2)
    ids = {"TOKEN": me["token"], "PLAYER": me["player"], "RACE": host.room.race.id, "CODE": code}
    for placeholder, value in ids.items():
        text = text.replace(value, placeholder)
    return text + "\n"


async def _practise(page):
    await button(page, "Choose").click()
    for choice in ("Bots", "Draw one", "Hard"):
        await page.get_by_role("radio", name=choice).check()
    await page.wait_for_function(_HAS_EVERY_KIND_OF_DEAL)
    await page.goto(urljoin(page.url, "/practice"))
    hands = Hands(page)
    await hands.wait_for_deal()
    await hands.type("AC>F")
    await page.keyboard.press("n")
    await button(page, "New deal").press("Enter")
    await page.wait_for_selector(f"{TABLE}[data-moves='0']")
    await hands.wait_for_deal()
    await hands.type("d")
    await button(page, "Menu").click()
    await page.get_by_label("Show the clock").click()


def write_terminal(path):
    with patch("platformdirs.user_config_path", lambda _: path.parent):
        remembered.remember(
            remembered.Known(server="http://127.0.0.1:8080", name="Ada", token="TOKEN")
        )
        remembered.remember_draw(1)
    path.with_name("players.json").rename(path)
