"""No time holds the server's absence, and nothing else moves a clock."""

import asyncio
from contextlib import asynccontextmanager
from datetime import UTC, date, datetime

import pytest
from redis.crc import key_slot

from kabal_protocol.verify import verify_race
from kabal_server.store.shards import Shards
from tests.faults.site import nodes_on
from tests.faults.stores import SLOTS, Cluster, OneRedis, frozen
from tests.support.dailies import stock_dailies, win
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all
from tests.support.proxy import Proxy
from tests.support.servers import eventually, kabal, wait_for

SECOND, HOUR = 1000, 3_600_000
GAP_MS = 20 * SECOND


@asynccontextmanager
async def asleep(server, line, player):
    with frozen(server.process):
        yield


@asynccontextmanager
async def stopped(server, line, player):
    await asyncio.to_thread(server.stop)
    await player.wait_until(lambda: player.is_server_away)
    yield
    await asyncio.to_thread(server.start)


@asynccontextmanager
async def cut_from_its_store(server, line, player):
    line.cut(stay_down=True)
    await player.wait_until(lambda: player.is_server_away)
    yield
    line.mend()


def skip(clock, ms):
    clock.set(clock.now() + ms)


def store_shows(store, clock):
    """It keeps a reading for a while."""
    with store.client() as client:
        wait_for(lambda: abs(1000 * client.time()[0] - clock.now()) < 2 * SECOND)


async def has_moved(player, began, by_ms):
    await player.wait_until(
        lambda: player.is_online and player.room.race.starts_at >= began + by_ms
    )


@pytest.mark.parametrize("outage", [asleep, stopped, cut_from_its_store])
async def test_no_game_holds_an_outage_or_is_lost_to_it(
    clock, start_redis, start_server, exits, arrive, start_race, outage
):
    clock.set(1000 * datetime(2040, 3, 1, 22, tzinfo=UTC).timestamp())
    day, opened = date(2040, 3, 1), clock.now()
    store = start_redis()
    line = exits.enter_context(Proxy(store.port))
    server = start_server(redis_url=f"redis://127.0.0.1:{line.port}", timezone="UTC")
    stock_dailies(server)
    winner, loser = await start_race(server, 2, deck=OPEN_DECK)
    daily, idle = await arrive(server), await arrive(server)
    await daily.play_daily()
    await idle.practise(deck=OPEN_DECK)
    await idle.play(OPEN_LINE[0])

    for number, gap_ms in enumerate((GAP_MS, 3 * HOUR)):
        began = {player: player.room.race.starts_at for player in (winner, daily, idle)}
        async with outage(server, line, winner):
            skip(clock, gap_ms)
            store_shows(store, clock)
            waiting = winner.queue(OPEN_LINE[number])
        await waiting
        for player, moment in began.items():
            await has_moved(player, moment, gap_ms)
            await player.wait_until(lambda it=player: abs(it.now() - clock.now()) < GAP_MS / 2)
        assert idle.room.race.paused_at

    assert (await loser.api.daily(day)).seed is None
    await play_all(winner, OPEN_LINE[2:])
    await loser.give_up()
    await play_all(idle, OPEN_LINE[1:])
    await win(server, daily)
    assert (await loser.api.daily(day)).seed
    assert [it.player for it in (await loser.api.board("daily", day=day)).entries] == [daily.id]
    for player in (winner, idle, daily):
        result = (await player.wait_for_results())[0]
        assert result.won
        assert result.time_ms < clock.now() - opened - GAP_MS - 3 * HOUR
    verify_race(await winner.api.race(winner.race_id))


async def test_a_dead_node_moves_no_clock_and_nor_does_a_restore(
    clock, tmp_path, exits, arrive, start_race, start_redis, start_server
):
    store = exits.enter_context(OneRedis(tmp_path))
    living, dying = exits.enter_context(nodes_on(store, 2, lease_seconds=2))
    (racer,) = await start_race(dying, 1, deck=OPEN_DECK)
    watcher = await arrive(living)
    await watcher.join(racer.room.code, watch=True)
    race = racer.room.race
    dying.kill()
    await watcher.wait_until(lambda: watcher.room.members[0].away)
    await eventually(lambda: watcher.now() > race.starts_at + 6 * SECOND)
    assert (await arrive(living, token=racer.token)).room.race.ends_at == race.ends_at

    backup, restored = tmp_path / "backup.kabal", start_redis().url
    assert kabal("backup", backup, redis_url=store.urls[0]).returncode == 0
    skip(clock, GAP_MS)
    assert kabal("restore", backup, redis_url=restored).returncode == 0
    back = await arrive(start_server(redis_url=restored), token=racer.token)
    assert back.room.race.ends_at == race.ends_at


async def test_one_master_of_a_cluster_that_is_away_stops_only_its_rooms(
    tmp_path, exits, arrive, start_race
):
    store = exits.enter_context(Cluster(tmp_path))
    (node,) = exits.enter_context(nodes_on(store, 1, shards=16))
    by_master = {}
    while len(by_master) < 2:
        (racer,) = await start_race(node, 1, deck=OPEN_DECK)
        by_master[key_slot(Shards(16).room(racer.room.code).encode()) * 3 // SLOTS] = racer
    (master, held), (_, spared) = by_master.items()
    began = held.room.race.starts_at, spared.room.race.starts_at
    with frozen(store.masters[master].process):
        until = held.now() + 5500
        waiting = held.queue("d")
        await held.wait_until(lambda: held.is_server_away)
        await spared.play("d")
        assert spared.is_online
        await eventually(lambda: held.now() > until)
    await waiting
    await has_moved(held, began[0], 5000)
    await spared.play("d")
    assert spared.room.race.starts_at == began[1]
