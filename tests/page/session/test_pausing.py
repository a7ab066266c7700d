"""Pausing practice: by hand, by hiding the page, without a connection, and on another device."""

from playwright.async_api import expect

from kabal_protocol import Game, deal
from tests.support.browser.table_hands import Hands, as_drawn
from tests.support.browser.visitors import DESKTOP, SMALL_PHONE, button, check_screen, give_up, see
from tests.support.proxy import Proxy
from tests.support.servers import eventually

HIDE = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


async def see_pause(page):
    await expect(page.get_by_role("heading", name="Paused")).to_be_visible()
    await expect(page.locator("[data-card]")).to_have_count(0)


async def test_a_pause_hides_the_cards_outlasts_the_page_and_is_left_out_of_the_time(
    server, open_page, arrive, console
):
    console.allow_outage()
    ada = await arrive(server)
    await ada.practise(seed="t1")
    code, race = ada.room.code, ada.room.race
    with Proxy(server.port) as line:
        page = await open_page(f"{line.url}/r/{code}", player=ada, **SMALL_PHONE)
        hands = Hands(page)
        await hands.wait_for_deal()
        await hands.type("d")
        await page.reload()  # Which hides the page, and is no pause.
        await hands.wait_for_deal()
        await check_screen(page)

        await button(page, "Pause").tap()
        await see_pause(page)
        await check_screen(page)
        await page.reload()
        await see_pause(page)
        await page.keyboard.press("Enter")
        await hands.wait_for_deal()

        # A move and the pause both wait for the connection, and the page is killed.
        line.cut(stay_down=True)
        await hands.type("AD>F")
        await page.evaluate(HIDE, True)
        await see_pause(page)
        stopped_by, device = ada.now(), page.context
        await page.close()
        await eventually(lambda: ada.now() > stopped_by + 2500)
        line.mend()
        page = await device.new_page()
        await page.goto(f"{line.url}/r/{code}")
        await see_pause(page)
        await page.wait_for_function(
            """() => Object.keys(localStorage).some(key => key.includes("/game/")
                && JSON.parse(localStorage[key]).acknowledged === 2)"""
        )
        await button(page, "Play on").tap()
        await Hands(page).wait_for_deal()
        await page.keyboard.press("p")
        await page.get_by_role("link", name="Finish later").tap()

    await ada.create_room()  # Something else is played in between.
    laptop = await open_page(server.url, player=ada, **DESKTOP)
    await laptop.locator(f"a[href='/r/{code}']").click()
    await see_pause(laptop)
    await laptop.keyboard.press("p")
    await Hands(laptop).wait_for_deal()
    assert await Hands(laptop).read() == as_drawn(Game(deal("t1"), ["d", "AD>F"]))
    await give_up(laptop)
    await see(laptop, "Not this time")
    (result,) = (await ada.api.race(race.id)).results
    assert result.times_ms[1] < stopped_by - race.starts_at + 500
