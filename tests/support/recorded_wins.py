"""Real wins of 100 seconds for a running server, which no test can wait to play."""

from kabal_server.play import keys as play_keys
from kabal_server.play.deals.deal import Deal
from kabal_server.play.races.archived import pack_race
from kabal_server.play.races.runs import Run
from kabal_server.store import keys
from kabal_server.store.shards import Shards
from tests.support.decks import winning_line
from tests.support.races import ended_race, seat
from tests.support.servers import eventually

SEEDS = [f"rival {number}" for number in (2, 7, 13, 20)]
"""The solver wins each in a few milliseconds."""


def stock(server, *seeds):
    """These are the next easy deals, so that no test waits for the solver."""
    with server.redis() as store:
        store.lpush(play_keys.pool("easy"), *reversed(seeds))


async def record_wins(server, player, seeds):
    """Ranked races of one, left in an outbox for the server to count."""
    races = [_win(player, seed) for seed in seeds]
    with server.redis() as store:
        shards = Shards(int(store.hget(keys.META, "shards")))
        for race in races:
            store.set(shards.race(race.id), pack_race(race))
            store.zadd(shards.outbox(shards.of_race(race.id)), {race.id: 0})
    path = f"/api/players/{player.id}/races"
    await eventually(lambda: server.json(path)["total"] >= len(seeds))
    return races


def _win(player, seed):
    line = winning_line(seed)
    run = Run(line, [100_000 * n // len(line) for n in range(1, len(line) + 1)])
    return ended_race(
        seat(player.id, 52, 100, run=run),
        deal=Deal.of_seed(seed, "easy"),
        started_at=1_700_000_000_000,
        duration_ms=100_000,
    )
