"""Whether a challenge's page slows down with its tries, or the front page with old news.

Run: python -m benchmarks.challenges

A node in this process is asked over HTTP for the small and the large case in turn, by a player
who has played. The times are CPU time, with the client's and the store's included.
"""

import asyncio
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import aiohttp
from aiohttp.test_utils import TestServer

from benchmarks.counting import cpu_seconds
from kabal_server.contests import keys
from kabal_server.hosting.node import Node
from kabal_server.settings import Settings
from kabal_server.store.opening import open_store
from kabal_server.web.app import app_for
from tests.support.challenges import made_up_challenge, made_up_try
from tests.support.races import seat

REQUESTS, DAY_MS = 200, 86_400_000
Request = tuple[str, str]
"""A path and a token."""


async def challenge_with(node: Node, tries: int) -> Request:
    random = Random(tries)
    players = [await node.players.create(f"Player {tries} {n}") for n in range(tries)]
    id = await made_up_challenge(node, players[0][0].id)
    for player, _ in players:
        await made_up_try(node, id, seat(player, random.randint(1, 52), random.uniform(60, 600)))
    return f"/api/challenges/{id}", players[0][1]


async def beaten_daily(node: Node, days: int) -> Request:
    """In a group of three, where a challenge is made, played and ended every day."""
    (reader, token), *others = [await node.players.create(f"Friend {days} {n}") for n in range(3)]
    group = await node.groups.membership.create(reader.id, "Siblings")
    players = [reader.id, *(player.id for player, _ in others)]
    for player in players:
        await node.groups.membership.join(group.id, player)
    for ago in reversed(range(days)):
        id = await made_up_challenge(node, reader.id, group.id)
        for place, player in enumerate(players):
            await made_up_try(node, id, seat(player, 20 + place))
        assert (await node.contests.challenges.state(id)).ended_at
        await node.store.call("ZINCRBY", keys.CHALLENGES_CHANGED, -ago * DAY_MS, id)
    assert len(await node.news.items.of(reader.id)) == 7
    return "/api/home", token


async def compare(node: Node, http: aiohttp.ClientSession, name: str, *cases: Request) -> None:
    spent: dict[Request, list[float]] = {case: [] for case in cases}
    for _ in range(REQUESTS):
        for path, token in cases:
            before, headers = await cpu_seconds(node.store), {"Authorization": f"Bearer {token}"}
            async with http.get(path, headers=headers, raise_for_status=True) as reply:
                await reply.read()
            spent[path, token].append(1000 * (await cpu_seconds(node.store) - before))
    small, large = map(median, spent.values())
    print(f"{name}: {small:.2f} ms and {large:.2f} ms, ratio {large / small:.2f}")


async def main(folder: Path) -> None:
    settings = Settings(data_dir=folder, redis_url=None, pool_size=0, rate_limits=False)
    async with open_store(settings) as store:
        await store.call("CONFIG", "SET", "appendonly", "no")
        node = Node(store, settings)
        pages = [await challenge_with(node, tries) for tries in (20, 200)]
        fronts = [await beaten_daily(node, days) for days in (7, 365)]
        async with (
            TestServer(app_for(node, node.connections)) as server,
            aiohttp.ClientSession(server.make_url("")) as http,
        ):
            await compare(node, http, "A challenge with 20 and 200 tries", *pages)
            await compare(node, http, "The front page after a week and a year", *fronts)


if __name__ == "__main__":
    with TemporaryDirectory() as data:
        asyncio.run(main(Path(data)))
