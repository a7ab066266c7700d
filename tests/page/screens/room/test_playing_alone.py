"""Hints, the stuck notice, the menu, and playing on after the end."""

from playwright.async_api import expect

from kabal_protocol import Game, deal
from tests.support.browser.table_hands import Hands, as_drawn
from tests.support.browser.visitors import (
    DESKTOP,
    button,
    check_counting,
    check_screen,
    from_menu,
    give_up,
    open_more,
    see,
)
from tests.support.decks import dead_end


async def test_a_hint_says_what_and_why_and_a_stuck_player_is_offered_the_ways_out(
    server, open_page, arrive
):
    seed, stuck = dead_end()
    player = await arrive(server)
    await player.practise(seed=seed)
    page = await open_page(player.link, player=player, **DESKTOP)
    hands = Hands(page)
    await hands.wait_for_deal()

    await button(page, "Hint").click()
    await expect(page.locator(".tip")).to_have_text(
        "Put the Jack of clubs on the Queen of hearts. "
        "That turns over a card in a column with many hidden."
    )
    await check_screen(page)
    await hands.play_line(stuck.record, by=hands.type)
    await expect(page.locator(".tip")).to_be_hidden()

    notice = page.get_by_role("region", name="No useful moves left")
    await expect(notice.get_by_role("button")).to_contain_text(["Undo", "Restart", "Give up"])
    await check_screen(page)
    await button(notice, "Restart deal").click()
    await button(page.get_by_role("dialog"), "Restart deal").click()
    await hands.wait_for_moves(len(stuck.record) + 1)
    assert await hands.read() == as_drawn(Game(deal(seed)))
    await expect(notice).to_be_hidden()

    await hands.type("d")
    await give_up(page)
    await see(page, "Not this time")
    await check_screen(page)
    await button(page, "Play on").click()
    await hands.wait_for_deal()
    await hands.type("d")
    assert await hands.read() == as_drawn(Game(deal(seed), ["d", "d"]))

    await button(page, "Results").click()
    await button(page, "New deal").click()
    await page.wait_for_url("**/practice")
    await hands.wait_for_deal()
    assert await hands.moves() == 0


async def test_the_menu_explains_the_game_and_keeps_its_keys_from_the_table(
    server, open_page, arrive
):
    player = await arrive(server)
    await player.practise()
    page = await open_page(player.link, player=player)
    hands, sheet = Hands(page), page.get_by_role("dialog")
    await hands.wait_for_deal()
    await button(page, "Menu").click()
    await check_screen(page)
    await page.keyboard.press("Space")
    await page.keyboard.press("Escape")
    for item, text in [("Rules", "Only a King"), ("Nine tips", "King"), ("Controls", "Space")]:
        await from_menu(page, item)
        await expect(sheet).to_contain_text(text)
        await check_screen(page)
        await button(sheet, "Close").click()
    await from_menu(page, "Give up")
    await check_screen(page)
    await button(sheet, "Cancel").click()
    assert await hands.moves() == 0

    await hands.type("d")
    await button(page, "Undo").click()
    await hands.type("d")  # Space draws, and does not press Undo again.
    assert len((await hands.read())["waste"]) == 3

    await from_menu(page, "New deal")
    await button(page.get_by_role("dialog", name="Deal new cards?"), "New deal").click()
    await page.wait_for_url("**/practice")
    await expect(hands.table).to_have_attribute("data-moves", "0")


async def test_playing_on_after_the_daily_reaches_the_same_position_in_a_practice_attempt(
    server, open_page, arrive
):
    player = await arrive(server)
    await player.play_daily()
    for _ in range(12):
        await player.play(player.legal_moves()[-1])
    await player.give_up()
    await player.wait_for_results()
    position = as_drawn(player.view)

    page = await open_page(player.link, player=player)
    await expect(page.get_by_role("link", name="See the leaderboard")).to_have_attribute(
        "href", f"/daily/{player.room.race.day}"
    )
    await expect(await open_more(page)).to_contain_text("12 moves")
    await expect(page.get_by_role("link", name="Replay")).to_be_hidden()
    await button(page, "Close").click()
    await check_screen(page)
    await button(page, "Play on").click()
    await Hands(page).wait_for_deal()
    await Hands(page).wait_for_moves(12)
    assert await Hands(page).read() == position
    await button(page, "Menu").click()
    await check_counting(page, "Friendly", "practice")
