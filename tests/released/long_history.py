"""Fills a data folder for benchmarks/migration.py. It runs under 1.1.0, and imports its code.

Arguments: the folder, and the number of races.
"""

import asyncio
import gc
import sys
from itertools import count, islice
from pathlib import Path
from random import Random

from kabal_server.deals.bots import bot_run
from kabal_server.deals.deal import Deal
from kabal_server.races.archived import ArchivedRace, ArchivedSeat, pack_race
from kabal_server.races.match import Match, pack_match
from kabal_server.races.runs import Run
from kabal_server.services import Services

from kabal_protocol import Game
from kabal_protocol.places import places_of, play_out
from kabal_protocol.wire.shapes import Rules
from kabal_server.settings import Settings
from kabal_server.store.keys import new_match_id, new_race_id
from kabal_server.store.opening import open_store

DEALS, GROUPS, MERGES, AT_A_TIME = 40, 10, 5, 250
RACES_A_PLAYER = 10
LEVELS = ("beginner", "regular", "expert", "expert")


def played_deals(rng):
    """Each with the runs of four bots, of about 150 moves, and their scores."""
    for number in count():
        deal = Deal.of_seed(f"{number:032x}")
        runs = [bot_run(deal.deck, level, rng, 600_000) for level in LEVELS]
        if 130 <= sum(len(run.moves) for run in runs) / len(runs) <= 170:
            yield deal, runs, [play_out(Game(deal.deck), run.moves, run.times_ms) for run in runs]


def race_of(players, played, started_at, rng, *, group=None, match=None):
    deal, runs, scores = played
    delay = rng.randrange(5000)  # So that races on one deal do not share their times.
    seats = tuple(
        ArchivedSeat(
            bot_name=None,
            kind="person",
            late=False,
            opens_ms=0,
            unaided=True,
            player=player,
            finish=run.finish,
            place=place,
            cards=score.cards,
            time_ms=score.time_ms and score.time_ms + delay,
            run=Run(run.moves, run.times_ms).delayed(delay),
        )
        for player, run, score, place in zip(players, runs, scores, places_of(scores), strict=True)
    )
    return ArchivedRace(
        kind="race",
        day=None,
        unranked=None,
        rules=Rules(),
        shortest_ms=15_000,
        id=new_race_id(str(started_at)),
        group=group,
        match=match,
        deal=deal,
        started_at=started_at,
        duration_ms=max(seat.run.times_ms[-1] for seat in seats),
        seats=seats,
    )


async def play_match(kabal, group, deals, at, rng):
    store, id = kabal.store, new_match_id(group.id)
    races = [
        race_of(group.members, played, at + n, rng, group=group.id, match=id)
        for n, played in enumerate(rng.sample(deals, 3))
    ]
    facts = {"of": 3, "handicaps": False, "started_at": at, "ended_at": at + 900_000}
    match = Match(id=id, group=group.id, races=tuple(race.id for race in races), **facts)
    await archive(store, races)
    await store.call("SET", store.shards.match(id), pack_match(match))
    await kabal.matches.count(id)


async def archive(store, races):
    await store.call_each([("SET", store.shards.race(it.id), pack_race(it)) for it in races])


async def fill(kabal, races):
    rng, store = Random(3), kabal.store
    deals = [*islice(played_deals(rng), DEALS)]
    names = (f"Player {number}" for number in range(races // RACES_A_PLAYER))
    players = [one.id for one, _ in await asyncio.gather(*map(kabal.players.create, names))]
    for number in range(MERGES):
        await kabal.players.merges.add(players[number], players[-1 - number])
    first = store.now() - races * 300_000
    for number in range(GROUPS):
        members = rng.sample(players[MERGES:-MERGES], 4)
        group = await kabal.groups.create(members[0], f"Group {number}")
        for member in members:
            group = await kabal.groups.join(group.id, member)
        await play_match(kabal, group, deals, first, rng)
    for start in range(3 * GROUPS, races, AT_A_TIME):
        ended = [
            race_of(rng.sample(players, 4), rng.choice(deals), first + number * 300_000, rng)
            for number in range(start, min(start + AT_A_TIME, races))
        ]
        await archive(store, ended)
        await asyncio.gather(*map(kabal.ledger.count, ended))


async def main(folder, races):
    settings = Settings(data_dir=folder, redis_url=None, fsync="everysec")
    async with open_store(settings) as store:
        await fill(Services(store, settings), races)


if __name__ == "__main__":
    gc.set_threshold(50_000, 10, 10)
    asyncio.run(main(Path(sys.argv[1]), int(sys.argv[2])))
