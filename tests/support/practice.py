"""Practice with no room, as a client that holds the cards plays it."""

from kabal_server.play import keys
from tests.support.decks import OPEN_DECK


def shelve(server, count=10, deck=OPEN_DECK):
    """Fills every shelf, so that no deal has to be found and each has a known line."""
    with server.redis() as store:
        for grade in "easy", "medium", "hard":
            for draw in 1, 3:
                for _ in range(count):
                    store.xadd(keys.practice_shelf(grade, draw), {"deck": " ".join(deck)})


def record(deal, moves, played_ms=1000, **fields):
    times = [played_ms] * len(moves)
    own = {"ticket": deal["ticket"], "moves": moves, "times_ms": times, "played_ms": played_ms}
    return own | fields
