"""Putting a crowd on a server, and reading what it costs."""

import asyncio
import gc
import itertools
import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import aiohttp

from kabal_server.cli.bench.crowd import Racer, SharedRoom, Tally, known_deals
from kabal_server.cli.bench.servers import Server, echo_server, kabal_server
from kabal_server.play import keys as play_keys
from kabal_server.runtime.open_files import raise_open_files_limit

_SETTLING_SECONDS = 2
_ROOMS_OPENING_AT_ONCE = 100
_DEALS_STOCKED = 40_000


@dataclass(frozen=True, slots=True)
class Load:
    players: int
    room_size: int
    rate: float
    """Moves a second for each player, or 0 for each move as soon as the last is acknowledged."""
    seconds: float


@dataclass(frozen=True, slots=True)
class Figures:
    moves_a_second: float
    races: int
    cpu_us_a_move: float
    redis_cpu_us_a_move: float
    p50_ms: float
    p99_ms: float
    kb_a_connection: float


async def measure_echo(load: Load) -> Figures:
    async with echo_server() as server:
        return await _measure(server, load)


async def measure_kabal(load: Load) -> Figures:
    async with kabal_server() as server:
        await stock_pool(server)
        return await _measure(server, load)


async def stock_pool(server: Server) -> None:
    """The crowd can win only deals that it knows, and only deals from the pool are ranked."""
    assert server.store
    seeds = itertools.cycle(seed for seed, _ in known_deals().values())
    await server.store.call(
        "LPUSH", play_keys.pool("easy"), *itertools.islice(seeds, _DEALS_STOCKED)
    )


async def _measure(server: Server, load: Load) -> Figures:
    # What the first race loads and fills belongs to no connection.
    async with crowd_on(server, Load(4, 4, 0, 0)):
        await asyncio.sleep(1)
    memory_before = server.memory_bytes()
    async with crowd_on(server, load) as tally:
        await asyncio.sleep(_SETTLING_SECONDS)
        return await watch(server, load, tally, memory_before)


async def watch(server: Server, load: Load, tally: Tally, memory_before: int = 0) -> Figures:
    store_cpu = await server.store_cpu_seconds()
    tally.waits, tally.races = [], 0
    cpu, started = server.cpu_seconds(), time.monotonic()
    # A collection in this process would be counted as the server's delay.
    gc.disable()
    try:
        await asyncio.sleep(load.seconds)
    finally:
        gc.enable()
    cpu, took = server.cpu_seconds() - cpu, time.monotonic() - started
    waits = sorted(tally.waits)
    if not waits:
        raise ConnectionError("no move was acknowledged; measure for longer")
    return Figures(
        moves_a_second=len(waits) / took,
        races=tally.races,
        cpu_us_a_move=1e6 * cpu / len(waits),
        redis_cpu_us_a_move=1e6 * (await server.store_cpu_seconds() - store_cpu) / len(waits),
        p50_ms=1000 * waits[len(waits) // 2],
        p99_ms=1000 * waits[int(len(waits) * 0.99)],
        kb_a_connection=(server.memory_bytes() - memory_before) / 1024 / load.players,
    )


@asynccontextmanager
async def crowd_on(server: Server, load: Load) -> AsyncIterator[Tally]:
    raise_open_files_limit()
    tally, rng = Tally(), random.Random(1)
    turns = asyncio.Semaphore(_ROOMS_OPENING_AT_ONCE)
    running: list[asyncio.Task[None]] = []

    async def open_room(size: int) -> None:
        room, code, racers = SharedRoom(head_start=rng.random()), None, []
        async with turns:
            for _ in range(size):
                racer = Racer(await http.ws_connect(f"{server.url}/ws"), load.rate, tally, room)
                racers.append(racer)
                running.append(tasks.create_task(racer.read()))
                code = await racer.enter(code) if server.store else None
            for racer in racers:
                playing = racer.race_for_ever() if server.store else racer.echo_for_ever()
                running.append(tasks.create_task(playing))
            for racer in racers:
                await racer.is_under_way.wait()

    starts = range(0, load.players, load.room_size)
    async with (
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http,
        asyncio.TaskGroup() as tasks,
    ):
        await asyncio.gather(*(open_room(min(load.room_size, load.players - n)) for n in starts))
        tally.all_seated.set()
        yield tally
        for task in running:
            task.cancel()
