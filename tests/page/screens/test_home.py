"""The front page of a newcomer, and of someone who has played."""

import asyncio
import re
import time

from playwright.async_api import expect

from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import SMALL_PHONE, button, check_screen, see
from tests.support.decks import secret_seed, winning_line
from tests.support.playing import play_all

PLACES = """() => [...document.querySelectorAll(
    "h1, .primary, .today-daily, .today-daily h2, .way, .join-form"
)].map(each => JSON.stringify(each.getBoundingClientRect()))"""


async def test_a_player_finds_their_day_and_nothing_moves_as_it_comes(server, arrive, open_page):
    newcomer = await open_page(server.url)
    await see(newcomer, "Fastest wins")
    await expect(button(newcomer, "Race a rival")).to_be_hidden()

    ada = await arrive(server, "Ada <b>Lovelace</b> King")
    await ada.play_daily()
    await play_all(ada, winning_line(secret_seed(server, ada.room.code))[:-1])
    await ada.give_up()
    groups = [await ada.api.create_group(name) for name in ("Aunts", "B", "C", "<i>Office</i>")]
    plan = {"starts_at": int(time.time() * 1000) + 86_400_000}
    server.json(f"/api/groups/{groups[-1].id}/schedule", method="POST", body=plan, token=ada.token)
    await ada.practise()
    await ada.wait_for_deal()

    page, may_answer = (
        await open_page(f"{server.url}/groups", player=ada, **SMALL_PHONE),
        asyncio.Event(),
    )

    async def hold(route):
        await may_answer.wait()
        await route.continue_()

    tab = page.get_by_role("navigation").get_by_role("link", name="Groups")
    await expect(tab).to_have_attribute("aria-current", "page")
    await page.route("**/api/home*", hold)
    await page.get_by_role("link", name="Kabal").click()
    await expect(page.get_by_role("heading", level=1)).to_have_text(f"Hi, {ada.name}")
    before = await page.evaluate(PLACES)
    may_answer.set()
    daily = page.get_by_role("link", name="Daily deal")
    await expect(daily).to_have_text(re.compile(r"Done for today: 51\scards.*1 day in a row"))
    listed = page.get_by_role("region", name="Your groups").get_by_role("link")
    await expect(listed).to_contain_text(
        ["<i>Office</i>Next match: ", "AuntsNo match is planned", "B", "All 4 groups"]
    )
    back = page.get_by_role("link", name="Back to your game")
    await expect(back).to_have_attribute("href", f"/r/{ada.room.code}")
    assert await page.evaluate(PLACES) == before
    await expect(page.locator(".primary")).to_have_text(["Race a rival"])
    await expect(page.locator(".hero")).to_have_count(0)
    await check_screen(page)

    await listed.first.click()
    await expect(page.get_by_role("heading", level=1)).to_have_text("<i>Office</i>")
    await expect(tab).to_have_attribute("aria-current", "page")
    await page.go_back()
    await button(page, "Race a rival").click()
    await Hands(page).wait_for_deal()
    await expect(page.locator(".lane")).to_have_count(2)
