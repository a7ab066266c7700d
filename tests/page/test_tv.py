"""A room on a TV, from its lobby to its standings."""

from playwright.async_api import expect

from tests.decks import OPEN_DECK, OPEN_LINE
from tests.page.visitors import SMALL_PHONE, TV, button, check_screen, see
from tests.playing import play_all


async def test_the_hosts_second_tab_is_a_tv_and_leaves_their_seat_alone(server, arrive, open_page):
    phone = await open_page(server.url, player=await arrive(server, "Ada"), **TV)
    await button(phone, "Race friends").click()
    code = await phone.locator(".room-code").inner_text()
    stored = await phone.evaluate("JSON.stringify(localStorage)")
    async with phone.context.expect_page() as opened:
        await phone.get_by_role("link", name="Show the race on a TV").click()
    tv = await opened.value
    await see(tv, "Scan to join")
    await tv.goto(f"{server.url}/r/{code}?watch")
    bo, cy = await arrive(server, "<b>Bo</b>"), await arrive(server, "Cy")
    await bo.join(code)
    await cy.join(code)

    await expect(tv.locator(".tv-lobby li bdi")).to_have_text(["Ada", "<b>Bo</b>", "Cy"])
    await expect(tv.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    await expect(tv.get_by_role("navigation")).to_have_count(0)
    await check_screen(tv)
    assert await tv.evaluate("JSON.stringify(localStorage)") == stored
    host = cy.room.members[0]
    assert (cy.room.host, host.name, host.role, host.away) == (host.player, "Ada", "racer", False)
    await button(phone, "Start the race").click()
    await expect(phone.get_by_role("application")).to_be_visible()
    await expect(tv.locator(".tv-tracks li")).to_have_count(3)


async def test_a_tv_tells_the_race_through_a_restart_and_then_replays_it(
    start_server, start_race, open_page, console
):
    console.allow("WebSocket connection")
    server = start_server()
    ada, bo = await start_race(server, deck=OPEN_DECK)
    tv = await open_page(f"{server.url}/tv", **TV)
    await tv.get_by_label("Room code").fill(ada.room.code.lower())
    await tv.keyboard.press("Enter")
    headline, first = tv.get_by_role("heading", level=1), tv.locator(".tv-tracks .first")
    await expect(headline).to_have_text("The race is on")

    await play_all(ada, OPEN_LINE[:3])
    await expect(headline).to_contain_text("takes the lead!")
    await expect(first.locator("bdi")).to_have_text(ada.name)
    server.stop()
    await see(tv, "Reconnecting")
    server.start()
    await expect(tv.get_by_role("status")).to_have_text(
        [""] * await tv.get_by_role("status").count()
    )

    await play_all(bo, OPEN_LINE[:28])
    await expect(headline).to_contain_text("has turned over every card!")
    await expect(first.locator("bdi")).to_have_text(bo.name)
    lane = await first.evaluate("lane => lane.style.getPropertyValue('--done')")
    assert round(float(lane), 2) == 0.91
    await ada.call_last_minute()
    await expect(headline).to_have_text("Last minute!")
    await play_all(bo, OPEN_LINE[28:])
    await expect(headline).to_contain_text("is first, in")
    await ada.react("👏")
    await expect(tv.locator(".tv-cheers bdi")).to_have_text(ada.name)
    await expect(tv.locator("[data-card]")).to_have_count(0)

    await ada.give_up()
    await expect(tv.locator(".tv-winner")).to_contain_text(bo.name)
    await expect(tv.locator(".tv-replay bdi")).to_have_text([bo.name, ada.name])
    tables = tv.locator(".tv-replay .table-top")
    await expect(tables.last).to_have_attribute("data-moves", "3")
    await expect(tables.first).to_have_attribute("data-moves", str(len(OPEN_LINE)))
    await expect(tv.locator(".tv-standings section").last.locator("b")).to_have_text(["2", "1"])
    await check_screen(tv)
    await tv.set_viewport_size(SMALL_PHONE["viewport"])
    await check_screen(tv)

    await ada.leave()
    await bo.leave()
    await see(tv, "Everyone has left")


async def test_a_new_race_takes_the_replays_cards_off_the_screen(server, start_race, open_page):
    (ada,) = await start_race(server, 1, deck=OPEN_DECK)
    tv = await open_page(f"{server.url}/tv/{ada.room.code}", **TV)
    await expect(tv.locator(".tv-tracks li")).to_have_count(1)
    await play_all(ada, OPEN_LINE)
    await expect(tv.locator(".tv-replay [data-card]").first).to_be_attached()
    await ada.start()
    await expect(tv.locator(".tv-tracks li")).to_have_count(1)
    assert await tv.locator("[data-card]").count() == 0
