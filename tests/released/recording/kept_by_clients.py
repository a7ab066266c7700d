"""Recording what the page and the terminal keep, with placeholders for a server's ids."""

import json
from unittest.mock import patch

from playwright.async_api import async_playwright

import hatch_build
from kabal_client import connect
from kabal_client.terminal import remembered
from tests.released.recording.story import secret_in
from tests.support.browser.chromium import chromium
from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import FLAGS, PHONE, from_menu, give_name
from tests.support.decks import OPEN_DECK
from tests.support.proxy import Proxy
from tests.support.servers import kabal


async def in_browser(server):
    """An invited player in mid-race, with two unsent moves and every setting changed."""
    hatch_build.build_page()
    invitation = secret_in(kabal("admin", "invite", data_dir=server.data_dir).stdout)
    async with (
        async_playwright() as playwright,
        connect(server.url, "Host", invite=invitation) as host,
    ):
        browser = await playwright.chromium.launch(executable_path=chromium(), args=FLAGS)
        page, code = await browser.new_page(**PHONE), await host.create_room(deck=OPEN_DECK)
        with Proxy(server.port) as proxy:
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


def write_terminal(path):
    with patch.object(remembered, "_path", lambda: path):
        remembered.remember(
            remembered.Known(server="http://127.0.0.1:8080", name="Ada", token="TOKEN")
        )
