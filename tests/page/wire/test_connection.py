"""A seat, its moves and its clock outlive whatever happens to the network or the device."""

import math

import pytest
import pytest_asyncio
from playwright.async_api import expect

from kabal_protocol import Game, deal
from tests.support.browser.table_hands import Hands, as_drawn
from tests.support.browser.visitors import button, check_screen, give_up, open_more, see
from tests.support.decks import OPEN_DECK, winning_line
from tests.support.servers import eventually

SEED = "sofa 9"

# While a phone sleeps its stopwatch stands still, and so falls behind the server's clock.
STOPWATCH = """window.slept = 0;
    const now = performance.now.bind(performance);
    performance.now = () => now() - slept;"""


@pytest_asyncio.fixture(loop_scope="session")
async def guest(server, arrive):
    return await arrive(server)


@pytest.fixture
def racing(server, arrive, open_page, guest):
    """The guest's page in seat 1 of a running race, and the program that hosts it."""

    async def racing(url, prepare=None, head_start=0):
        host = await arrive(server)
        code = await host.create_room(seed=SEED)
        await host.give_help(host.id, head_start=head_start)
        page = await open_page(f"{url}/icon.svg", player=guest)
        if prepare:
            await prepare(page)
        await page.goto(f"{url}/r/{code}")
        await host.wait_until(lambda: len(host.room.members) == 2)
        await host.start()
        return page, host

    return racing


async def stored(host, count):
    await host.wait_until(lambda: 1 in host.standings and host.standings[1].moves == count)


async def shows_the_servers_time(page, host):
    async def is_in_step():
        minutes, seconds = (await page.get_by_role("timer").text_content()).split(":")
        elapsed = (host.now() - host.room.race.starts_at) // 1000
        return int(minutes) * 60 + int(seconds) == elapsed > 0

    await eventually(is_in_step, "the clock")


async def test_through_delay_and_cuts_the_record_is_what_was_played(server, proxy, racing):
    line = winning_line(SEED)[:12]
    page, host = await racing(proxy.url)
    hands = Hands(page)
    await hands.wait_for_deal()
    proxy.delay = 0.15  # Each way.

    await hands.play_line(line[:6], by=hands.type)
    proxy.cut()  # With the last move or its acknowledgement on the way.
    await hands.play_line(line[6:], by=hands.type)
    await hands.wait_for_faces()

    proxy.cut(stay_down=True)
    for key in ("Space", "Space", "z", "Space"):
        await page.keyboard.press(key)
    await see(page, "Reconnecting")
    await give_up(page)
    proxy.mend()

    await see(page, "You gave up")
    await expect(page.get_by_text("Reconnecting")).to_be_hidden()
    await host.give_up()
    await host.wait_for_results()
    results = server.json(f"/api/races/{host.room.race.id}")["results"]
    assert {r["seat"]: r["record"] for r in results}[1] == [*line, "d", "d", "u", "d"]


async def test_a_reload_keeps_position_clock_and_seat_with_the_moves_never_sent(proxy, racing):
    line = winning_line(SEED)[:5]
    page, host = await racing(proxy.url)
    hands = Hands(page)
    await hands.wait_for_deal()
    await hands.play_line(line, by=hands.type)
    await stored(host, 5)

    proxy.cut(stay_down=True)
    await page.keyboard.press("Space")
    await hands.wait_for_moves(6)
    await page.goto("about:blank")
    proxy.mend()
    await page.go_back()

    await stored(host, 6)
    await hands.wait_for_deal()
    assert await hands.read() == as_drawn(Game(deal(SEED), [*line, "d"]))
    assert len(host.room.race.seats) == 2
    await shows_the_servers_time(page, host)


async def test_a_phone_locked_for_two_minutes_wakes_to_the_same_game_and_clock(proxy, racing):
    page, host = await racing(proxy.url, lambda page: page.add_init_script(STOPWATCH))
    hands = Hands(page)
    await hands.wait_for_deal()
    await hands.type("d")
    await stored(host, 1)

    proxy.cut(stay_down=True)
    await host.wait_until(lambda: host.room.members[1].away)
    await page.evaluate("slept = 120_000")
    proxy.mend()
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    await host.wait_until(lambda: not host.room.members[1].away)
    await shows_the_servers_time(page, host)
    await hands.type("d")
    await stored(host, 2)
    assert await hands.read() == as_drawn(Game(deal(SEED), ["d", "d"]))


async def test_a_socket_that_falls_silent_is_replaced(proxy, racing):
    page, host = await racing(proxy.url, lambda page: page.clock.install())
    await Hands(page).wait_for_deal()
    proxy.stall()
    await page.keyboard.press("Space")
    async with page.expect_websocket():
        await page.clock.run_for(16_000)
    await see(page, "Reconnecting")
    proxy.mend()
    await stored(host, 1)


async def test_a_device_five_minutes_off_has_the_right_countdown_timer_and_result(
    server, racing, guest
):
    five_minutes_fast = "const date = Date.now; Date.now = () => date() + 300_000"
    page, host = await racing(
        server.url, lambda page: page.add_init_script(five_minutes_fast), head_start=90
    )

    async def counts_down_in_step():
        shown = await page.locator(".countdown b").text_content()
        return shown == str(math.ceil((host.room.race.seats[1].opens_at - host.now()) / 1000))

    await eventually(counts_down_in_step, "the countdown")
    await shows_the_servers_time(page, host)

    await guest.practise(deck=OPEN_DECK)
    await page.goto(guest.link)
    await Hands(page).wait_for_deal()
    await Hands(page).type("AC>F")
    await give_up(page)
    await see(page, "1 card up")
    ms = server.json(f"/api/races/{guest.race_id}")["results"][0]["time_ms"]
    await open_more(page)
    await see(page, f"{ms // 60_000}:{ms // 1000 % 60:02}.{ms // 10 % 100:02}")


async def test_a_second_tab_keeps_the_seat_until_the_first_asks_for_it(
    proxy, racing, open_page, guest
):
    first, host = await racing(proxy.url)
    await Hands(first).wait_for_deal()
    proxy.cut(stay_down=True)
    second = await open_page(host.link, player=guest)
    await Hands(second).wait_for_deal()
    proxy.mend()
    await first.evaluate("dispatchEvent(new Event('online'))")
    await see(first, "You are playing in another tab")
    await check_screen(first)
    await Hands(second).type("d")
    await stored(host, 1)

    await button(first, "Play here").click()
    await see(second, "You are playing in another tab")
    await Hands(first).wait_for_deal()
    assert await Hands(first).read() == as_drawn(Game(deal(SEED), ["d"]))
