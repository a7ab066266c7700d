"""One damaged key fails what it belongs to, the log says why, and everything else goes on."""

import asyncio

import pytest

from kabal_server.play.races.archived import pack_race
from kabal_server.players import keys as player_keys
from kabal_server.store import STORE_FAULTS, CommandFailed
from kabal_server.store.store import connected
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all, reason_for
from tests.support.races import seat
from tests.support.servers import eventually


async def test_a_seat_with_a_damaged_record_fails_alone(open_site, exits, start_race, caplog):
    site = await open_site(countdown_seconds=0, rate_limits=False)
    await exits.enter_async_context(site.node.running())
    damaged, neighbour = await start_race(site, 2, deck=OPEN_DECK)
    (elsewhere,) = await start_race(site, 1, deck=OPEN_DECK)
    record = site.node.store.shards.record(damaged.race_id, 0)
    await site.node.store.call("RPUSH", record, "not a record")

    async def keep_trying():
        return {await reason_for(damaged.play("d")) for _ in range(10)}

    async with asyncio.timeout(60):
        reasons, *_ = await asyncio.gather(
            keep_trying(), play_all(neighbour, OPEN_LINE), play_all(elsewhere, OPEN_LINE)
        )
    assert reasons == {"server_fault"}
    said = [it for it in caplog.records if it.message == "A seat's moves cannot be stored"]
    assert said[0].key == record and "WRONGTYPE" in said[0].cause
    await damaged.give_up()
    assert [result.won for result in await neighbour.wait_for_results()] == [True, False]


@pytest.mark.parametrize(
    "outage", [("CONFIG", "SET", "maxmemory", 1), ("CONFIG", "SET", "min-replicas-to-write", 1)]
)
async def test_a_store_that_cannot_write_for_now_is_told_from_a_bad_command(start_redis, outage):
    async with connected(start_redis().url, shards=1) as store:
        await store.call("SET", "text", "a")
        for bad in (("RPUSH", "text", 1), ("INCR", "text"), ("EVAL", "return nil + 1", 0)):
            with pytest.raises(CommandFailed):
                await store.call(*bad)
            with pytest.raises(CommandFailed):
                await store.call_each([bad])
        await store.call(*outage)
        with pytest.raises(STORE_FAULTS):
            await store.for_each("APPEND", ["text"], "b")


async def test_damaged_races_keep_no_other_from_the_boards(site, caplog):
    store, (ada, bo) = site.node.store, await site.people("Ada", "Bo")
    good, wrong_type, garbled = (site.ended(seat(ada, 52), seat(bo, 3)) for _ in range(3))
    await store.call("SET", store.shards.race(good.id), pack_race(good))
    await store.call("RPUSH", store.shards.race(wrong_type.id), "not a race")
    await store.call("SET", store.shards.race(garbled.id), "not a race")
    ids = [wrong_type.id, garbled.id, good.id]
    site.node.play.outbox.deliver_claimed(ids)
    await eventually(lambda: caplog.text.count("A result cannot be counted") == 2)
    assert await site.rows("wins") == [(1, "Ada", 1)]
    assert [race.id for race in await site.node.play.archive.races(ids)] == [good.id]


async def test_an_entry_that_cannot_be_counted_fails_alone(site):
    ada, bo, cy = await site.people("Ada", "Bo", "Cy")
    ledger = site.node.results.ledger
    races = [site.ended(seat(ada, 52), seat(other, 3)) for other in (bo, bo, bo, cy, bo)]
    await site.node.store.call("SET", player_keys.player(cy.id), "not a player")
    outcomes = await asyncio.gather(*map(ledger.count, races), return_exceptions=True)
    assert [isinstance(it, CommandFailed) for it in outcomes] == [False, False, False, True, False]
    assert await site.rows("wins") == [(1, "Ada", 4)]


async def test_a_damaged_room_keeps_nobody_from_changing_their_name(site, caplog):
    (ada,) = await site.people("Ada")
    await site.node.store.call("SET", site.node.store.shards.room("CCCCCC"), "not a room")
    await ada.api.rename("Adah")
    assert "WRONGTYPE" in caplog.text and "CCCCCC" not in caplog.text
