"""A room on a TV, from its lobby to its standings."""

from playwright.async_api import expect

from tests.support.browser.visitors import (
    SMALL_PHONE,
    TV,
    button,
    check_from_the_sofa,
    check_screen,
    see,
)
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.matches import gather_in_a_room
from tests.support.playing import play_all

# The deals for practice come in the background.
STORED = "Object.entries(localStorage).filter(([key]) => !key.includes('practice')).sort()"
# A replay's end stands for a moment only, so the page itself looks for it in every frame.
REPLAY_SHOWS = """moves => moves ===
    [...document.querySelectorAll(".tv-replay .table-top")].map(it => it.dataset.moves).join()"""


async def test_the_hosts_second_tab_is_a_tv_and_leaves_their_seat_alone(server, arrive, open_page):
    phone = await open_page(server.url, player=await arrive(server, "Ada"), **TV)
    await button(phone, "Race friends").click()
    code = await phone.locator(".room-code").inner_text()
    await button(phone, "Menu").click()
    stored = await phone.evaluate(STORED)
    async with phone.context.expect_page() as opened:
        await phone.get_by_role("link", name="Show the race on a TV").click()
    tv = await opened.value
    await button(phone, "Close").click()
    await see(tv, "Scan to join")
    await tv.goto(f"{server.url}/r/{code}?watch")
    bo, cy = await arrive(server, "<b>Bo</b>"), await arrive(server, "Cy")
    await bo.join(code)
    await cy.join(code)

    await expect(tv.locator(".tv-lobby li bdi")).to_have_text(["Ada", "<b>Bo</b>", "Cy"])
    await expect(tv.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    await expect(tv.get_by_role("navigation")).to_have_count(0)
    await check_screen(tv)
    assert await tv.evaluate(STORED) == stored
    host = cy.room.members[0]
    assert (cy.room.host, host.name, host.role, host.away) == (host.player, "Ada", "racer", False)
    await button(phone, "Start the race").click()
    await expect(phone.get_by_role("application")).to_be_visible()
    await expect(tv.locator(".tv-tracks li")).to_have_count(3)


async def test_a_tv_tells_the_race_through_a_restart_and_then_replays_it(
    start_server, start_race, open_page, console
):
    console.allow_outage()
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
    await see(tv, "The server is away")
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
    await tv.wait_for_function(REPLAY_SHOWS, arg=f"{len(OPEN_LINE)},3")
    await expect(tv.locator(".tv-standings section").last.locator("b")).to_have_text(
        ["2 pts", "1 pt"]
    )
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


async def test_a_tv_follows_a_match_to_its_podium(server, arrive, open_page, console):
    ada, *others = players = [await arrive(server, name) for name in ("Ada", "Bo", "Cy", "Di")]
    code = await ada.create_room(deck=OPEN_DECK)
    for guest in others:
        await guest.join(code)
    tv = await open_page(f"{server.url}/tv/{code}", **TV)
    await see(tv, "Scan to join")

    async def race(number, *cards_up):
        await see(tv, f"Race {number} of 3")
        for player, cards in zip(players, cards_up, strict=True):
            await player.wait_for_deal()
            await play_all(player, OPEN_LINE[:cards])
            await player.give_up()
        await ada.wait_for_results()
        await tv.reload()  # A TV that comes after the end skips the replay.
        await ada.configure(deck=OPEN_DECK)

    await ada.start_match(races=3)
    await race(1, 4, 3, 2, 1)
    await see(tv, "Race 1 of 3")
    await ada.start()
    await race(2, 3, 9, 1, 4)
    rows = tv.get_by_role("list", name="Standings").get_by_role("listitem")
    await expect(rows.locator("bdi")).to_have_text(["Bo", "Ada", "Di", "Cy"])
    await expect(rows.locator("b")).to_have_text(["▲1+47", "▼1+26", "▲1+34", "▼1+13"])
    await check_screen(tv)

    # The table is asked for again until it comes.
    console.allow("ERR_FAILED")
    await ada.start()
    await tv.route("**/api/matches/*", lambda route: route.abort(), times=2)
    await race(3, 4, 3, 2, 1)
    await expect(tv.get_by_role("heading", level=1)).to_contain_text("is the champion!")
    await expect(tv.locator(".tv-podium bdi")).to_have_text(["Ada", "Bo", "Di", "Cy"])
    await expect(tv.locator(".step span")).to_have_text(["10 points", "10 points", "5 points"])
    await see(tv, "won more races")
    await check_from_the_sofa(tv, 4)
    await check_screen(tv)


async def test_a_tv_says_why_lanes_stand_still_during_a_head_start(server, arrive, open_page):
    ada, bo = await arrive(server, "Ada"), await arrive(server, "Bo")
    code = await gather_in_a_room(ada, bo)
    await ada.give_help(bo.id, head_start=120)
    await ada.start()
    tv = await open_page(f"{server.url}/tv/{code}", **TV)
    await see(tv, "has a head start. The others begin in")
    await bo.wait_for_deal()
    await play_all(bo, OPEN_LINE[:3])
    await expect(tv.locator(".tv-tracks .first b")).to_have_text(["3"])
    assert await tv.locator(".tv-news").count() == 0
