"""What a family sees first in a lobby and on the results, on its smallest screens."""

from playwright.async_api import expect

from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import SMALL_PHONE, button, check_screen, give_up, see
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.matches import gather_in_a_room, put_up
from tests.support.playing import play_all

CUT_OFF = """names => names.filter(name => name.scrollWidth > name.clientWidth)
    .map(name => name.textContent)"""
PLAYED_OUT = "play on to the end, in fast forward"


async def is_above_the_bar(page, selector):
    box = await page.locator(selector).first.bounding_box()
    return box["y"] + box["height"] <= (await page.locator(".action-bar").bounding_box())["y"]


async def test_a_small_phone_shows_who_is_in_and_then_who_won_without_scrolling(
    server, arrive, open_page
):
    host, child = await arrive(server, "Grandma Ingeborg Marie"), await arrive(server, "Emil")
    await child.join(await host.create_room(deck=OPEN_DECK))
    await host.add_bot("expert")
    page = await open_page(host.link, player=child, **SMALL_PHONE)
    await expect(page.locator(".members li")).to_have_count(3)
    assert await is_above_the_bar(page, ".members li")

    await host.start()
    await host.wait_for_deal()
    await play_all(host, OPEN_LINE[:1])
    await host.give_up()
    await Hands(page).wait_for_deal()
    await give_up(page)
    await see(page, "That was your first game")
    assert await is_above_the_bar(page, ".placings li:nth-child(2)")
    assert await page.locator(".placings bdi").evaluate_all(CUT_OFF) == []
    await see(page, PLAYED_OUT)
    await expect(page.locator("main .primary")).to_have_text(["Rematch"])
    await check_screen(page)
    await button(page, "Rematch").click()
    await see(page, "1 of 2 ready · Waiting for \u2068Grandma Ingeborg Marie\u2069")


async def test_a_match_can_be_read_in_large_print_and_by_keyboard_on_a_tablet(
    server, arrive, open_page
):
    host, guest = await arrive(server), await arrive(server)
    await gather_in_a_room(host, guest)
    await host.choose_match(2)
    await host.start_match(2)
    await put_up({host: 1, guest: 2})
    page = await open_page(host.link, player=guest, viewport={"width": 768, "height": 1024})
    standings, race = page.locator(".match-standings"), page.locator(".placings")
    await expect(standings).to_be_visible()
    assert (await standings.bounding_box())["x"] < (await race.bounding_box())["x"]
    await expect(page.get_by_text(PLAYED_OUT)).to_have_count(0)
    await expect(page.locator(".members li").first).to_be_hidden()
    await page.get_by_text("Who is here").click()
    await expect(page.locator(".members li").first).to_be_visible()

    await button(page, "Settings").click()
    await page.get_by_label("Large print").check()
    await button(page, "Close").click()
    assert (await standings.bounding_box())["x"] == (await race.bounding_box())["x"]
    await check_screen(page)

    await page.locator("main").focus()
    while not await button(page, "Next race").evaluate("next => next.matches(':focus')"):
        await page.keyboard.press("Tab")
        if await page.locator(".columns :focus").count():
            assert await is_above_the_bar(page, ":focus")

    await page.set_viewport_size(SMALL_PHONE["viewport"])
    await page.get_by_text("More", exact=True).click()
    await button(page, "Invite").click()
    await expect(page.locator(".room-code")).to_be_in_viewport()
    await expect(page.locator(".members bdi")).to_have_text([host.name, guest.name])
    await button(page, "Results").click()
    await host.end_match()
    await see(page, "Next: a match of 2 races")
