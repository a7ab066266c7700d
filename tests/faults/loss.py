"""What a failover loses when the replica is behind, and how much of it clients put back."""

import asyncio
import random
import time
from contextlib import AsyncExitStack

from kabal_client import connect
from tests.faults.site import nodes_on
from tests.support.decks import OPEN_DECK
from tests.support.servers import eventually

_ROOM_SIZE = 4
_MOVES_A_SECOND = 2


def moves_in(redis):
    with redis.client() as client:
        return sum(map(client.strlen, client.scan_iter("kabal:*:record:*", 1000))) // 12


async def measure_loss(store, *, seed, seconds, players):
    """The players fall silent before the failover, so nothing but the server can prompt them."""
    chance = random.Random(seed)

    async def draw_until(player, end):
        await asyncio.sleep(chance.random() / _MOVES_A_SECOND)
        while time.monotonic() < end:
            await player.play("d")
            await asyncio.sleep(1 / _MOVES_A_SECOND)

    async with AsyncExitStack() as running:
        nodes = running.enter_context(nodes_on(store, 3))
        everyone = [
            await running.enter_async_context(connect(nodes[n % 3].url, f"P{n}"))
            for n in range(players)
        ]
        for first in range(0, players, _ROOM_SIZE):
            host, *guests = everyone[first : first + _ROOM_SIZE]
            code = await host.create_room(deck=OPEN_DECK, time_limit=3600)
            await asyncio.gather(*(guest.join(code) for guest in guests))
            await host.start()
        await asyncio.gather(*(player.wait_for_deal() for player in everyone))

        await asyncio.to_thread(store.cut_off)
        end = time.monotonic() + seconds
        await asyncio.gather(*(draw_until(player, end) for player in everyone))
        acknowledged = sum(len(player.moves) for player in everyone)
        heir = store.replica
        replicated = moves_in(heir)
        await asyncio.to_thread(store.fail_over)
        promoted = time.monotonic()
        await eventually(lambda: moves_in(heir) == acknowledged, "the lost moves to be resent")
        took = time.monotonic() - promoted

    return {
        "moves acknowledged while the replica was cut off": acknowledged,
        "of them lost in the failover": acknowledged - replicated,
        "ms from the new master until all were stored again": round(took * 1000),
    }
