"""What players see while a node or the store is gone."""

import asyncio
import os
import signal

from redis.crc import key_slot

from kabal_server.store import keys
from tests.faults.site import nodes_on
from tests.faults.stores import SLOTS, Cluster, OneRedis
from tests.support.decks import OPEN_DECK
from tests.support.looking import total
from tests.support.servers import eventually


async def test_an_outage_holds_moves_and_only_a_dead_node_sends_players_away(
    tmp_path, exits, arrive
):
    store = exits.enter_context(OneRedis(tmp_path))
    living, dying = exits.enter_context(nodes_on(store, 2, lease_seconds=2))
    host, guest = await arrive(living), await arrive(dying)
    await guest.join(await host.create_room(deck=OPEN_DECK))
    await host.start()
    await host.wait_for_deal()

    store.masters[0].kill()
    move = host.queue("d")
    await host.wait_until(lambda: not host.is_online)
    await guest.wait_until(lambda: not guest.is_online)
    await eventually(lambda: total(living, "kabal_commit_retries_total") > 1)
    assert not move.done()
    assert (living.fetch("/healthz")[0], living.fetch("/readyz")[0]) == (200, 503)
    assert total(living, "kabal_store_up") == 0

    await asyncio.to_thread(store.masters[0].start)
    await move
    await host.wait_until(lambda: host.is_online and not host.room.members[1].away)
    assert host.moves == ["d"]
    log = living.log.read_text()
    assert log.index("WARNING Redis is away") < log.index("INFO Redis is back")

    dying.kill()
    await host.wait_until(lambda: [member.away for member in host.room.members] == [False, True])


async def test_players_are_told_when_one_master_of_a_cluster_is_away(tmp_path, exits, arrive):
    store = exits.enter_context(Cluster(tmp_path))
    (node,) = exits.enter_context(nodes_on(store, 1))
    player = await arrive(node)
    keeps_leases = key_slot(keys.NODES.encode()) * 3 // SLOTS
    store.masters[keeps_leases - 1].kill()
    await player.wait_until(lambda: not player.is_online)


async def test_the_embedded_store_comes_back_when_it_is_killed(start_server, start_race):
    server = start_server(fsync="always")
    (racer,) = await start_race(server, 1, deck=OPEN_DECK)
    await racer.play("d")
    with server.redis() as store:
        os.kill(store.info()["process_id"], signal.SIGKILL)
    await racer.play("AC>F")
    await racer.give_up()
    await racer.wait_for_results()
    assert (await racer.api.race(racer.race_id)).results[0].record == ["d", "AC>F"]
