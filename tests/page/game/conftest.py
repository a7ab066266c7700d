import pytest

from tests.support.browser.seat import Seat


@pytest.fixture
def sit(server, start_race, open_page):
    """`await sit(deck, "d AS>F")`: a program plays the line, and a browser takes over its seat."""

    async def sit(deck, line="", *, through=None, **device):
        (player,) = await start_race(server, 1, deck=deck)
        for move in line.split():
            await player.play(move)
        url = (through or server).url
        # Not the room yet: the seat must be listening before the page opens its socket.
        page = await open_page(f"{url}/healthz", player=player, **device)
        seat = Seat(page, deck, line.split())
        await page.goto(f"{url}/r/{player.room.code}")
        await seat.wait_for_deal()
        return seat

    return sit
