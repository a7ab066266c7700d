"""What counting a race costs when many wait, and what rebuilding one costs.

Run: python -m benchmarks.counting [--turns 5]

Each turn has a new embedded store, with no append-only file.
"""

import argparse
import asyncio
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from kabal_server.play.races.archived import ArchivedRace
from kabal_server.play.races.runs import Run
from kabal_server.players.players import Players
from kabal_server.results.ledger import Ledger
from kabal_server.runtime.loop import collect_rarely
from kabal_server.settings import Settings
from kabal_server.store.opening import open_store
from kabal_server.store.store import Store
from tests.support.races import ended_race, seat

PLAYERS, RACES = 1000, 1000


def id_of(number: int) -> str:
    return f"{number:016x}"


def race_of(players: list[str], rng: Random, ended_at: int, run: Run | None = None) -> ArchivedRace:
    """A ranked race that the first of the players wins."""
    seats = (seat(id, 52 - n, rng.uniform(60, 300), run=run) for n, id in enumerate(players))
    return ended_race(*seats, started_at=ended_at - 300_000)


def four_of(players: int, rng: Random) -> list[str]:
    return [id_of(number) for number in rng.sample(range(players), 4)]


async def cpu_seconds(store: Store) -> float:
    """This process's and the store's."""
    used = await store.client.info("cpu")
    return time.process_time() + used["used_cpu_user"] + used["used_cpu_sys"]


async def measure(folder: Path) -> dict[str, float]:
    settings, rng = Settings(data_dir=folder, redis_url=None), Random(3)
    async with open_store(settings) as store:
        await store.call("CONFIG", "SET", "appendonly", "no")
        ledger = Ledger(store, settings, Players(store, settings))
        races = [race_of(four_of(PLAYERS, rng), rng, store.now()) for _ in range(RACES)]
        start = await cpu_seconds(store)
        await asyncio.gather(*map(ledger.count, races))
        counted = await cpu_seconds(store)
        assert await ledger.rebuild() == RACES
        rebuilt = await cpu_seconds(store)
    return {"Counting": (counted - start) / RACES, "Rebuilding": (rebuilt - counted) / RACES}


def main(turns: int) -> None:
    with TemporaryDirectory() as scratch:
        spent = [asyncio.run(measure(Path(scratch, str(turn)))) for turn in range(turns)]
    print(f"CPU time for a race of four: the median, and each of {turns} turns")
    for work in spent[0]:
        times = [1000 * turn[work] for turn in spent]
        print(f"{work:10} {median(times):5.2f} ms  ", *(f"{ms:.2f}" for ms in times))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=5, choices=range(1, 21), metavar="1-20")
    collect_rarely()
    main(parser.parse_args().turns)
