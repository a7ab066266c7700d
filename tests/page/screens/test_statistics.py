"""What a game counts for, what it meant, and the figures on the player's page."""

from playwright.async_api import expect

from tests.support.browser.visitors import (
    button,
    check_counting,
    check_screen,
    open_more,
    see,
    unfold,
)
from tests.support.decks import deal_next
from tests.support.playing import beat_a_bot, play_all
from tests.support.servers import eventually


async def test_practice_counts_on_the_players_page(server, arrive, open_page):
    line = deal_next(server, 3)
    player = await arrive(server)
    await player.practise()
    for wins in (True, True, False):
        await player.wait_for_deal()
        await play_all(player, line if wins else line[:1])
        if not wins:
            await player.give_up()
        await player.wait_for_results()
        if wins:
            await player.start()
    await eventually(lambda: server.json(f"/api/players/{player.id}/stats")["played"] == 3)
    (easy,) = (await player.api.player_stats(player.id)).difficulties

    page = await open_page(player.link, player=player)
    figures = (await open_more(page)).locator(".placings")
    await expect(figures).to_contain_text("Gave up")
    await expect(figures).not_to_contain_text("hints")
    await button(page, "Close").click()
    await page.get_by_role("link", name="Review").click()
    await expect(page.get_by_role("rowheader", name="Cards 1\N{EN DASH}7")).to_be_visible()

    await page.goto(f"{server.url}/p/{player.id}")
    await expect(page.locator(".figures dd")).to_have_text(["3", "2", "\N{EN DASH}", "0"])
    await unfold(page, "All games")
    games = page.get_by_role("region", name="All games")
    await expect(games).to_contain_text("2 of 3 (67%)")
    await expect(games).to_contain_text("Average of the last 2")
    await expect(games.get_by_role("link")).to_have_attribute(
        "href", f"/races/{easy.best_race}?seat=0"
    )
    await expect(games.get_by_role("img", name="The latest winning times")).to_be_visible()
    await expect(page.locator("main").get_by_role("region")).to_have_count(2)  # None is empty.
    await check_screen(page)

    await player.practise(seed="t1")
    await play_all(player, line[:1])
    await player.give_up()
    await eventually(lambda: server.json(f"/api/players/{player.id}/stats")["played"] == 4)
    await page.reload()
    await expect(games.get_by_label("Easy")).to_be_checked()
    await page.goto(f"{server.url}/races/{player.race_id}/review/0")
    await expect(page.get_by_role("rowheader").first).to_have_text("Longest pause")


async def test_a_race_against_a_bot_says_what_it_counts_for_and_what_it_meant(
    server, arrive, open_page
):
    await beat_a_bot(server, await arrive(server))  # A place is told only among others.
    player = await arrive(server)
    await beat_a_bot(server, player)

    page = await open_page(player.link, player=player)
    await check_counting(page, "Ranked", "fastest times only")
    await see(page, "Your first best time (Easy)!")
    await expect(page.locator(".outcome")).to_be_hidden()
    await expect(await open_more(page)).to_contain_text("on the fastest times")
    await check_screen(page)
    await button(page, "Change the race").click()
    await page.locator(".lobby").wait_for()
    await check_counting(page, "Ranked", "fastest times only")
