"""Whether a board slows down as it grows.

Run: python -m benchmarks.boards [--players 1000000]

Two embedded stores hold the same boards with 1,000 players and with many. The
same requests go to each in turn, over HTTP on loopback.
"""

import argparse
import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from aiohttp.test_utils import TestServer

from benchmarks.counting import cpu_seconds, id_of
from kabal_client import Api, open_api
from kabal_protocol.api.boards import BoardName, BoardPage
from kabal_protocol.api.players import Outcome
from kabal_protocol.wire.shapes import Rules
from kabal_server.hosting.node import Node
from kabal_server.players import keys
from kabal_server.results.boards.boards import Board
from kabal_server.settings import Settings
from kabal_server.store.opening import open_store
from kabal_server.web.app import app_for

FEW, MOST = 1000, 2_000_000
REQUESTS, BATCH = 200, 5000
RUN = {"place": 1, "won": True, "cards": 52, "moves": 150, "undos": 0, "restarts": 0}

Request = Callable[[Api, BoardName, int], Awaitable[BoardPage]]
"""Given the board, and the number of a player chosen at random."""
KINDS: dict[str, Request] = {
    "first page": lambda api, board, n: api.board(board),
    "any page": lambda api, board, n: api.board(board, offset=max(0, n - 100)),
    "around me": lambda api, board, n: api.board(board, around=id_of(n)),
}


@asynccontextmanager
async def serving(players: int) -> AsyncIterator[tuple[Node, Api]]:
    with TemporaryDirectory() as folder:
        settings = Settings(data_dir=Path(folder), redis_url=None)
        async with open_store(settings) as store:
            await store.call("CONFIG", "SET", "appendonly", "no")
            node = Node(store, settings)
            await fill(node, players)
            async with (
                TestServer(app_for(node, node.connections)) as http,
                open_api(str(http.make_url(""))) as api,
            ):
                yield node, api


async def fill(node: Node, players: int) -> None:
    """Written straight to the keys: `wins` is nearly all ties, and `fastest` has few."""
    rng, edition = Random(1), (await node.results.ledger.reader())._keys
    run = Outcome(race="0" * 16, seat=0, rules=Rules(), time_ms=0, **RUN).model_dump_json()
    for start in range(0, players, BATCH):
        ids = [id_of(number) for number in range(start, min(start + BATCH, players))]
        batch = node.store.client.pipeline(transaction=False)
        batch.zadd(edition.board(Board("wins").id), {id: -int(rng.paretovariate(1)) for id in ids})
        fastest = Board("fastest").id
        batch.zadd(edition.board(fastest), {id: rng.randint(60_000, 600_000) for id in ids})
        batch.hset(edition.runs(fastest), mapping=dict.fromkeys(ids, run))
        for id in ids:
            batch.hset(keys.player(id), "name", f"Player {int(id, 16)}")
        await batch.execute()


async def compare(sites: dict[int, tuple[Node, Api]], board: BoardName, kind: str) -> None:
    rng = Random(2)
    spent: dict[int, list[float]] = {players: [] for players in sites}
    for _ in range(REQUESTS):
        for players, (node, api) in sites.items():
            before = await cpu_seconds(node.store)
            page = await KINDS[kind](api, board, rng.randrange(players))
            spent[players].append(await cpu_seconds(node.store) - before)
            assert (page.total, len(page.entries)) == (players, 100)
    few, many = (1000 * median(times) for times in spent.values())
    print(f"{board:8} {kind:11} {few:6.2f} ms {many:6.2f} ms {many / few:5.2f}")


async def main(many: int) -> None:
    async with serving(FEW) as small, serving(many) as large:
        print(f"Median CPU time for 100 entries, with {FEW:,} and {many:,} players, and the ratio")
        for board in ("wins", "fastest"):
            for kind in KINDS:
                await compare({FEW: small, many: large}, board, kind)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1_000_000)
    players = parser.parse_args().players
    if not FEW < players <= MOST:
        parser.error(f"--players must be above {FEW:,} and at most {MOST:,}")
    asyncio.run(main(players))
