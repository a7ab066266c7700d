"""What a season's page costs with a year of history, beside one with a week of it.

Run: python -m benchmarks.seasons [--members 200]

Every member plays every daily and a scheduled match each week. A page is fetched over HTTP from a
node in this process, for the two seasons in turn.
"""

import argparse
import asyncio
import secrets
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import median

import aiohttp
from aiohttp.test_utils import TestServer

from kabal_protocol.api.seasons import NewSeason
from kabal_server.hosting.node import Node
from kabal_server.play.kinds import DailyTry
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.play.races.match import Match
from kabal_server.results.log.entries import FinalStanding
from kabal_server.settings import Settings
from kabal_server.store.embedded import store_url
from kabal_server.store.store import connected
from kabal_server.web.app import app_for
from tests.support.races import ended_race, seat

DAY_MS = 24 * 60 * 60 * 1000
TURNS = 60


def attempt(player: str, day: date, seconds: float, now: int) -> ArchivedRace:
    first = DailyTry(day=day, is_first=True)
    return ended_race(seat(player, 20, seconds), kind=first, started_at=now)


async def play_match(node: Node, group: str, order: list[str], at: int) -> None:
    """A scheduled match of one race, which ends in this order."""
    seats = (seat(id, 20, 60 + n) for n, id in enumerate(order))
    race = ended_race(*seats, group=group, started_at=at)
    match = Match(
        id=secrets.token_hex(8),
        group=group,
        of=1,
        handicaps=False,
        scheduled=True,
        started_at=at,
        races=(race.id,),
        ended_at=at,
    )
    lines = tuple(
        FinalStanding(player=id, bot_name=None, kind="person", rank=n, points=1)
        for n, id in enumerate(order, 1)
    )
    await node.results.ledger.count(race)
    await node.results.ledger.count_match(match, lines)


async def play_a_year(node: Node, members: int) -> dict[int, str]:
    """The paths of a week's season and a year's, by their days."""
    random, today, now = Random(5), node.contests.daily.today(), node.store.now()
    players = [(await node.players.create(f"Member {n}"))[0].id for n in range(members)]
    group = await node.groups.membership.create(players[0], "Office")
    for player in players:
        group = await node.groups.membership.join(group.id, player)
    for ago in reversed(range(365)):
        day = today - timedelta(ago)
        attempts = (attempt(id, day, random.uniform(60, 600), now) for id in players)
        await asyncio.gather(*map(node.results.ledger.count, attempts))
        if ago % 7 == 3:
            order = random.sample(players, min(members, 100))
            await play_match(node, group.id, order, now - ago * DAY_MS)
    paths = {}
    for days in (7, 365):
        asked = NewSeason(name="Season", first_day=today - timedelta(days - 1), last_day=today)
        season = await node.groups.seasons.start(group, group.owner, asked)
        paths[days] = f"/api/groups/{group.id}/seasons/{season.id}"
    return paths


async def fetch(http: aiohttp.ClientSession, path: str) -> tuple[float, int]:
    began = time.perf_counter()
    async with http.get(path, raise_for_status=True) as reply:
        size = len(await reply.read())
    return 1000 * (time.perf_counter() - began), size


async def main(members: int, folder: Path) -> None:
    settings = Settings(data_dir=folder, pool_size=0, max_group_members=members, fsync="everysec")
    async with store_url(settings) as url, connected(url, settings.shards) as store:
        node = Node(store, settings)
        paths = await play_a_year(node, members)
        async with (
            TestServer(app_for(node, node.connections)) as server,
            aiohttp.ClientSession(server.make_url("")) as http,
        ):
            first = {days: await fetch(http, path) for days, path in paths.items()}
            times: dict[int, list[float]] = {days: [] for days in paths}
            for _ in range(TURNS):
                for days, path in paths.items():
                    times[days].append((await fetch(http, path))[0])
    print(f"{'Days':>5} {'Median':>9} {'First ever':>11} {'Reply':>8}")
    for days, (ms, size) in first.items():
        print(f"{days:5} {median(times[days]):6.1f} ms {ms:8.0f} ms {size // 1000:5} KB")
    print(f"A year takes {median(times[365]) / median(times[7]):.2f} times as long as a week")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=200)
    with tempfile.TemporaryDirectory() as data:
        asyncio.run(main(parser.parse_args().members, Path(data)))
