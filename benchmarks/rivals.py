"""Whether a chosen rival is an even match, and whether choosing slows down as games are stored.

Run: python -m benchmarks.rivals balance [--games 300] [--deals 400] [--cache FOLDER]
     python -m benchmarks.rivals speed [--games 100000]

Both use a node's own chooser, ledger and index, on an embedded store.
"""

import argparse
import asyncio
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.boards import BATCH, FEW, serving
from benchmarks.bot_runs import LEVELS, Played, easy_deals
from benchmarks.counting import cpu_seconds, id_of
from benchmarks.player_stats import practice
from kabal_protocol.places import places_of, play_out
from kabal_protocol.wire.shapes import BotLevel, Rules
from kabal_server.hosting.node import Node
from kabal_server.play.deals.bots import BotRun, bot_run
from kabal_server.play.deals.deal import Deal
from kabal_server.play.keys import played
from kabal_server.play.races.archived import pack_race
from kabal_server.play.races.played import fingerprint
from kabal_server.play.races.runs import Run
from kabal_server.players.players import Player
from kabal_server.results import keys
from kabal_server.results.log.entries import RaceEnded, pack_entry

CHOICES, MOST, RUNNERS = 200, 500_000, 100


async def count(node: Node, player: Player, deal: Deal, run: BotRun) -> Run:
    ran = Run(run.moves, run.times_ms)
    cards, time_ms = play_out(Rules().game(deal.deck), ran.moves, ran.times_ms)
    race = practice(player.id, cards, (time_ms or 0) / 1000, ran, deal=deal)
    await node.store.call("SET", node.store.shards.race(race.id), pack_race(race))
    await node.results.ledger.count(race)
    return ran


async def race_rival(
    node: Node, player: Player, level: BotLevel, pool: Iterator[Deal], rng: Random
) -> tuple[str, bool]:
    """Which kind of rival it was, and whether the player came first."""
    room = await node.contests.rivals.room_for(player, node.store.now())
    _, rival = room.members.values()
    limit_ms = 1000 * room.rules.time_limit
    if rival.recorded_in:
        id, seat = rival.recorded_in
        race = await node.play.archive.race(id)
        deal, theirs = race.deal, race.runs[seat]
    else:
        assert rival.level
        deal = next(pool)
        theirs = Run(*bot_run(deal.deck, rival.level, rng, limit_ms, rival.win_ms)[:2])
    own = await count(node, player, deal, bot_run(deal.deck, level, rng, limit_ms))
    runs = own, theirs.before(limit_ms)
    places = places_of([play_out(room.rules.game(deal.deck), r.moves, r.times_ms) for r in runs])
    return rival.kind, places[0] == 1


async def balance(games: int, recorded: Sequence[Played], fresh: Sequence[Played]) -> None:
    """Each level starts as a newcomer, where one player of each has played the recorded deals."""
    for level in LEVELS:
        async with serving(1) as (node, _):
            for other in LEVELS:
                runner, _ = await node.players.create(other)
                for seed, runs in recorded:
                    deal = Deal.of_seed(seed, "easy")
                    await count(node, runner, deal, runs[other])
            await node.contests.run_index.catch_up()
            rng = node.contests.rivals.rng = Random(level)
            player, _ = await node.players.create("Player")
            pool = cycle(Deal.of_seed(seed, "easy") for seed, _ in fresh)
            met = Counter([await race_rival(node, player, level, pool, rng) for _ in range(games)])
        parts = (
            f"{met[kind, True]} of {met[kind, True] + met[kind, False]} against a {kind}"
            for kind in ("ghost", "bot")
        )
        won = (met["ghost", True] + met["bot", True]) / games
        print(f"{level}, {len(recorded)} recorded deals: wins {won:.0%}; {', '.join(parts)}")


async def fill(node: Node, games: int) -> list[Player]:
    """Wins of one to ten minutes, each on a deal of its own, as counting would leave them."""
    rng, client, edition = Random(1), node.store.client, (await node.results.ledger.reader())._keys
    runners = [(await node.players.create(f"Runner {n}"))[0] for n in range(RUNNERS)]
    easy = Deal.of_seed("rivals benchmark", "easy")
    for start in range(0, games, BATCH):
        batch = client.pipeline(transaction=False)
        for number in range(start, min(start + BATCH, games)):
            # The first has a third of all games, so that her own history grows too.
            runner = runners[0 if number % 3 == 0 else number % RUNNERS]
            deal = replace(easy, line=f"{number} {easy.line}")
            race = practice(runner.id, 52, rng.uniform(60, 600), id=id_of(number), deal=deal)
            entry = RaceEnded.of(race, node.settings.timezone)
            batch.set(node.store.shards.race(race.id), pack_race(race))
            batch.hset(keys.LEDGER_ENTRIES, race.id, pack_entry(entry))
            batch.rpush(keys.LEDGER_LOG, race.id)
            batch.lpush(edition.races(runner.id), race.id)
        await batch.execute()
    return runners


async def choose(node: Node, player: Player) -> float:
    """The deal is given back afterwards, so that the small store never runs out of ghosts."""
    before = await cpu_seconds(node.store)
    room = await node.contests.rivals.room_for(player, node.store.now())
    spent = await cpu_seconds(node.store) - before
    _, rival = room.members.values()
    assert rival.recorded_in
    deal = (await node.play.archive.race(rival.recorded_in[0])).deal
    await node.store.call("SREM", played(player.id), fingerprint(deal))
    return 1000 * spent


async def speed(many: int) -> None:
    async with serving(1) as (small, _), serving(1) as (large, _):
        players = {}
        for games, node in ((FEW, small), (many, large)):
            players[node] = (await fill(node, games))[0]
            started = time.process_time()
            await node.contests.run_index.catch_up()
            print(f"Indexing {games:,} games: {time.process_time() - started:.1f} s")
        spent = [[await choose(*pair) for pair in players.items()] for _ in range(CHOICES)]
        few, most = map(median, zip(*spent, strict=True))
        print(f"Choosing: {few:.2f} ms and {most:.2f} ms, ratio {most / few:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("balance", "speed"))
    parser.add_argument("--games", type=int)
    parser.add_argument("--deals", type=int, default=400)
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "kabal-bot-runs"))
    options = parser.parse_args()
    if options.what == "speed":
        if not FEW < (stored := options.games or 100_000) <= MOST:
            parser.error(f"--games must be above {FEW:,} and at most {MOST:,}")
        asyncio.run(speed(stored))
    else:
        if options.deals < 3:
            parser.error("--deals must be at least 3")
        deals = easy_deals("rivals", options.deals, options.cache)
        third = len(deals) // 3
        for others in (deals[third:], []):
            asyncio.run(balance(options.games or 300, others, deals[:third]))
