"""What seasons cost: a year's page beside a week's, and pages with 520 past seasons beside 52.

Run: python -m benchmarks.seasons [--members 200]

Pages are fetched over HTTP from a node in this process, the small and the large in turn. Times are
CPU time, with the store's. In the first case, every member plays every daily and a planned match
each week. In the second, a family of four has weekly seasons, and one of them has won a quarter,
or all.
"""

import argparse
import asyncio
import itertools
import secrets
import tempfile
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import median

import aiohttp
from aiohttp.test_utils import TestServer

from benchmarks.counting import cpu_seconds
from kabal_protocol.api.seasons import NewSeason
from kabal_server.groups.seasons.season import SCALE, Series
from kabal_server.hosting.node import Node
from kabal_server.play.kinds import DailyTry
from kabal_server.play.races.archived import ArchivedRace, pack_race
from kabal_server.play.races.match import Match, pack_match
from kabal_server.results.log.entries import FinalStanding
from kabal_server.runtime.loop import collect_rarely
from kabal_server.settings import Settings
from kabal_server.store.embedded import store_url
from kabal_server.store.shards import new_match_id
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
        id=new_match_id("ROOM"),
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
    await node.store.call("SET", node.store.shards.race(race.id), pack_race(race))
    await node.store.call("SET", node.store.shards.match(match.id), pack_match(match))
    await node.results.ledger.count(race)
    await node.results.ledger.count_match(match, lines)


async def play_a_year(node: Node, members: int) -> list[str]:
    """The paths of a week's season and a year's."""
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
    paths = []
    for days in (7, 365):
        asked = NewSeason(name="Season", first_day=today - timedelta(days - 1), last_day=today)
        season = await node.groups.seasons.start(group, group.owner, asked)
        paths.append(f"/api/groups/{group.id}/seasons/{season.id}")
    return paths


async def play_weeks(node: Node, groups: int, weeks: int, winners: int) -> dict[str, str]:
    """The paths of a family's pages. Each of its groups has had so many weekly seasons."""
    today, now, membership = node.contests.daily.today(), node.store.now(), node.groups.membership
    family = [(await node.players.create(f"Member {n}"))[0].id for n in range(4)]
    first_day = today - timedelta(weeks=weeks)
    for _ in range(groups):
        group = await membership.create(family[0], "Family")
        for player in family:
            group = await membership.join(group.id, player)
        series = Series(
            id=secrets.token_hex(6),
            name="Week",
            first_day=first_day,
            last_day=first_day + timedelta(6),
            seasons=None,
            scale=SCALE,
            best_dailies=None,
            made_on=today,
            founders=group.members,
        )
        await node.groups.seasons._save(group, series)  # An owner can only reach a year back.
    wins = zip(range(weeks), itertools.cycle(family[:winners]))
    attempts = (attempt(id, first_day + timedelta(weeks=week), 100, now) for week, id in wins)
    await asyncio.gather(*map(node.results.ledger.count, attempts))
    return {
        "A player's page": f"/api/players/{family[0]}",
        "The group's page": f"/api/groups/{group.id}?day={today - timedelta(1)}",
        "A season's page": f"/api/groups/{group.id}/seasons/{series.id}",
        "The roll of honour": f"/api/groups/{group.id}/seasons",
    }


async def pages_to_compare(node: Node, members: int) -> dict[str, list[str]]:
    pages = {"A season of 7 and 365 days": await play_a_year(node, members)}
    few, many = [await play_weeks(node, 1, weeks, winners=4) for weeks in (52, 520)]
    pages |= {f"{page}, 52 and 520 past seasons": [few[page], many[page]] for page in few}
    page = "A player's page"
    spread = await play_weeks(node, 10, 52, winners=4)
    pages[f"{page}, the 520 in ten groups"] = [few[page], spread[page]]
    all_won = [await play_weeks(node, 1, weeks, winners=1) for weeks in (52, 520)]
    pages[f"{page}, with every title"] = [paths[page] for paths in all_won]
    return pages


async def main(members: int, folder: Path) -> None:
    async def fetch(path: str) -> float:
        began = await cpu_seconds(store)
        async with http.get(path, raise_for_status=True) as reply:
            await reply.read()
        return 1000 * (await cpu_seconds(store) - began)

    settings = Settings(
        data_dir=folder, pool_size=0, max_group_members=members, fsync="everysec", rate_limits=False
    )
    async with store_url(settings) as url, connected(url, settings.shards) as store:
        node = Node(store, settings)
        pages = await pages_to_compare(node, members)
        collect_rarely()
        async with (
            TestServer(app_for(node, node.connections)) as server,
            aiohttp.ClientSession(server.make_url("")) as http,
        ):
            print(f"{'Milliseconds':46} Small  Large  Ratio  The first time")
            for page, paths in pages.items():
                first, *later = [[await fetch(path) for path in paths] for _ in range(TURNS)]
                small, large = map(median, zip(*later, strict=True))
                figures = f"{small:5.1f}  {large:5.1f}  {large / small:5.2f}"
                print(f"{page:46} {figures}  {first[0]:.0f} and {first[1]:.0f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=200)
    with tempfile.TemporaryDirectory() as data:
        asyncio.run(main(parser.parse_args().members, Path(data)))
