"""Whether a player's statistics, or a game's analysis, slow down as games are stored.

Run: python -m benchmarks.player_stats [--games 100000]

Two embedded stores hold 1,000 games and many, all of them one player's, which is the worst case.
Each in turn counts one more game, and is then asked over HTTP on loopback.
"""

import argparse
import asyncio
from dataclasses import replace
from statistics import median

from benchmarks.boards import BATCH, FEW, serving
from benchmarks.counting import cpu_seconds, id_of
from kabal_client import Api
from kabal_server.hosting.node import Node
from kabal_server.play.kinds import Practice
from kabal_server.play.races.archived import ArchivedRace, pack_race
from kabal_server.play.races.runs import Run
from kabal_server.players import keys as player_keys
from kabal_server.results import keys
from kabal_server.results.log.entries import RaceEnded, pack_entry
from tests.support.races import ended_race, seat

REQUESTS, MOST = 200, 500_000
PLAYER = id_of(0)
RUN = Run(["d"] * 150, list(range(600, 90_001, 600)))


def practice(player: str, cards: int, seconds: float, run: Run = RUN, **facts) -> ArchivedRace:
    """On a fresh deal, and with no hint."""
    alone = seat(player, cards, seconds, run=run, unaided=True)
    return ended_race(alone, kind=Practice(), started_at=0, duration_ms=run.times_ms[-1], **facts)


WIN = practice(PLAYER, 52, 90)


async def fill(node: Node, games: int) -> None:
    """Written straight to the keys, as counting practice would leave them."""
    await node.store.client.hset(player_keys.player(PLAYER), "created", 1)
    entry, edition = (
        RaceEnded.of(WIN, node.settings.timezone),
        (await node.results.ledger.reader())._keys,
    )
    for start in range(0, games, BATCH):
        ids = [id_of(number) for number in range(start, min(start + BATCH, games))]
        entries = {id: pack_entry(replace(entry, id=id)) for id in ids}
        await node.store.client.hset(keys.LEDGER_ENTRIES, mapping=entries)
        await node.store.client.rpush(keys.LEDGER_LOG, *ids)
        await node.store.client.lpush(edition.races(PLAYER), *ids)


async def ask(node: Node, api: Api, expected: int) -> float:
    before = await cpu_seconds(node.store)
    stats = await api.player_stats(PLAYER)
    spent = await cpu_seconds(node.store) - before
    assert stats.won == expected
    return 1000 * spent


async def analyse(node: Node, api: Api, race: str) -> float:
    before = await cpu_seconds(node.store)
    analysis = await api.analysis(race, 0)
    spent = await cpu_seconds(node.store) - before
    assert analysis.usual
    return 1000 * spent


async def main(many: int) -> None:
    async with serving(1) as small, serving(1) as large:
        sites = {FEW: small, many: large}
        for games, (node, api) in sites.items():
            await fill(node, games)
            print(f"The first reading of {games:,} games: {await ask(node, api, games):.0f} ms")
        spent: dict[int, list[float]] = {games: [] for games in sites}
        analysing: dict[int, list[float]] = {games: [] for games in sites}
        for more in range(1, REQUESTS + 1):
            for games, (node, api) in sites.items():
                race = replace(WIN, id=id_of(games + more))
                await node.store.call("SET", node.store.shards.race(race.id), pack_race(race))
                await node.results.ledger.count(race)
                spent[games].append(await ask(node, api, games + more))
                if more > 1:
                    analysing[games].append(await analyse(node, api, race.id))
        for name, times in (("After each further game", spent), ("Its analysis", analysing)):
            few, most = map(median, times.values())
            print(f"{name}: {few:.2f} ms and {most:.2f} ms, ratio {most / few:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    games = parser.parse_args().games
    if not FEW < games <= MOST:
        parser.error(f"--games must be above {FEW:,} and at most {MOST:,}")
    asyncio.run(main(games))
