"""The buttons round the table: Undo, Draw under the thumb, and the menu."""

import time

from playwright.async_api import expect

from kabal_protocol import deal
from tests.support.browser.seat import stacked
from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import SMALL_PHONE, button, from_menu, see
from tests.support.decks import OPEN_DECK
from tests.support.proxy import Proxy

T1 = [str(card) for card in deal("t1")]


async def middle_of(locator):
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def test_the_undo_button_takes_back_a_tap_that_waits_for_its_face(sit, server):
    with Proxy(server.port) as proxy:
        seat = await sit(T1, " ".join(["d"] * 7), through=proxy)
        await seat.make_patient()
        proxy.stall()
        await seat.tap("d")
        await seat.tap_at(await middle_of(seat.table.locator('[data-pile=waste][data-index="23"]')))
        await expect(seat.table.locator("[data-awaited][data-marked]")).to_have_count(1)
        await button(seat.page, "Undo").tap()
        await expect(seat.table.locator("[data-marked]")).to_have_count(0)
        proxy.mend()
        await seat.wait_for_faces()
        await seat.tap("d")
        await seat.has_played("d d")
        await seat.page.close()


async def test_offline_a_tap_on_a_card_with_no_move_does_not_hold_up_the_next(sit, server):
    with Proxy(server.port) as proxy:
        seat = await sit(T1, through=proxy)
        king, three = await seat.grip("KD"), await seat.grip("3S")
        proxy.stall()
        await seat.tap("AD>F")
        await seat.tap_at(king)
        await see(seat.page, "That card has nowhere useful to go.")
        await seat.tap_at(three)
        assert await seat.moves() == 2
        await seat.page.close()


async def test_the_thumb_draws_with_a_tap_on_its_button_and_with_no_stray_touch(sit):
    seat = await sit(stacked(["AH", "9S"]), " ".join(["d"] * 6), **SMALL_PHONE)
    browser = await seat.page.context.new_cdp_session(seat.page)
    x, y = await middle_of(button(seat.page, "Draw"))
    assert x > 320 / 2 and y > 568 * 3 / 4

    async def touch(*steps):
        """Each step is the kind of event, its points, and the seconds since the first."""
        start = time.time()
        for kind, points, seconds in steps:
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in points.items()]
            event = {"type": f"touch{kind}", "touchPoints": points, "timestamp": start + seconds}
            await browser.send("Input.dispatchTouchEvent", event)

    felt, nine = (40, y - 70), await seat.grip("9S")
    for spot in (felt, (x, y - 70), (319, y), (100, y)):
        await touch(("Start", {0: spot}, 0), ("End", {}, 0.05))
    for start, end in [(felt, (x, y)), (nine, (x, y)), ((x, y), felt), ((x - 30, y), (x + 30, y))]:
        await touch(("Start", {0: start}, 0), ("Move", {0: end}, 0.05), ("End", {}, 0.1))
    await touch(("Start", {0: (x, y)}, -1), ("End", {}, 0))
    await seat.tap("AH>F")
    await seat.has_played("AH>F")

    await touch(("Start", {0: (x, y)}, 0), ("End", {}, 0.05))
    # The other thumb is still on the glass.
    await touch(("Start", {0: felt}, 0), ("Start", {0: felt, 1: (x, y)}, 0.02), ("End", {}, 0.07))
    await button(seat.page, "Turn over").click()
    await button(seat.page, "Draw").press("Enter")
    await seat.has_played("AH>F d d d d")


async def test_one_tap_puts_up_all_safe_cards_and_says_so_when_there_are_none(sit):
    seat = await sit(stacked(["AH", "2H 9C", "3H", "9S", "9D", "9H", "8C"]), **SMALL_PHONE)
    put_up = button(seat.page, "Put up all safe cards")
    await put_up.tap()
    await seat.has_played("AH>F 2H>F")
    await seat.wait_for_faces()
    await put_up.tap()
    await see(seat.page, "No card can safely go up now.")


async def test_after_the_menu_is_used_by_keyboard_space_draws(sit):
    seat = await sit(OPEN_DECK)
    for way_out in ("Escape", "Tab Enter"):
        await button(seat.page, "Menu").press("Space")
        await expect(seat.page.get_by_role("dialog")).to_be_focused()
        await seat.press(way_out)
        await expect(seat.page.get_by_role("dialog")).to_have_count(0)
        await seat.press("Space")
    await from_menu(seat.page, "Restart deal")
    await button(seat.page.get_by_role("dialog", name="Start this"), "Restart deal").press("Enter")
    await expect(seat.page.get_by_role("dialog")).to_have_count(0)
    await seat.press("Space")
    await seat.has_played("d d r d")


async def test_whatever_cannot_be_undone_is_asked_about_first(sit, server, arrive, open_page):
    player = await arrive(server)
    await player.practise(deck=OPEN_DECK)
    await player.play("d")
    alone = Hands(await open_page(player.link, player=player))
    await alone.wait_for_deal()
    racing = await sit(OPEN_DECK, "d")
    for hands, item, question in [
        (alone, "Leave", "Leave this game?"),
        (alone, "New deal", "Deal new cards?"),
        (racing, "Restart deal", "Start this deal again?"),
        (racing, "Last minute", "Call the last minute?"),
    ]:
        await from_menu(hands.page, item)
        await expect(hands.page.get_by_role("dialog", name=question)).to_be_visible()
        await hands.press("Escape")
        assert await hands.moves() == 1
    await alone.tap("d")
    assert await alone.moves() == 2
