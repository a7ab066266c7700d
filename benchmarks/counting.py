"""What counting a race costs when many wait, and rebuilding one, against release 1.0.0.

Run: python -m benchmarks.counting [--turns 5]

The two releases take turns, each in a new process with a new embedded store. So all that `measure`
imports must be in both.
"""

import argparse
import asyncio
import gc
import json
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from pydantic import TypeAdapter

from kabal_protocol.cards import CARDS
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.players.players import Players
from kabal_server.results.ledger import Ledger
from kabal_server.settings import Settings
from kabal_server.store.opening import open_store
from kabal_server.store.store import Store

PLAYERS, RACES = 1000, 1000
_RACE = TypeAdapter(ArchivedRace)


def id_of(number: int) -> str:
    return f"{number:016x}"


def race_of(number: int, players: list[int], rng: Random, ended_at: int) -> ArchivedRace:
    """A ranked race that the first of the players wins."""
    seats = [
        {"bot_name": None, "kind": "person", "late": False, "opens_ms": 0, "run": {}}
        | {"player": id_of(player), "place": place, "finish": "won" if place == 1 else "gave_up"}
        | {"cards": 53 - place, "time_ms": rng.randint(60_000, 300_000)}
        for place, player in enumerate(players, start=1)
    ]
    return _RACE.validate_python(
        dict.fromkeys(("group", "day", "unranked"))
        | {"id": id_of(number), "kind": "race", "rules": {}, "seats": seats}
        | {"deal": {"seed": None, "line": " ".join(CARDS)}}
        | {"started_at": ended_at - 300_000, "duration_ms": 300_000}
    )


async def cpu_seconds(store: Store) -> float:
    """This process's and the store's."""
    used = await store.client.info("cpu")
    return time.process_time() + used["used_cpu_user"] + used["used_cpu_sys"]


def collect_as_a_node() -> None:
    """The garbage collector's settings in a node of either release."""
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)


async def measure(folder: Path) -> dict[str, float]:
    settings, rng = Settings(data_dir=folder, redis_url=None), Random(3)
    async with open_store(settings) as store:
        await store.call("CONFIG", "SET", "appendonly", "no")
        ledger = Ledger(store, settings, Players(store, settings))
        races = [race_of(n, rng.sample(range(PLAYERS), 4), rng, store.now()) for n in range(RACES)]
        start = await cpu_seconds(store)
        await asyncio.gather(*map(ledger.count, races))
        counted = await cpu_seconds(store)
        assert await ledger.rebuild() == RACES
        rebuilt = await cpu_seconds(store)
    return {"Counting": (counted - start) / RACES, "Rebuilding": (rebuilt - counted) / RACES}


def compare(turns: int, folder: Path) -> None:
    from tests.released.from_git import unpack

    pythons = unpack("1.0.0", folder), (sys.executable, "-P")
    pairs = [
        [json.loads(subprocess.check_output([*python, __file__, "--one"])) for python in pythons]
        for _ in range(turns)
    ]
    print(f"Median CPU time for a race of four in 1.0.0 and now, and the ratios of {turns} turns")
    for work in pairs[0][0]:
        old, new = (1000 * median(pair[side][work] for pair in pairs) for side in (0, 1))
        ratios = " ".join(f"{now[work] / then[work]:.2f}" for then, now in pairs)
        print(f"{work:10} {old:5.2f} ms {new:5.2f} ms {new / old:5.2f}   {ratios}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=5, choices=range(1, 21), metavar="1-20")
    parser.add_argument("--one", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        if arguments.one:
            collect_as_a_node()
            print(json.dumps(asyncio.run(measure(Path(scratch)))))
        else:
            compare(arguments.turns, Path(scratch))
