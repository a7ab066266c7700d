"""What eight clients that hammer one route do to other players' moves, for every route.

Run: python -m benchmarks.hammering [--addresses 8] [--limits off] [PART OF A ROUTE]...

A throwaway node on loopback has a group of 100 with 300 races, and 40 players racing. The eight
ask from a process of their own, as the group's owner and the operator. The median move is taken
at the onset, while an address may still have its allowance, and from then on. Both are divided by
the median of the four nearest quiet spells.
"""

import argparse
import asyncio
import multiprocessing
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from statistics import median

import aiohttp
import uvloop

from kabal_client import connect
from kabal_server.cli.bench.measuring import Load, crowd_on, stock_pool
from kabal_server.cli.bench.servers import kabal_server
from kabal_server.settings import Settings
from kabal_server.web.floors import Floors
from tests.support.history import History, every_route

CLIENTS, TARGET = 8, 3
ONSET_SECONDS, SECONDS, QUIET_SECONDS = 0.7, 0.7, 0.4
RACERS = Load(players=40, room_size=4, rate=5, seconds=0)
# Or a route would soon do nothing but refuse.
NO_COUNTS = dict.fromkeys(
    ("guesses_per_address", "downloads_per_address", "players_per_address", "renames_per_player"),
    1_000_000,
)


def hammer(url: str, requests: list[dict], addresses: int, seconds: float) -> Counter[int]:
    """Says how often each status came."""
    statuses, coming = Counter[int](), cycle(requests)

    async def client(number: int, until: float) -> None:
        headers = {"X-Forwarded-For": f"192.0.2.{number % addresses}"} if addresses > 1 else {}
        jar = aiohttp.DummyCookieJar()
        async with aiohttp.ClientSession(url, headers=headers, cookie_jar=jar) as http:
            while time.monotonic() < until:
                async with http.request(**next(coming)) as reply:
                    await reply.read()
                    statuses[reply.status] += 1

    async def all_clients() -> None:
        until = time.monotonic() + seconds
        clients = [asyncio.create_task(client(number, until)) for number in range(CLIENTS)]
        for done in (await asyncio.wait(clients, timeout=seconds))[0]:
            done.result()

    uvloop.run(all_clients())
    return statuses


async def main(wanted: list[str], addresses: int, limits: str) -> None:
    routes = [it for it in every_route() if any(part in " ".join(it) for part in wanted or [""])]
    loop = asyncio.get_running_loop()

    async def median_move(seconds: float) -> float:
        tally.waits = []
        await asyncio.sleep(seconds)
        return 1000 * median(tally.waits or [seconds])

    def hammering(route: tuple[str, str], seconds: float) -> asyncio.Future:
        requests = [history.request_to(*route) for _ in range(500)]
        return loop.run_in_executor(pool, hammer, server.url, requests, addresses, seconds)

    async with (
        kabal_server(rate_limits=limits, trusted_proxies="127.0.0.1", **NO_COUNTS) as server,
        connect(server.url, name="Owner") as owner,
    ):
        await stock_pool(server)
        history = await History.made(
            Floors(server.store, Settings()), owner, members=100, races=300
        )
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            await hammering(routes[0], 0.1)
            async with crowd_on(server, RACERS) as tally:
                quiet, hammered = [await median_move(QUIET_SECONDS) for _ in range(2)], {}
                for route in routes:
                    statuses = hammering(route, ONSET_SECONDS + SECONDS)
                    moves = await median_move(ONSET_SECONDS), await median_move(SECONDS)
                    hammered[" ".join(route)] = *moves, dict(await statuses)
                    quiet.append(await median_move(QUIET_SECONDS))
    report(quiet, hammered)


def report(quiet: list[float], hammered: dict[str, tuple[float, float, dict[int, int]]]) -> None:
    rows = []
    for number, (route, (onset, later, statuses)) in enumerate(hammered.items()):
        usual = median(quiet[number : number + 4])
        rows.append((later / usual, onset / usual, usual, route, statuses))
    print("Ratio  At the onset  Quiet ms")
    for row in sorted(rows):
        print("{:5.2f}  {:12.2f}  {:8.1f}  {}  {}".format(*row))
    ratios = [ratio for ratio, *_ in rows]
    missing = sum(ratio > TARGET for ratio in ratios)
    print(
        f"The median of {len(ratios)} routes is {median(ratios):.2f}, and {missing} miss the target"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("routes", nargs="*")
    parser.add_argument("--addresses", type=int, choices=range(1, CLIENTS + 1), default=1)
    parser.add_argument("--limits", choices=("on", "off"), default="on")
    given = parser.parse_args()
    uvloop.run(main(given.routes, given.addresses, given.limits))
