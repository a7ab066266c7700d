"""The screen never claims more than the server has stored, and says what is holding things up."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from kabal_client import Refused
from kabal_protocol import Game
from tests.support.browser.table_hands import Hands, as_drawn
from tests.support.browser.visitors import (
    SMALL_PHONE,
    button,
    check_screen,
    from_menu,
    give_name,
    give_up,
    see,
)
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.proxy import Proxy, without_port, without_upgrade
from tests.support.servers import eventually

ALL_BUT_WON = [*"d" * 9, *OPEN_LINE[:27], "u"]
"""Every card has been seen. After `LAST_MOVE` the game finishes by itself, with no server."""
LAST_MOVE = OPEN_LINE[26]


@pytest.fixture
def practising(server, proxy, arrive, open_page):
    """A page behind the proxy, at a practice game, and its player's other device."""

    async def practising(moves=(), *, clock=False):
        player = await arrive(server)
        await player.practise(deck=OPEN_DECK)
        for move in moves:
            await player.play(move)
        code = player.room.code
        page = await open_page(f"{proxy.url}/icon.svg", player=player, **SMALL_PHONE)
        if clock:
            await page.clock.install()
        await page.goto(f"{proxy.url}/r/{code}")
        await Hands(page).wait_for_deal()
        return page, player, code

    return practising


async def come_back(page, proxy):
    proxy.mend()
    await page.evaluate("dispatchEvent(new Event('online'))")


async def stop_the_clock(page):
    """From here on, the page's time passes only as the test says, however busy the machine is."""
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 5"))


async def is_gone(page, text):
    await expect(page.locator("#page").get_by_text(text)).to_have_count(0)


async def test_a_win_is_celebrated_only_once_it_is_stored(proxy, practising):
    page, _, _ = await practising(ALL_BUT_WON, clock=True)
    proxy.cut(stay_down=True)
    await Hands(page).type(LAST_MOVE)
    await see(page, "Not counted yet")
    await page.clock.run_for(6000)
    await see(page, "not saved yet")
    await expect(page.locator("[data-wreath], .victory")).to_have_count(0)
    await expect(page.locator("#announcements")).to_contain_text("Not counted yet")
    await check_screen(page)

    await come_back(page, proxy)
    await expect(page.locator(".victory")).to_be_visible()
    await expect(page.locator("[data-wreath]")).to_be_visible()
    await is_gone(page, "Not counted yet")
    await page.clock.run_for(6000)
    await expect(page.locator(".placings .mine .score")).to_contain_text(":")
    await is_gone(page, "did not count")


async def test_a_win_that_comes_after_the_deadline_is_explained(server, proxy, arrive, open_page):
    player = await arrive(server)
    page = await open_page(proxy.url, player=player, **SMALL_PHONE)
    for limit in (4, 16, 64):  # On a busy machine, the page may need longer to get its table.
        await player.create_room(deck=OPEN_DECK, time_limit=limit)
        await player.start()
        await player.wait_for_deal()
        race, code = player.race_id, player.room.code
        try:
            await asyncio.gather(*map(player.play, ALL_BUT_WON))
        except Refused:
            continue
        await page.goto(f"{proxy.url}/r/{code}")
        await page.locator(".table-top[data-moves], .verdict").first.wait_for()
        proxy.cut(stay_down=True)
        if server.fetch(f"/api/races/{race}")[0] == 404:
            break
        proxy.mend()
    await Hands(page).wait_for_deal()
    await Hands(page).type(LAST_MOVE)
    await see(page, "Not counted yet")
    await eventually(lambda: server.fetch(f"/api/races/{race}")[0] == 200, "the deadline")

    await come_back(page, proxy)
    why = "it did not count. Your last moves did not reach the server before the race ended"
    await see(page, why)
    await see(page, "27 cards up")
    await check_screen(page)
    await page.reload()
    await see(page, why)


async def test_what_is_asked_offline_waits_in_sight_and_can_be_cancelled(proxy, practising):
    page, _, _ = await practising()
    proxy.cut(stay_down=True)
    await Hands(page).type("AC>F")
    for label, ask in [
        ("Give up", lambda: give_up(page)),
        ("Leave", lambda: leave(page)),
        ("Hint", button(page, "Hint").click),
    ]:
        await ask()
        await see(page, f"Waiting: {label}")
        await button(page, "Cancel").click()
        await is_gone(page, "Waiting")
    await button(page, "Hint").click()
    await see(page, "Waiting: Hint")
    await check_screen(page)

    await come_back(page, proxy)
    await expect(page.locator(".tip")).to_be_visible()  # So the others never happened.
    await is_gone(page, "Waiting")
    await is_gone(page, "not saved")


async def leave(page):
    await from_menu(page, "Leave")
    await button(page.get_by_role("dialog", name="Leave this game?"), "Leave").click()


async def test_the_daily_never_starts_after_a_cancel_or_from_another_page(
    server, proxy, arrive, open_page
):
    player = await arrive(server)
    page = await open_page(proxy.url, player=player)
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    await page.locator("a[href='/daily']").last.click()
    play = page.get_by_role("button", name=re.compile("Play today"))
    await expect(play).to_be_visible()
    proxy.cut(stay_down=True)
    for think_again in (button(page, "Cancel").click, page.go_back):
        await play.click()
        await see(page, "Waiting: Daily deal")
        await think_again()
        await is_gone(page, "Waiting")

    await come_back(page, proxy)
    await button(page, "Race friends").click()
    await see(page, "Room code")
    assert any(b"create_room" in frame for frame in sent)
    assert not any(b"play_daily" in frame for frame in sent)


async def test_moves_that_give_way_to_another_devices_are_told_of(proxy, practising):
    page, other_device, code = await practising()
    proxy.cut(stay_down=True)
    await Hands(page).type("AC>F")
    await other_device.join(code)
    await other_device.wait_for_deal()
    await other_device.play("d")

    await come_back(page, proxy)
    await see(page, "Your last moves here may not have been saved")
    await button(page, "Play here").click()
    await see(page, "your last moves here were taken back")
    assert await Hands(page).read() == as_drawn(Game(OPEN_DECK, ["d"]))


async def test_a_silent_link_shows_within_three_seconds_of_a_move(proxy, practising):
    page, _, _ = await practising(clock=True)
    await stop_the_clock(page)
    proxy.stall()
    await page.keyboard.press("Space")
    await page.clock.run_for(2900)
    await see(page, "No answer from the server. Your last moves are not saved yet.")
    await page.clock.resume()
    proxy.mend()
    await is_gone(page, "not saved yet")


async def test_a_handshake_with_no_answer_is_given_up_within_twenty_seconds(proxy, practising):
    page, _, _ = await practising(clock=True)
    swallowed = []

    def swallow_one_handshake(request):
        if swallowed or not request.startswith(b"GET /ws"):
            return request
        return swallowed.append(request)

    await stop_the_clock(page)
    proxy.rewrite = swallow_one_handshake
    proxy.cut()
    await page.keyboard.press("Space")

    async def is_shaking_hands():
        await page.clock.run_for(50)
        return swallowed

    await eventually(is_shaking_hands, "a handshake")
    drawn_faces = page.locator("[data-pile=waste][data-card]")
    await expect(drawn_faces).to_have_count(0)
    async with page.expect_console_message(lambda said: "closed before" in said.text):
        await page.clock.run_for(10_000)
    async with page.expect_websocket():
        await page.clock.run_for(5_000)
    await page.clock.resume()
    await expect(drawn_faces.first).to_be_attached()


async def test_a_proxy_that_spoils_the_handshake_is_named_on_the_page_and_once_in_the_log(
    start_server, arrive, open_page, console
):
    console.allow_outage()
    console.allow("status of 403")
    server = start_server()
    with Proxy(server.port, rewrite=without_upgrade) as proxy:
        newcomer = await open_page(proxy.url, **SMALL_PHONE)
        await button(newcomer, "Race friends").click()
        await give_name(newcomer, "Ada")
        await expect(newcomer.get_by_role("dialog")).to_contain_text("the Upgrade header")
        await newcomer.close()

        proxy.rewrite = without_port
        player = await arrive(server)
        page = await open_page(f"{proxy.url}/r/{await player.create_room()}", player=player)
        await see(page, "a proxy changes its address or port (the Host header)")
        await check_screen(page)
        proxy.rewrite = None
        await come_back(page, proxy)
        await see(page, "Room code")
        await is_gone(page, "cannot connect")
    log = server.log.read_text()
    assert (log.count("dropped its Upgrade"), log.count("changed the port")) == (1, 1)


async def test_playing_on_outlives_a_reload(practising):
    page, _, _ = await practising(["d"])
    hands = Hands(page)
    await give_up(page)
    await button(page, "Play on").click()
    await hands.wait_for_deal()
    await hands.play_line(OPEN_LINE[:2], by=hands.type)
    await page.reload()
    await hands.wait_for_deal()
    await hands.type(OPEN_LINE[2])
    position = as_drawn(Game(OPEN_DECK, ["d", *OPEN_LINE[:3]]))
    assert await hands.read() == position

    await button(page, "Results").click()
    await page.reload()
    await button(page, "Play on").click()
    await hands.wait_for_deal()
    assert await hands.read() == position
