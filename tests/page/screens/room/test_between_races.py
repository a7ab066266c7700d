"""From the results to the next race, and the ways back to a room."""

import time

from playwright.async_api import expect

from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import (
    DESKTOP,
    SMALL_PHONE,
    TV,
    button,
    check_counting,
    check_from_the_sofa,
    check_screen,
    give_up,
    see,
    tap_made_at,
)
from tests.support.decks import OPEN_DECK, OPEN_LINE, secret_seed, winning_line
from tests.support.playing import play_all

# The second click lands the moment that the button has been replaced, however slow the machine.
HAMMER = """() => ["1", "Enter", "Enter"].forEach(key =>
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true})))"""


def link(page, name):
    return page.get_by_role("link", name=name)


async def lost_race(server, start_race):
    host, guest = await start_race(server, deck=OPEN_DECK)
    await play_all(host, OPEN_LINE)
    await guest.give_up()
    await host.wait_for_results()
    return host, guest


async def test_whoever_looks_at_the_replay_stays_in_the_room_and_is_fetched_for_the_rematch(
    server, start_race, open_page
):
    host, guest = await lost_race(server, start_race)
    page = await open_page(host.link, player=guest, **SMALL_PHONE)
    await see(page, "You got no cards up")
    await link(page, "Leaderboards").click()
    await link(page, "Back to the room").click()
    await link(page, "Replay").click()
    await expect(button(page, "Play")).to_be_in_viewport(ratio=1)
    await host.rematch()
    await see(page, "1 of 2 ready")
    await check_screen(page)

    await host.start()
    await expect(page).to_have_url(host.link)
    await Hands(page).wait_for_deal()
    await give_up(page)
    await host.give_up()
    await link(page, "Leaderboards").click()
    await link(page, "Kabal").click()
    await host.wait_until(lambda: host.room.members[1].away)


async def test_only_a_press_that_is_meant_asks_for_a_rematch_or_starts_it(
    server, start_race, open_page
):
    host, guest = await lost_race(server, start_race)
    page = await open_page(host.link, player=host, **DESKTOP)
    listening = page.locator(".enter-key")
    await see(page, "Your first win!")
    await button(page, "Rematch").hover()
    box = await button(page, "Rematch").bounding_box()
    mouse = await page.context.new_cdp_session(page)
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    await tap_made_at(mouse, *spot, first := time.time(), touch=False)
    await expect(button(page, "Start without waiting")).to_be_enabled()
    await tap_made_at(mouse, *spot, first + 0.3, touch=False)
    assert guest.room.race.results
    await expect(listening).to_be_visible()
    await page.keyboard.press("Enter")
    await guest.wait_for_deal()

    await give_up(page)
    await see(page, "You gave up")
    await page.keyboard.down("Enter")
    await guest.give_up()
    await expect(listening).to_be_visible()
    await page.keyboard.down("Enter")  # Still held, and so a repeat.
    await page.keyboard.up("Enter")
    await page.evaluate(HAMMER)
    await expect(listening).to_be_visible()
    assert not guest.room.members[0].wants_rematch
    await page.keyboard.press("Enter")
    await guest.wait_until(lambda: guest.room.members[0].wants_rematch)


async def test_a_short_race_and_a_short_daily_say_why_they_do_not_count_and_home_keeps_the_room(
    start_server, start_race, open_page
):
    server = start_server(min_ranked_seconds=3600)
    host, guest = await start_race(server)
    for racer in (host, guest):
        await racer.give_up()
    assert [result.too_fast for result in await host.wait_for_results()] == [True, True]
    page = await open_page(host.link, player=guest)
    await check_counting(page, "Friendly", "too short for the leaderboards")
    await link(page, "Replay").click()
    await expect(button(page.get_by_role("region", name="Results"), "Friendly")).to_be_visible()

    await link(page, "Kabal").click()
    await link(page, "Daily deal").click()
    await page.get_by_role("button", name="Play today").click()
    hands = Hands(page)
    await hands.wait_for_deal()
    daily = page.url.rpartition("/")[2]
    await page.goto(server.url)
    await link(page, "Back to your game").click()
    await hands.wait_for_deal()
    line = winning_line(secret_seed(server, daily))
    one_up = line[: 1 + next(n for n, move in enumerate(line) if move.endswith(">F"))]
    await hands.play_line(one_up, by=hands.type)
    await give_up(page)
    await link(page, "See the leaderboard").click()
    await see(page, "Not on the leaderboard: the game was too short")
    await link(page, "Kabal").click()
    await expect(page.locator(".news a")).to_have_text([f"Back to room {host.room.code}"])


async def test_a_tv_fills_with_the_results_the_code_and_who_had_a_head_start(
    server, arrive, open_page
):
    host, child = await arrive(server, "Ada"), await arrive(server, "Bo")
    await child.join(await host.create_room(deck=OPEN_DECK))
    await host.give_help(child.id, head_start=1)
    tv = await open_page(f"{host.link}?watch", **TV)
    await see(tv, "Scan to join")
    await host.start()
    for racer in (child, host):
        await racer.wait_for_deal()
        await racer.give_up()

    await see(tv, "The next race is friendly: someone has help")
    results, standings = (tv.get_by_role("list", name=name) for name in ("Results", "Standings"))
    await expect(results.locator("li", has_text="Bo")).to_contain_text("1 s head start")
    await expect(standings.locator("bdi")).to_have_text(["Ada", "Bo"])
    await expect(tv.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    await check_from_the_sofa(tv, 4)
