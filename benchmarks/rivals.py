"""Whether a chosen rival is an even match, and whether choosing slows down as games are stored.

Run: python benchmarks/rivals.py balance [--games 300] [--deals 400] [--cache FOLDER]
     python benchmarks/rivals.py speed [--games 100000]

Both use a node's own chooser, ledger and index, on an embedded store.
"""

import argparse
import asyncio
import secrets
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median

from boards import BATCH, FEW, cpu_seconds, id_of, serving
from bot_runs import LEVELS, Played, easy_deals
from player_stats import WIN

from kabal_protocol.places import places_of, play_out
from kabal_protocol.wire.shapes import BotLevel, Rules
from kabal_server.hosting.node import Node
from kabal_server.play.deals.bots import BotRun, bot_run
from kabal_server.play.deals.deal import Deal
from kabal_server.play.keys import played
from kabal_server.play.races.archived import ArchivedRace, pack_race
from kabal_server.play.races.played import fingerprint
from kabal_server.play.races.runs import Run
from kabal_server.players.players import Player
from kabal_server.results import keys
from kabal_server.results.log.entries import entry_for, pack_entry

CHOICES, MOST, RUNNERS = 200, 500_000, 100
(SEAT,) = WIN.seats


def seat_of(player: str, deal: Deal, run: BotRun) -> ArchivedSeat:
    cards, time_ms = play_out(Rules().game(deal.deck), run.moves, run.times_ms)
    ran = Run(run.moves, run.times_ms)
    return replace(SEAT, player=player, finish=run.finish, cards=cards, time_ms=time_ms, run=ran)


async def count(node: Node, deal: Deal, seat: ArchivedSeat) -> None:
    race = replace(WIN, id=secrets.token_hex(8), deal=deal, seats=(seat,))
    await node.store.call("SET", node.store.shards.race(race.id), pack_race(race))
    await node.results.ledger.count(race)


async def race_rival(
    node: Node, player: Player, level: BotLevel, pool: Iterator[Deal], rng: Random
) -> tuple[str, bool]:
    """Which kind of rival it was, and whether the player came first."""
    room = await node.contests.rivals.room_for(player, node.store.now())
    _, rival = room.members.values()
    limit_ms = 1000 * room.rules.time_limit
    if room.ghost:
        race = await node.play.archive.race(room.ghost[0])
        deal, theirs = race.deal, race.seats[room.ghost[1]].run
    else:
        assert rival.level
        deal = next(pool)
        theirs = Run(*bot_run(deal.deck, rival.level, rng, limit_ms, rival.win_ms)[:2])
    own = seat_of(player.id, deal, bot_run(deal.deck, level, rng, limit_ms))
    await count(node, deal, own)
    runs = own.run, theirs.before(limit_ms)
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
                    await count(node, deal, seat_of(runner.id, deal, runs[other]))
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
    for start in range(0, games, BATCH):
        batch = client.pipeline(transaction=False)
        for number in range(start, min(start + BATCH, games)):
            # The first has a third of all games, so that her own history grows too.
            runner = runners[0 if number % 3 == 0 else number % RUNNERS]
            seat = replace(SEAT, player=runner.id, time_ms=rng.randint(60_000, 600_000))
            deal = replace(WIN.deal, line=f"{number} {WIN.deal.line}")
            race: ArchivedRace = replace(WIN, id=id_of(number), deal=deal, seats=(seat,))
            batch.set(node.store.shards.race(race.id), pack_race(race))
            batch.hset(keys.LEDGER_ENTRIES, race.id, pack_entry(entry_for(race, node.settings)))
            batch.rpush(keys.LEDGER_LOG, race.id)
            batch.lpush(edition.races(runner.id), race.id)
        await batch.execute()
    return runners


async def choose(node: Node, player: Player) -> float:
    """The deal is given back afterwards, so that the small store never runs out of ghosts."""
    before = await cpu_seconds(node)
    room = await node.contests.rivals.room_for(player, node.store.now())
    spent = await cpu_seconds(node) - before
    assert room.ghost
    deal = (await node.play.archive.race(room.ghost[0])).deal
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
