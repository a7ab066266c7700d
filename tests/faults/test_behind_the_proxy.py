"""The layout of docker-compose.yml, without the containers."""

import asyncio

import aiohttp
from yarl import URL

from kabal_protocol.wire.events import RoomState
from tests.faults.caddy import caddy_before
from tests.faults.site import nodes_on
from tests.faults.stores import OneRedis
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.looking import total
from tests.support.playing import play_all


async def test_a_node_drains_in_mid_race_and_nobody_notices(tmp_path, exits, start_race):
    store = exits.enter_context(OneRedis(tmp_path))
    leaving, staying = exits.enter_context(nodes_on(store, 2, trusted_proxies="127.0.0.1"))
    caddy = exits.enter_context(caddy_before([leaving, staying], tmp_path))
    racers = await start_race(caddy, 6, deck=OPEN_DECK)
    assert total(leaving, "kabal_sockets") and total(staying, "kabal_sockets")
    assert racers[0].link.startswith(caddy.url)
    async with aiohttp.ClientSession() as http:
        for path, status in {"/readyz": 200, "/metrics": 404, "/%6detrics": 404}.items():
            async with http.get(URL(caddy.url + path, encoded=True)) as reply:
                assert reply.status == status

    stopping = asyncio.Event()

    async def race(racer):
        events, played = racer.events(), []
        while leaving.process.poll() is None:
            stopping.set()
            await play_all(racer, ["d", "u"])
            played += ["d", "u"]
            await asyncio.sleep(0.02)
        await play_all(racer, OPEN_LINE)
        async for event in events:
            if isinstance(event, RoomState):
                assert not any(member.away for member in event.members)
                if event.race.results:
                    break
        return played + OPEN_LINE

    racing = asyncio.gather(*map(race, racers))
    await stopping.wait()
    await asyncio.to_thread(leaving.stop)
    played = await racing

    assert leaving.process.returncode == 0
    records = {r.player: r.record for r in (await racers[0].api.race(racers[0].race_id)).results}
    assert [records[racer.id] for racer in racers] == played
