"""What a host sets, and what late arrivals and watchers get."""

from playwright.async_api import expect

from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import (
    SIDEWAYS_PHONE,
    TV,
    button,
    check_from_the_sofa,
    check_screen,
    from_menu,
    give_name,
    give_up,
    open_choices,
    see,
)
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all


async def test_the_hosts_settings_reach_the_others(server, open_page, arrive):
    page = await open_page(server.url, player=await arrive(server, "Ada"), color_scheme="dark")
    await button(page, "Race friends").click()
    await see(page, "Who is here")
    guest, pest = await arrive(server, "Bo"), await arrive(server, "Cy")
    await guest.join(page.url)
    await pest.join(page.url)

    await open_choices(page)
    await page.get_by_role("radio", name="Hard").click()
    await page.get_by_role("radio", name="5 min").click()
    await page.get_by_text("More choices").click()
    await page.get_by_label("Allow undo").click()
    wanted = {"difficulty": "hard", "time_limit": 300, "undo": False, "draw": 3}
    await guest.wait_until(lambda: guest.room.rules.model_dump() == wanted)

    await page.get_by_role("radio", name="Own deck").check()
    await page.get_by_role("textbox").fill(" ".join(["AC", "AC", *OPEN_DECK[2:]]))
    await button(page, "Use this deck").click()
    await expect(page.get_by_role("alert")).to_contain_text("AC appears twice")
    await check_screen(page)
    await page.get_by_role("textbox").fill(" ".join(OPEN_DECK))
    await button(page, "Use this deck").click()

    await button(page, "Options for Cy").click()
    await button(page, "Remove Cy").click()
    await button(page.get_by_role("dialog", name="Remove Cy?"), "Remove Cy").click()
    await button(page, "Options for Bo").click()
    await page.get_by_label("Hints").click()
    await page.get_by_role("dialog").get_by_role("radio", name="5 min").click()
    await check_screen(page)
    await button(page, "Close").click()
    await see(page, "Hints · 5 min head start")
    await button(page, "Start the race").click()

    await guest.wait_for_deal()
    assert [seat.name for seat in guest.room.race.seats] == ["Ada", "Bo"]
    await guest.play("AC>F")
    await see(page, "Others have a head start")
    await expect(page.locator("[data-card]")).to_have_count(0)
    await check_screen(page)

    ends_at = guest.room.race.ends_at
    await from_menu(page, "Last minute")
    await button(page.get_by_role("dialog", name="Call the last minute?"), "Last minute").click()
    await guest.wait_until(lambda: guest.room.race.ends_at < ends_at)


async def test_a_late_arrival_gets_cards_for_a_name_and_sees_a_rivals_table_when_done(
    server, open_page, start_race
):
    host, _ = await start_race(server, deck=OPEN_DECK)
    page = await open_page(host.link, **SIDEWAYS_PHONE)
    await see(page, "A race is on")
    await give_name(page, "Di")
    await Hands(page).wait_for_deal()
    await check_screen(page)
    await give_up(page)

    await see(page, "You gave up")
    await check_screen(page)
    await page.get_by_role("button", name=f"See {host.name}").click()
    await host.play("AC>F")
    await expect(page.locator(".rival-table [data-card=AC]")).to_have_attribute(
        "data-pile", "foundation-1"
    )
    await check_screen(page)


async def test_a_hundred_racers_fit_on_a_tv_and_beside_a_phones_table(
    server, open_page, arrive, dial
):
    host = await arrive(server, "Ada")
    code = await host.create_room(deck=OPEN_DECK)
    crowd = [await dial(server, name=f"Racer {number}") for number in range(98)]
    for racer in crowd:
        await racer.ask("join", code=code)
    phone = await open_page(host.link, player=await arrive(server, "Bo"))
    tv = await open_page(host.link, **TV)
    await tv.get_by_role("link", name="Just watch").click()
    await check_from_the_sofa(tv, 100)
    await host.start()
    await host.wait_for_deal()
    await play_all(host, OPEN_LINE)
    await crowd[0].socket.close()

    await expect(tv.locator(".tv-field .first.won bdi")).to_have_text("Ada")
    await expect(tv.locator(".tv-field .away bdi")).to_have_text("Racer 0")
    await expect(tv.locator(".tv-code")).to_have_text(code)
    await check_from_the_sofa(tv, 100)
    await check_screen(tv)

    await expect(phone.locator(".lane bdi")).to_contain_text(["Ada", "You"])
    for size in ({"width": 320, "height": 568}, {"width": 667, "height": 375}):
        await phone.set_viewport_size(size)
        table = await Hands(phone).table.bounding_box()
        if size["width"] < size["height"]:
            table["height"] += (await phone.locator(".thumb-row").bounding_box())["height"]
        assert table["width"] * table["height"] > 0.8 * size["width"] * size["height"]
    await button(phone, "Show all 100").click()
    await expect(phone.get_by_role("dialog").locator(".lane")).to_have_count(100)
