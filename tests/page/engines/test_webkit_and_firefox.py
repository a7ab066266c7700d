import asyncio

import pytest

from tests.support.browser.racer import Racer
from tests.support.browser.visitors import LAN_HOST
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all
from tests.support.servers import wait_for

pytestmark = [
    # On a new machine the first test may wait for both browsers to be installed.
    pytest.mark.timeout(900),
    # Selenium's own WebKit driver calls what Selenium has deprecated.
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),
]

RISING = [move[:2] for move in OPEN_LINE[:28]]


def together(step, *racers):
    return asyncio.gather(*(asyncio.to_thread(step, racer) for racer in racers))


def play_to_a_win(racer):
    for card in RISING[:4]:
        racer.tap(card)
    racer.drag("3H", onto="4S")
    racer.drag("2C", onto="AC")
    racer.draw()
    racer.press(" ")
    racer.press("z")
    racer.press("z")
    racer.tap("2D")
    moves, piles = racer.table()
    assert (moves, piles["3H"], piles["2C"]) == (11, "column-6", piles["AC"])

    racer.reload()
    wait_for(lambda: racer.table() == [moves, piles], f"{racer.name}'s table as it was")

    # With the stock seen and no card hidden, the game finishes by itself.
    for _ in range(8):
        racer.draw()
    for card in RISING[6:27]:
        racer.tap(card)
    wait_for(lambda: not racer.is_playing(), f"{racer.name}'s win")


async def test_webkit_and_firefox_race_each_other_to_a_win_with_a_reload_on_the_way(
    server, arrive, webkit, firefox
):
    host = await arrive(server, "Cyril")
    code = await host.create_room(deck=OPEN_DECK)
    racers = desk, phone = Racer(webkit, "Wenche", "mouse"), Racer(firefox, "Finn", "touch")
    webkit.set_window_size(900, 700)
    firefox.set_window_size(500, 900)
    await asyncio.to_thread(desk.open, f"{server.url}/r/{code}")
    await asyncio.to_thread(phone.open, f"http://{LAN_HOST}:{server.port}/r/{code}")
    assert not firefox.execute_script("return isSecureContext")
    await together(Racer.give_name, *racers)
    await host.wait_until(lambda: len(host.room.members) == 3)
    await host.start()
    await host.wait_for_deal()
    await host.give_up()

    await together(play_to_a_win, *racers)

    results = await host.wait_for_results()
    assert {result.name for result in results if result.won} == {"Wenche", "Finn"}
    order = [result.name for result in results]
    for racer in racers:
        wait_for(lambda racer=racer: racer.listed(order) == order, f"{racer.name}'s results")
        assert racer.faults() == []


async def test_a_replays_names_and_slider_can_be_seen_on_the_felt(server, start_race, webkit):
    players = await start_race(server, 3, deck=OPEN_DECK)
    await play_all(players[0], OPEN_LINE)
    for player in players[1:]:
        await player.give_up()
    await players[0].wait_for_results()
    visitor = Racer(webkit, "Wenche", "mouse")
    visitor.open(f"{server.url}/races/{players[0].room.race.id}")

    ground, contrast = visitor.look_at("select")
    assert ground < 0.2 and contrast > 4.5
    # Only the track is left when the thumb's end is cut off.
    visitor.restyle("[type=range]", "clip-path", "inset(0 25%)")
    assert visitor.look_at("[type=range]")[1] > 3
