"""The leaderboards, which need no name and keep their state in the link."""

import re

from playwright.async_api import expect

from tests.support.browser.visitors import SMALL_PHONE, button, check_screen, see, unfold
from tests.support.decks import secret_seed, winning_line
from tests.support.playing import play_all
from tests.support.servers import TODAY, eventually

FIELD = 23
"""A page and a bit."""


async def test_a_board_fills_pages_narrows_and_downloads(start_server, start_race, open_page):
    server = start_server(timezone=TODAY)
    page = await open_page(f"{server.url}/boards/wins", **SMALL_PHONE)
    await see(page, "No wins yet")
    await check_screen(page)

    racers = await start_race(server, FIELD, undo=False)
    line = winning_line(secret_seed(server, racers[0].room.code))
    for racer in racers:
        await play_all(racer, line)
    await eventually(lambda: server.json("/api/leaderboards/fastest")["total"] == FIELD)
    names = [entry["name"] for entry in server.json("/api/leaderboards/fastest")["entries"]]
    rows = page.locator(".standings bdi")
    await page.get_by_label("Today").check()
    await expect(rows).to_have_text(names[:1])

    await page.get_by_role("link", name="Fastest").click()
    await expect(rows).to_have_text(names[:20])
    await see(page, re.compile(r"Easy\s·\sNo\sundo"))
    await check_screen(page)
    await button(page, "Next page").click()
    await expect(rows).to_have_text(names[20:])
    await expect(page.get_by_label("Undo")).to_be_hidden()
    await unfold(page, "More choices")
    await page.get_by_label("Undo").select_option("true")
    await see(page, "No times yet")
    await page.get_by_label("Undo").select_option("false")
    await page.get_by_label("This week").check()
    await expect(page).to_have_url(f"{server.url}/boards/fastest?period=week&undo=false")
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Download CSV").click()
    assert "period=week&undo=false" in (await download.value).url
    assert len((await (await download.value).path()).read_bytes().splitlines()) == 1 + FIELD

    slowest = next(racer for racer in racers if racer.name == names[-1])
    own = await open_page(f"{page.url}&from=a-chat", player=slowest, locale="nb-NO")
    await expect(own.get_by_label("Denne uken")).to_be_checked()
    await expect(own.locator(".standings bdi")).to_have_text([*names[:20], slowest.name])
    await button(own, "Rundt meg").click()
    await expect(own.locator(".standings bdi").nth(-2)).to_have_text(names[-2])
    await check_screen(own)
    await page.goto(own.url)
    await expect(rows.last).to_have_text(slowest.name)
