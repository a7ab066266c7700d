"""Measure a node: python benchmarks/node.py [costs|neighbours|soak|size|idle]...

Every server is a throwaway process on loopback. Run it on a machine that is otherwise idle.
"""

import asyncio
import random
import statistics
import sys
from contextlib import asynccontextmanager, suppress

import aiohttp
import msgpack
import uvloop

from kabal_client import connect, open_api
from kabal_server.cli.bench.crowd import known_deals
from kabal_server.cli.bench.measuring import (
    Load,
    crowd_on,
    measure_echo,
    measure_kabal,
    stock_pool,
    watch,
)
from kabal_server.cli.bench.servers import kabal_server
from kabal_server.play import keys as play_keys
from kabal_server.results import keys as results_keys
from kabal_server.runtime.tasks import cancel_all
from kabal_server.settings import Settings


async def costs():
    """What a move costs, beside an echo."""
    print("| Load | Moves/s | CPU µs, echo | CPU µs | Ratio | Redis µs | p99 ms, echo | p99 ms |")
    for load in (
        Load(400, 4, 0, 15),
        Load(2000, 4, 2, 20),
        Load(200, 4, 2, 40),
        Load(2000, 100, 2, 40),
    ):
        echo = await measure_echo(Load(load.players, load.room_size, load.rate, 10))
        node = await measure_kabal(load)
        print(
            f"| {load} | {node.moves_a_second:.0f} | {echo.cpu_us_a_move:.0f}"
            f" | {node.cpu_us_a_move:.0f} | {node.cpu_us_a_move / echo.cpu_us_a_move:.2f}"
            f" | {node.redis_cpu_us_a_move:.0f} | {echo.p99_ms:.1f} | {node.p99_ms:.1f} |"
            f" {node.races} races; KB a connection {node.kb_a_connection:.1f},"
            f" echo {echo.kb_a_connection:.1f}",
            flush=True,
        )


async def neighbours():
    """What the pool, reviews and a flooding client do to other players' acknowledgements."""
    load = Load(200, 4, 2, 8)
    async with kabal_server(rate_limits="on", pool_size=1, reviews_per_player=10_000) as server:
        await stock_pool(server)
        async with crowd_on(server, load) as tally:
            p99 = {disturbance: [] for disturbance in (quiet, refill_and_reviews, flood)}
            for _ in range(3):
                for disturbance, figures in p99.items():
                    async with disturbance(server):
                        figures.append((await watch(server, load, tally)).p99_ms)
    for disturbance, figures in p99.items():
        ratio = statistics.median(figures) / statistics.median(p99[quiet])
        each = ", ".join(f"{figure:.1f}" for figure in figures)
        print(f"{disturbance.__name__}: p99 {each} ms; median {ratio:.2f} of quiet")


@asynccontextmanager
async def quiet(server):
    await asyncio.sleep(2)
    yield


@asynccontextmanager
async def refill_and_reviews(server):
    async def drain_pool():
        while True:
            await server.store.call("DEL", play_keys.pool("medium"), play_keys.pool("hard"))
            await asyncio.sleep(0.02)

    async def lose_a_game(seed):
        async with connect(server.url, name="Reviewed") as player:
            await player.practise(seed=str(seed))
            choose = random.Random(seed).choice
            for _ in range(60):
                await player.play(choose(player.legal_moves()))
            await player.give_up()
            return player.race_id

    async def review_for_ever(race):
        async with open_api(server.url) as api:
            while True:
                await api.review(race, 0)
                await server.store.call("DEL", results_keys.review(race, 0))

    races = await asyncio.gather(*map(lose_a_game, range(10)))
    async with meanwhile(drain_pool(), *map(review_for_ever, races)):
        yield
    # Reviews that are under way go on, and must not count against what is measured next.
    async with open_api(server.url) as api:
        await asyncio.gather(*(api.review(race, 0) for race in races))


@asynccontextmanager
async def flood(server):
    async def flood_for_ever():
        async with aiohttp.ClientSession() as http, http.ws_connect(f"{server.url}/ws") as socket:
            hello = {"type": "hello", "version": 1, "tab": "flood", "name": "Flood"}
            await socket.send_bytes(msgpack.packb(hello))
            while True:  # It never reads, so it is a stalled client too.
                for _ in range(20):
                    await socket.send_bytes(msgpack.packb({"type": "ping"}))
                await asyncio.sleep(0.002)

    async with meanwhile(flood_for_ever()):
        yield


@asynccontextmanager
async def meanwhile(*works):
    tasks = [asyncio.create_task(work) for work in works]
    yield
    await cancel_all(tasks)
    for task in tasks:
        with suppress(asyncio.CancelledError):
            task.result()


async def soak(races=10_000, at_once=20):
    """Short ranked races of two, each on new sockets in a new room, which is then left."""

    async def race(tokens):
        async with (
            connect(server.url, name="Host", token=tokens[0]) as host,
            connect(server.url, name="Guest", token=tokens[1]) as guest,
        ):
            tokens[:] = host.token, guest.token
            await guest.join(await host.create_room())
            await host.start()
            _, line = known_deals()[host.room.race.commitment]
            await asyncio.gather(*map(host.queue, line[:20]))
            await guest.leave()
            await host.leave()

    async def race_often():
        tokens = [None, None]
        for _ in range(races // 5 // at_once):
            await race(tokens)

    async with kabal_server() as server:
        await stock_pool(server)
        for step in range(1, 6):
            await asyncio.gather(*(race_often() for _ in range(at_once)))
            print(f"{step * races // 5} races: {server.memory_bytes() / 2**20:.1f} MB", flush=True)
        async with asyncio.timeout(600):
            while await server.store.call("KEYS", "kabal:{s*}:outbox"):  # noqa: ASYNC110
                await asyncio.sleep(1)
        print("races counted:", await server.store.call("LLEN", results_keys.LEDGER_LOG))
        for kind in ("room:*", "record:*", "due", "outbox", "race:*"):
            print(f"{kind} keys:", len(await server.store.call("KEYS", f"kabal:{{s*}}:{kind}")))


async def size():
    """Redis's bytes for a ranked race of four who all win, with the boards' log."""
    async with kabal_server() as server:
        await stock_pool(server)

        async def used():
            lasting = [key for key in await server.store.call("KEYS", "*") if b":pool:" not in key]
            sizes = [("MEMORY USAGE", key, "SAMPLES", 0) for key in lasting]
            return sum(size or 0 for size in await server.store.call_each(sizes))

        async with crowd_on(server, Load(40, 4, 0, 0)) as tally:
            await asyncio.sleep(3)
            before, tally.races = await used(), 0
            await asyncio.sleep(15)
            print(f"{(await used() - before) / tally.races:.0f} bytes a race, over {tally.races}")


async def idle():
    """Every process of a family's server, from the start of a race with a bot until it rests."""
    async with kabal_server(pool_size=Settings().pool_size) as server:
        async with connect(server.url, name="Host") as host:
            await host.create_room()
            await host.add_bot("expert")
            await host.start()
        for waited in range(0, 721, 120):
            processes = [server.process, *server.process.children(recursive=True)]
            sizes = [process.memory_info().rss / 2**20 for process in processes]
            each = " + ".join(f"{size:.0f}" for size in sizes)
            print(f"After {waited} s: {each} = {sum(sizes):.0f} MB", flush=True)
            await asyncio.sleep(120)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (costs, neighbours, soak, size, idle)}
    for name in sys.argv[1:] or parts:
        uvloop.run(parts[name]())
