"""A player's page, name, personal link and data."""

import json
import re

from playwright.async_api import expect

from tests.support.browser.clipboard import copied_by
from tests.support.browser.visitors import button, check_screen, see, unfold
from tests.support.decks import secret_seed, winning_line
from tests.support.playing import play_all
from tests.support.servers import eventually


async def test_a_players_page_shows_wins_ratings_times_and_rivals(server, start_race, open_page):
    winner, rival = await start_race(server, 2)
    for is_last in (False, True):
        await play_all(winner, winning_line(secret_seed(server, winner.room.code)))
        await rival.give_up()
        await winner.wait_for_results()
        await rival.wait_for_results()
        if not is_last:
            await winner.start()
            await winner.wait_for_deal()
            await rival.wait_for_deal()
    path = f"/api/players/{winner.id}"
    await eventually(lambda: server.json(path)["wins"] == 2)
    first, last = [point["rating"] for point in server.json(path)["ratings"]]

    page = await open_page(f"{server.url}/p/{winner.id}", color_scheme="dark")
    await expect(page.locator(".figures dd")).to_have_text(["2", "2", str(last), "0"])
    await unfold(page, "Rating over time")
    await unfold(page, "Head to head")
    chart = page.get_by_role("img", name=re.compile(f"from {first} on .* to {last} on"))
    await expect(chart).to_be_visible()
    await expect(page.get_by_role("link", name=f"{winner.name} won")).to_have_count(2)
    await expect(page.get_by_role("region", name="Best times")).to_contain_text("Easy")
    rivals = page.get_by_role("region", name="Head to head")
    await expect(rivals).to_contain_text("2\N{EN DASH}0")
    await check_screen(page)
    await rivals.get_by_role("link", name=rival.name).click()
    await expect(rivals).to_contain_text("0\N{EN DASH}2")
    await expect(page.get_by_role("region", name="Best times")).to_have_count(0)

    own = await open_page(f"{server.url}/p/{winner.id}", player=winner)
    await expect(own.get_by_role("link", name="You won")).to_have_count(2)


async def test_a_player_renames_moves_to_another_device_and_takes_their_data_away(
    server, arrive, open_page, console
):
    console.allow("status of 40[014]")
    player = await arrive(server)
    page = await open_page(f"{server.url}/me", player=player)
    await page.get_by_label("Your name").fill("A\u202eda")
    await button(page, "Save").click()
    await see(page, "change the direction of the text")
    await page.get_by_label("Your name").fill("<b>美咲</b>")
    await button(page, "Save").click()
    await expect(page.get_by_role("link", name="Me: <b>美咲</b>")).to_be_visible()
    await page.get_by_text("Personal link", exact=True).click()
    await button(page, "Make a link").click()
    link = await copied_by(page, "Copy link")
    await check_screen(page)

    fresh = await open_page(link)
    await button(fresh, "Sign in").click()
    await expect(fresh.get_by_role("link", name="<b>美咲</b>")).to_be_visible()
    taken = await open_page(link, player=await arrive(server, "Bror"))
    await see(taken, "You are Bror on this device")
    await expect(taken).to_have_url(f"{server.url}/link")
    await check_screen(taken)
    await button(taken, "Use the link").click()
    await expect(taken.get_by_role("link", name="<b>美咲</b>")).to_be_visible()

    await button(page, "Turn off the link").click()
    await expect(button(page, "Make a link")).to_be_visible()
    await fresh.goto(link)
    await button(fresh, "Use the link").click()
    await see(fresh, "wrong or has been turned off")

    async with page.expect_download() as download:
        await page.get_by_role("link", name="Download my data").click()
    saved = json.loads((await (await download.value).path()).read_bytes())
    assert saved["page"]["name"] == "<b>美咲</b>"

    await button(page, "Delete my data").click()
    assert server.fetch(f"/api/players/{player.id}")[0] == 200
    await button(page, "Delete for good").click()
    await expect(page).to_have_url(f"{server.url}/")
    assert server.fetch(f"/api/players/{player.id}")[0] == 404
    await taken.goto(f"{server.url}/me")
    await see(taken, "You have not played here yet")
