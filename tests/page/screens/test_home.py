"""The front page of a newcomer, and of someone who has played."""

import asyncio
import re
import time

from playwright.async_api import expect

from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import SMALL_PHONE, button, check_screen, see
from tests.support.challenges import challenge_by, take
from tests.support.decks import secret_seed, winning_line
from tests.support.playing import play_all


async def test_a_player_finds_their_day_and_their_news(server, arrive, open_page):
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
    bo = await arrive(server)
    lost, line = await challenge_by(server, ada)
    await take(ada, lost, line, cards=1)
    await take(bo, lost, line, cards=4)
    await bo.api.join_group(groups[0].id)
    await challenge_by(server, bo, group=groups[0].id)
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
    await expect(page.locator(".primary")).to_have_text(["Race a rival"])
    may_answer.set()
    daily = page.get_by_role("link", name="Daily deal")
    await expect(daily).to_have_text(re.compile(r"Done for today: 51\scards.*1 day in a row"))
    listed = page.get_by_role("region", name="Your groups").get_by_role("link")
    await expect(listed).to_contain_text(["<i>Office</i>", "Aunts", "B", "All 4 groups"])
    back = page.get_by_role("link", name="Back to your game")
    await expect(back).to_have_attribute("href", f"/r/{ada.room.code}")
    news = page.get_by_role("list", name="News").get_by_role("link")
    await expect(news).to_contain_text(
        ["Back to your", "challenges you", "by 3 cards", "Next match"]
    )
    await expect(news.nth(2)).to_have_attribute("href", f"/c/{lost}")
    await expect(page.locator(".primary")).to_have_text(["Back to your game"])
    await expect(page.locator(".hero")).to_have_count(0)
    await check_screen(page)

    await listed.first.click()
    await expect(page.get_by_role("heading", level=1)).to_have_text("<i>Office</i>")
    await expect(tab).to_have_attribute("aria-current", "page")
    await page.go_back()
    await button(page, "Race a rival").click()
    await Hands(page).wait_for_deal()
    await expect(page.locator(".lane")).to_have_count(2)
