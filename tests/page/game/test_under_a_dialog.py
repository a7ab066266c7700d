"""The table takes no tap that was meant for a dialog over it."""

import time

from playwright.async_api import expect

from tests.support.browser.seat import stacked
from tests.support.browser.visitors import button, tap_made_at


async def test_a_double_tap_that_closes_the_menu_plays_no_card_and_draws_none(sit):
    seat = await sit(stacked(["AS", "AH"]))
    page = seat.page
    touch = await page.context.new_cdp_session(page)
    for x, y in await seat.grip("AS"), await seat.middle("stock"):
        await button(page, "Menu").click()
        await expect(page.get_by_role("dialog")).to_be_visible()
        await tap_made_at(touch, x, y, first := time.time())
        await expect(page.get_by_role("dialog")).to_be_hidden()
        await tap_made_at(touch, x, y, first + 0.3)
    await seat.tap("AH>F")
    await seat.has_played("AH>F")
