"""Taps, clicks and drags."""

from playwright.async_api import expect

from tests.support.browser.seat import MOUSE, MOVING, stacked
from tests.support.browser.visitors import see
from tests.support.proxy import Proxy

CHOICES = stacked(["AH", "2H 5D", "3S", "3C", "AS 2S", "KD", "AC 2C"], "9D 9C AD")


async def test_a_tap_sends_a_card_up_though_a_column_fits_and_a_drag_chooses_the_column(sit):
    seat = await sit(CHOICES, "AH>F")
    await seat.tap("2H>F")
    await seat.tap_at(await seat.grip("2H"))
    await see(seat.page, "To take a card back down, drag it.")
    await seat.drag("2H>4")
    await seat.drag("KD>1")
    await seat.has_played("2H>F 2H>4 KD>1")


async def test_a_dropped_card_lands_on_the_legal_pile_with_most_overlap(sit):
    seat = await sit(CHOICES, **MOUSE)
    await seat.drag("2H>4", to="column-3", shift=0.8)
    await seat.drag("2H>3", to="column-4", shift=-0.8)
    await seat.drag("2H>4", to="column-5", shift=-0.45)
    await seat.has_played("2H>4 2H>3 2H>4")


async def test_an_ace_starts_the_cell_that_it_is_dropped_on_and_stays_there(sit):
    seat = await sit(CHOICES)
    await seat.drag("AH>F", to="foundation-3")
    await seat.drag("2H>F", to="foundation-1")
    await seat.has_played("AH>F 2H>F")
    await seat.page.reload()
    await seat.wait_for_deal()
    assert (await seat.piles())["foundation-3"] == ["AH", "2H"]


async def test_an_illegal_move_shakes_back_and_says_why(sit):
    seat = await sit(CHOICES, **MOVING)
    home = await seat.card("3S").bounding_box()
    await seat.card("3S").evaluate("""card => card.animate = (...motion) => {
        window.shaken = true;
        return Element.prototype.animate.apply(card, motion);
    }""")
    await seat.lift("3S", "column-6")
    await seat.let_go()
    await see(seat.page, "Put it on a card that is one higher and the other colour.")
    await seat.come_to_rest()
    assert await seat.page.evaluate("window.shaken")
    assert await seat.card("3S").bounding_box() == home
    await seat.tap("d")
    await seat.has_played("d")


async def test_the_card_beneath_shows_while_the_top_of_the_waste_or_a_foundation_is_dragged(sit):
    seat = await sit(CHOICES, "AH>F 2H>F d")
    for top, beneath in [("AD", "9C"), ("2H", "AH")]:
        await seat.lift(top, "column-6")
        await expect(seat.card(top)).to_have_attribute("data-lie", "dragged")
        await expect(seat.card(beneath)).to_have_attribute("data-lie", "open")
        await expect(seat.card(beneath)).to_have_css("opacity", "1")
        assert await seat.card(beneath).evaluate("""card => {
            const {x, y, width, height} = card.getBoundingClientRect();
            return card.contains(document.elementFromPoint(x + 0.8 * width, y + height / 2));
        }""")
        await seat.let_go()


async def test_a_double_click_is_one_move(sit):
    # The card beneath is known and could go up too, so a second move would show.
    seat = await sit(CHOICES, "AS>F u", **MOUSE)
    await seat.page.mouse.dblclick(*await seat.grip("AS"))
    await seat.tap("d")
    await seat.has_played("AS>F d")


async def test_a_click_on_a_card_in_flight_moves_nothing_and_other_cards_still_answer(sit):
    seat = await sit(CHOICES, "AS>F u AH>F", **MOVING, **MOUSE)
    browser = await seat.page.context.new_cdp_session(seat.page)
    await browser.send("Animation.setPlaybackRate", {"playbackRate": 0})
    for move in ("AS>F", "2H>F"):
        await seat.tap(move)
        box = await seat.card(move[:2]).bounding_box()
        await seat.tap_at((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
    await seat.tap_at(await seat.middle("foundation-1"))
    await seat.tap("d")
    await seat.has_played("AS>F 2H>F d")


async def test_a_right_click_sends_up_every_safe_card_and_those_that_it_turns(sit):
    seat = await sit(stacked(["AH", "2H 3H", "9S", "9C", "AS 2S 9D", "KD", "KH"]), **MOUSE)
    await seat.page.mouse.click(*await seat.middle("column-7"), button="right")
    await seat.has_played("AH>F AS>F 2H>F 2S>F")


async def test_ten_quick_taps_on_the_stock_are_ten_draws_on_a_slow_line(sit, server):
    with Proxy(server.port, delay=0.15) as proxy:
        seat = await sit(CHOICES, through=proxy, **MOVING)
        stock = await seat.middle("stock")
        for _ in range(10):
            await seat.tap_at(stock)
        await seat.has_played(" ".join(["d"] * 10))
        await seat.page.close()


async def test_moves_do_not_wait_and_a_tap_on_a_card_without_its_face_is_kept(sit, server):
    with Proxy(server.port) as proxy:
        seat = await sit(CHOICES, through=proxy)
        await seat.make_patient()
        proxy.stall()
        await seat.tap("AH>F")
        await seat.tap("d")
        assert (await seat.piles())["waste"] == [None] * 3
        stock = await seat.middle("stock")
        top = await seat.table.locator('[data-pile=waste][data-index="2"]').bounding_box()
        await seat.tap_at((top["x"] + top["width"] / 2, stock[1]))
        await seat.tap_at(stock)
        proxy.mend()
        await seat.has_played("AH>F d AD>F d")
        await seat.page.close()
