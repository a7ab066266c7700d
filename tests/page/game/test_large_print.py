"""Large print: huge ranks, plain faces and high contrast."""

from playwright.async_api import expect

from tests.support.browser.card_faces import indices
from tests.support.browser.seat import LONGEST_COLUMN, RUN, stacked
from tests.support.browser.visitors import (
    SMALL_PHONE,
    button,
    check_screen,
    from_menu,
    see,
)

TABLETS = [{"width": 820, "height": 1180}, {"width": 1024, "height": 768}]
SHOWN = ["AH", "4C", "8S", "TD"]

_TEXT_SIZE = "element => parseFloat(getComputedStyle(element).fontSize)"


async def sheet_is(seat, print_name):
    await seat.table.locator(f"[data-sheet^={print_name}]").wait_for(state="attached")


async def test_in_large_print_the_longest_column_can_be_read_and_reached_on_a_small_phone(sit):
    seat = await sit(*LONGEST_COLUMN, **SMALL_PHONE, device_scale_factor=2)
    lane = seat.page.locator(".stage .lane").first
    await button(seat.page, "Large print").tap()
    await sheet_is(seat, "large")
    assert (await seat.piles())["column-7"] == [None] * 6 + RUN
    for card, (rank, suit) in zip(RUN, await indices(seat, RUN), strict=True):
        assert rank["clear"] and suit["clear"], card
        assert rank["height"] >= 17 and suit["height"] >= 14, card
        assert min(rank["contrast"], suit["contrast"]) >= 7, card
    await expect(seat.card("AS")).to_be_in_viewport(ratio=1)
    await seat.reaches_every_card_of(RUN)

    await expect(seat.page.locator(".table-notice")).to_have_count(0)
    table = await seat.table.bounding_box()
    await seat.make_patient()
    await seat.tap_at(await seat.grip("QH"))
    await see(seat.page, "That card has nowhere useful to go.")
    assert await seat.table.bounding_box() == table, "the notice moves no card"
    assert await seat.page.locator(".table-notice").evaluate(_TEXT_SIZE) >= 16
    assert await lane.evaluate(_TEXT_SIZE) >= 15
    await check_screen(seat.page)


async def test_on_a_tablet_either_way_up_large_print_doubles_a_rank(sit):
    seat = await sit(stacked(SHOWN), viewport=TABLETS[0])
    for viewport in TABLETS:
        await seat.page.set_viewport_size(viewport)
        heights = {}
        for print_name in ("large", "full"):
            await button(seat.page, "Large print").tap()
            await sheet_is(seat, print_name)
            heights[print_name] = [rank["height"] for rank, _ in await indices(seat, SHOWN)]
        assert min(heights["large"]) >= 2 * max(heights["full"])


async def test_large_print_follows_the_browsers_text_size_until_the_player_chooses(sit):
    seat = await sit(stacked(SHOWN))
    offer = button(seat.page, "Large print")
    await expect(offer).to_have_attribute("aria-pressed", "false")
    browser = await seat.page.context.new_cdp_session(seat.page)
    await browser.send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    await sheet_is(seat, "large")
    await check_screen(seat.page)

    await from_menu(seat.page, "Settings")
    await seat.page.get_by_role("dialog").get_by_label("Large print").uncheck()
    await seat.page.reload()
    await sheet_is(seat, "bold")
    await expect(offer).to_have_attribute("aria-pressed", "false")
