"""The page says whose end the trouble is at, and shows no cards while no time counts."""

import asyncio
import re

from playwright.async_api import expect

from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import SMALL_PHONE, button, check_screen, see
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.proxy import Proxy

HOUR = 3_600_000
AWAY = "The server is away"


async def see_the_game_go_on(page, moves):
    await Hands(page).wait_for_deal()
    await Hands(page).wait_for_moves(moves)
    # Less than a heartbeat, which would set any clock right.
    await expect(page.get_by_role("timer")).to_have_text(re.compile(r"^[01]:\d\d$"), timeout=3000)


async def test_cards_are_hidden_while_the_server_is_away_and_the_clock_is_right_afterwards(
    clock, start_redis, start_server, start_race, arrive, open_page, console, exits
):
    console.allow_outage()
    to_store = exits.enter_context(Proxy(start_redis().port))
    server = start_server(redis_url=f"redis://127.0.0.1:{to_store.port}")
    ada, bo = await start_race(server, 2, deck=OPEN_DECK)
    page = await open_page(ada.link, player=ada, **SMALL_PHONE)
    cy = await arrive(server)
    await cy.practise(deck=OPEN_DECK)
    practice = await open_page(f"{server.url}/r/{cy.room.code}", player=cy)
    for each in (page, practice):
        await Hands(each).wait_for_deal()

    to_store.cut(stay_down=True)
    await Hands(page).type(OPEN_LINE[0])
    await see(page, f"{AWAY}. Waiting for it… Your last moves are not saved yet.")
    await expect(page.locator("[data-card]")).to_have_count(0)
    await check_screen(page)
    clock.set(clock.now() + 3 * HOUR)
    to_store.mend()
    await see_the_game_go_on(page, 1)
    await bo.wait_until(lambda: 0 in bo.standings and bo.standings[0].moves == 1)
    await button(practice, "Play on").tap()
    await see_the_game_go_on(practice, 0)

    await asyncio.to_thread(server.stop)
    await see(page, AWAY)
    await expect(page.locator("[data-card]")).to_have_count(0)
    await page.context.set_offline(True)
    await see(page, "You have no network")
    await page.context.set_offline(False)
    await asyncio.to_thread(server.start)
    await expect(page.locator(".notices .trouble")).to_have_count(0)

    for ms in (24 * HOUR, -24 * HOUR):
        began = bo.room.race.starts_at
        clock.set(clock.now() + ms)
        await bo.wait_until(lambda was=began: abs(bo.room.race.starts_at - was) > HOUR)
        await see_the_game_go_on(page, 1)


async def test_a_proxy_with_no_server_behind_it_is_not_taken_for_a_lost_connection(
    start_server, nginx, arrive, open_page, console
):
    console.allow_outage()
    server = start_server()
    front = nginx().before(server)
    ada = await arrive(front)
    await ada.practise(deck=OPEN_DECK)
    page = await open_page(f"{front.url}/r/{ada.room.code}", player=ada)
    await Hands(page).wait_for_deal()
    server.kill()
    await see(page, AWAY)
    await expect(page.locator("[data-card]")).to_have_count(0)
    assert ada.is_server_away
