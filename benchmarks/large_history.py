"""What a ban, a strike and a download of one's data cost on a server with a long history.

Run: python -m benchmarks.large_history [--races 100000]

One player is in a tenth of the races, which are of four among 10,000 players. They are really
counted, which takes about half a minute, and so does each of three rebuilds. Memory is read from
/proc, so this needs Linux.
"""

import argparse
import asyncio
import json
import re
import sys
import time
from collections.abc import Awaitable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from aiohttp.test_utils import TestServer

from benchmarks.counting import cpu_seconds, four_of, id_of, race_of
from kabal_client import Api, open_api
from kabal_server.hosting.node import Node
from kabal_server.play.races.archived import pack_race
from kabal_server.play.races.runs import Run
from kabal_server.players import keys
from kabal_server.runtime.loop import collect_rarely
from kabal_server.settings import Settings
from kabal_server.store.opening import open_store
from kabal_server.web.app import app_for

PLAYERS, MOST, AT_A_TIME = 10_000, 200_000, 250
RUN = Run(["d"] * 165, list(range(1000, 166_000, 1000)))
# The reader is a process of its own, so that its copy is not taken for the node's.
DOWNLOAD = """
import json, sys, urllib.request as web
asked = web.Request(sys.argv[1], headers={"Kabal-Token": sys.stdin.read()})
body = web.build_opener(web.ProxyHandler({})).open(asked).read()
print([len(body), len(json.loads(body)["races"])])
"""


async def fill(node: Node, busy: str, races: int) -> tuple[str, str]:
    """Returns the player's fastest win, and another player."""
    rng, store, wins = Random(3), node.store, []
    await store.call_each(
        [
            ("HSET", keys.player(id_of(n)), "name", f"Player {n}", "created", 1)
            for n in range(PLAYERS)
        ]
    )
    for start in range(0, races, AT_A_TIME):
        ended, kept = [], []
        for number in range(start, min(start + AT_A_TIME, races)):
            ended_at = store.now() - (races - number) * 300_000
            players = four_of(PLAYERS, rng)
            if number % 10 == 0:
                players[rng.randrange(4)] = busy
            race = race_of(players, rng, ended_at, RUN)
            if busy in players:
                kept.append(("SET", store.shards.race(race.id), pack_race(race)))
            if busy == players[0]:
                wins.append((race.racers[0].time_ms, race.id))
            ended.append(race)
        await store.call_each(kept)
        await asyncio.gather(*map(node.results.ledger.count, ended))
    return min(wins)[1], players[1]


def fill_store(folder: Path, busy: str, races: int) -> tuple[str, str]:
    async def work() -> tuple[str, str]:
        settings = Settings(data_dir=folder, redis_url=None)
        async with open_store(settings) as store:
            return await fill(Node(store, settings), busy, races)

    collect_rarely()
    return asyncio.run(work())


def memory_mb(figure: str) -> float:
    status = Path("/proc/self/status").read_text()
    return int(re.findall(rf"{figure}:\s+(\d+)", status)[0]) / 1024


def forget_peak() -> None:
    Path("/proc/self/clear_refs").write_text("5")


async def download(url: str, token: str) -> None:
    forget_peak()
    before, start = memory_mb("VmRSS"), time.monotonic()
    pipes = dict.fromkeys(("stdin", "stdout"), asyncio.subprocess.PIPE)
    reader = await asyncio.create_subprocess_exec(sys.executable, "-c", DOWNLOAD, url, **pipes)
    size, races = json.loads((await reader.communicate(token.encode()))[0])
    print(
        f"Downloading {races:,} races, {size / 2**20:.0f} MB, in {time.monotonic() - start:.1f} s"
    )
    print(f"The node's memory at its peak: {memory_mb('VmHWM') - before:+.1f} MB")


async def timed(node: Node, what: str, action: Awaitable[object]) -> None:
    start, cpu = time.monotonic(), await cpu_seconds(node.store)
    await action
    seconds, cpu = time.monotonic() - start, await cpu_seconds(node.store) - cpu
    print(f"{what:42} {seconds:6.2f} s, CPU {cpu:6.2f} s", flush=True)


async def moderate(node: Node, api: Api, busy: str, fastest: str, other: str) -> None:
    async def shown(player: str) -> list[int | None]:
        pages = [await api.board(board, around=player) for board in ("wins", "fastest")]
        return [page.own and page.own.value for page in pages]

    async def rebuild() -> None:
        await timed(node, "  The rebuild behind it", node.results.ledger.rebuild())

    ban, strike = node.admin.moderation.ban, node.admin.moderation.strike
    before = await shown(busy)
    await timed(node, "Banning a player", ban("", other, banned=True))
    await timed(node, "Banning the busy player", ban("", busy, banned=True))
    assert await shown(other) == await shown(busy) == [None, None]
    await rebuild()
    await timed(node, "Lifting that ban", ban("", busy, banned=False))
    await rebuild()
    assert await shown(busy) == before
    await timed(node, "Striking their fastest race", strike("", fastest, None, struck=True))
    assert await shown(busy) == [before[0], None]
    await rebuild()
    wins, best = await shown(busy)
    assert wins == before[0] - 1
    assert best >= before[1]


async def main(races: int, folder: Path) -> None:
    settings = Settings(data_dir=folder, redis_url=None)
    async with open_store(settings) as store:
        await store.call("CONFIG", "SET", "appendonly", "no")
        node = Node(store, settings)
        async with (
            TestServer(app_for(node, node.connections)) as http,
            open_api(str(http.make_url(""))) as api,
        ):
            busy = await api.sign_up("Busy")
            # In another process, or the download could use memory that this has left free.
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                filling = pool.submit(fill_store, folder, busy.player, races)
                fastest, other = await asyncio.wrap_future(filling)
            await download(str(http.make_url("/api/me/data")), busy.token)
            await moderate(node, api, busy.player, fastest, other)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=100_000)
    races = parser.parse_args().races
    if not 1000 <= races <= MOST:
        parser.error(f"--races must be from 1,000 to {MOST:,}")
    collect_rarely()
    with TemporaryDirectory() as scratch:
        asyncio.run(main(races, Path(scratch)))
