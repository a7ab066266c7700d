"""Small things that SDK players do in many tests."""

import asyncio

import pytest

from kabal_client import Refused
from tests.support.decks import deal_next
from tests.support.servers import eventually


async def play_all(player, moves):
    """Send the moves without waiting between them, and return when all are stored."""
    await asyncio.gather(*(player.queue(move) for move in moves))


async def pass_time(player, ms):
    until = player.now() + ms
    await eventually(lambda: player.now() > until)


async def beat_a_bot(server, player):
    """Win an easy race in a new room, which counts for the fastest times."""
    line = deal_next(server, 1)
    await player.create_room()
    await player.add_bot("beginner")
    await player.start()
    await player.wait_for_deal()
    await play_all(player, line)
    await player.wait_for_results()


async def reason_for(call):
    with pytest.raises(Refused) as refused:
        await call
    return refused.value.reason
