import json
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.decks import OPEN_DECK

STORED = sorted(Path(__file__).parents[2].glob("released/*/browser.json"))


@pytest.mark.parametrize("file", STORED, ids=lambda file: file.parent.name)
async def test_what_a_release_kept_in_the_browser_opens_whole(file, server, start_race, open_page):
    player, rival = await start_race(server, deck=OPEN_DECK)
    text = file.read_text()
    ours = {"PLAYER": player.id, "RACE": player.race_id, "CODE": player.room.code}
    for placeholder, value in (ours | {"TOKEN": player.token}).items():
        text = text.replace(placeholder, value)
    kept = [{"name": key, "value": json.dumps(value)} for key, value in json.loads(text).items()]
    state = {"cookies": [], "origins": [{"origin": server.url, "localStorage": kept}]}

    page = await open_page(player.link, storage_state=state)
    await rival.wait_until(lambda: 0 in rival.standings and rival.standings[0].moves == 2)
    await expect(page.locator("html")).to_have_attribute("lang", "nb")
    await expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    if "kabal/1/large-print" in text:
        await expect(page.locator("html")).to_have_attribute("data-large-print", "")
