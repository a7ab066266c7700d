"""What eight clients that hammer one route do to other players' moves, for every route.

Run: python -m benchmarks.hammering [--addresses 8] [--limits off] [PART OF A ROUTE]...

A throwaway node on loopback has a group of 100 with 300 races, and 40 players racing. The eight
ask from a process of their own, as the group's owner and the operator. Each route's median move is
divided by the mean of the quiet medians just before and after it.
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
SECONDS, QUIET_SECONDS = 1, 0.4
RACERS = Load(players=40, room_size=4, rate=5, seconds=0)


def hammer(url: str, requests: list[dict], addresses: int, seconds: float) -> Counter[int]:
    """Says how often each status came."""
    statuses, coming = Counter[int](), cycle(requests)

    async def client(number: int, until: float) -> None:
        headers = {"X-Forwarded-For": f"192.0.2.{number % addresses}"}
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
    loop, ratios = asyncio.get_running_loop(), {}

    async def median_move(during: asyncio.Future) -> float:
        tally.waits = []
        await during
        return 1000 * median(tally.waits)

    def hammering(route: tuple[str, str], seconds: float) -> asyncio.Future:
        requests = [history.request_to(*route) for _ in range(500)]
        return loop.run_in_executor(pool, hammer, server.url, requests, addresses, seconds)

    async with (
        kabal_server(rate_limits=limits, trusted_proxies="127.0.0.1") as server,
        connect(server.url, name="Owner") as owner,
    ):
        await stock_pool(server)
        history = await History.made(
            Floors(server.store, Settings()), owner, members=100, races=300
        )
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            await hammering(routes[0], 0.1)
            async with crowd_on(server, RACERS) as tally:
                before = await median_move(asyncio.sleep(SECONDS))
                for route in routes:
                    hammered = await median_move(statuses := hammering(route, SECONDS))
                    after = await median_move(asyncio.sleep(QUIET_SECONDS))
                    quiet, before, name = (before + after) / 2, after, " ".join(route)
                    ratios[name] = hammered / quiet
                    answers = dict(statuses.result())
                    print(f"{ratios[name]:5.2f} x {quiet:.1f} ms  {name}  {answers}", flush=True)
    print(f"Of {len(ratios)} routes, the median is {median(ratios.values()):.2f}. The worst:")
    for name, ratio in Counter(ratios).most_common(5):
        print(f"{ratio:5.2f}  {name}{'  MISSES the target' if ratio > TARGET else ''}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("routes", nargs="*")
    parser.add_argument("--addresses", type=int, choices=range(1, CLIENTS + 1), default=1)
    parser.add_argument("--limits", choices=("on", "off"), default="on")
    given = parser.parse_args()
    uvloop.run(main(given.routes, given.addresses, given.limits))
