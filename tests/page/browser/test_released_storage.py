"""What each release's page kept in a browser opens whole in today's."""

import asyncio
import json
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.browser.table_hands import TABLE, Hands
from tests.support.browser.visitors import button
from tests.support.decks import OPEN_DECK
from tests.support.servers import eventually, kabal

RELEASES = sorted(it.parent for it in Path(__file__).parents[2].glob("released/*/browser.json"))
assert RELEASES


def storage_of(release, server, player):
    text = (release / "browser.json").read_text()
    ours = {"PLAYER": player.id, "RACE": player.race_id, "CODE": player.room.code}
    for placeholder, value in (ours | {"TOKEN": player.token}).items():
        text = text.replace(placeholder, value)
    kept = [{"name": key, "value": json.dumps(value)} for key, value in json.loads(text).items()]
    return {"cookies": [], "origins": [{"origin": server.url, "localStorage": kept}]}


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
async def test_what_a_release_kept_in_the_browser_opens_whole(
    release, server, start_server, start_race, open_page, console, tmp_path
):
    backup = release / "browser-backup"
    if has_practised := backup.exists():  # Only that server's key honours its deals.
        ran = await asyncio.to_thread(kabal, "restore", backup, data_dir=tmp_path / "data")
        assert ran.returncode == 0, ran.stderr
        server = start_server("--no-private", data_dir=tmp_path / "data")
    player, rival = await start_race(server, deck=OPEN_DECK)

    page = await open_page(player.link, storage_state=storage_of(release, server, player))
    await rival.wait_until(lambda: 0 in rival.standings and rival.standings[0].moves == 2)
    await expect(page.locator("html")).to_have_attribute("lang", "nb")
    await expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    if "kabal/1/large-print" in (release / "browser.json").read_text():
        await expect(page.locator("html")).to_have_attribute("data-large-print", "")
    if has_practised:
        console.allow("net::ERR_FAILED")
        await assert_practice_goes_on(page, server, player)


async def assert_practice_goes_on(page, server, player):
    """The game that waited is counted, and so are the one under way and one from the stock."""
    await page.route("**/api/me/practice", lambda route: route.abort())  # So no deal is fresh.
    await page.goto(f"{server.url}/practice")
    for played in (1, 0):
        await page.wait_for_selector(f"{TABLE}[data-moves='{played}']")
        await Hands(page).wait_for_deal()
        await Hands(page).type("AC>F")
        await page.keyboard.press("n")
        for choice in ("Bla ett", "Vanskelig"):
            await expect(page.get_by_role("radio", name=choice)).to_be_checked()
        await button(page, "Ny kabal").press("Enter")
    await eventually(lambda: server.json(f"/api/players/{player.id}/stats")["played"] == 3)
