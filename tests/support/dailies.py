"""Daily deals with known lines."""

from tests.support.decks import secret_seed, winning_line
from tests.support.playing import play_all

WINNABLE = [
    f"rival {n}"
    for n in (1, 2, 7, 10, 12, 13, 17, 18, 20, 23, 25, 26, 30, 32, 35, 37, 41, 47, 49, 53)
]
"""The solver wins each in a few milliseconds."""


def stock_dailies(server):
    """Each day gets a deal of its own, and no test waits for the solver."""
    with server.redis() as store:
        for grade, seeds in (("easy", WINNABLE[::2]), ("medium", WINNABLE[1::2])):
            store.rpush(f"kabal:pool:{grade}", *seeds)


async def win(server, player):
    await play_all(player, winning_line(secret_seed(server, player.room.code)))
    await player.wait_for_results()
    await player.api.daily()  # Which counts it at once.
