"""The sheet of faces, and what a move leaves until after its frame."""

import pytest
from playwright.async_api import expect

from tests.support.browser.card_faces import blur, indices
from tests.support.browser.seat import stacked
from tests.support.proxy import Proxy

DECK = stacked(["AH", "KC", "QS", "9D", "4C", "7S", "TH"])
SHOWN = ["AH", "KC", "QS", "9D"]

_CHANGED_BY_A_KEY = """table => new Promise(resolve => {
    new MutationObserver(changes => resolve([...new Set(changes.map(({target}) =>
        target.dataset.card ?? target.className))])
    ).observe(table, {attributes: true, childList: true, subtree: true});
    dispatchEvent(new KeyboardEvent("keydown", {key: "f"}));
})"""

# As Firefox and Tor Browser do when they resist fingerprinting.
_NOISY_CANVAS = """HTMLCanvasElement.prototype.toDataURL = () => "data:image/png;base64,";
    CanvasRenderingContext2D.prototype.getImageData = (x, y, width, height) =>
        new ImageData(new Uint8ClampedArray(4 * width * height).fill(200), width);"""


async def assert_readable(seat):
    for card, signs in zip(SHOWN, await indices(seat, SHOWN), strict=True):
        assert all(sign["paper"] > 0.8 and sign["contrast"] > 4.5 for sign in signs), card


@pytest.mark.parametrize("ratio", [1, 3])
async def test_a_face_is_shown_pixel_for_pixel_and_drawn_anew_for_another_size(sit, ratio):
    seat = await sit(DECK, device_scale_factor=ratio)
    assert await blur(seat, "KC") <= 2
    cards = seat.table.locator(".table-cards")
    small = await cards.get_attribute("data-sheet")
    await seat.page.set_viewport_size({"width": 707, "height": 801})
    await expect(cards).not_to_have_attribute("data-sheet", small)
    assert await blur(seat, "KC") <= 2


async def test_faces_are_readable_in_forced_dark_mode_and_with_a_canvas_that_lies(sit):
    seat = await sit(DECK, device_scale_factor=2)
    browser = await seat.page.context.new_cdp_session(seat.page)
    await seat.page.evaluate("""localStorage.setItem("kabal/1/theme", '"light"')""")
    await browser.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    await assert_readable(seat)

    await seat.page.add_init_script(_NOISY_CANVAS)
    await seat.page.reload()
    await assert_readable(seat)


async def test_a_move_touches_only_its_own_cards_before_the_frame(sit):
    seat = await sit(DECK)
    await seat.table.locator("[data-sheet]").wait_for(state="attached")
    await seat.press("1")
    await expect(seat.table.locator("[aria-pressed=true]")).to_have_count(1)
    assert sorted(await seat.table.evaluate(_CHANGED_BY_A_KEY)) == ["AH", "table-top"]


async def test_a_move_whose_frame_never_comes_survives_a_reload(sit, server):
    with Proxy(server.port) as proxy:
        seat = await sit(DECK, through=proxy)
        await seat.page.evaluate("window.requestAnimationFrame = () => 0; 0")
        proxy.stall()
        await seat.tap("d")
        await seat.page.goto("about:blank")
        proxy.cut()
        proxy.mend()
        await seat.page.go_back()
        await seat.wait_for_deal()
        await seat.has_played("d")
        await seat.page.close()
