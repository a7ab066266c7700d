"""Small things that SDK players do in many tests."""

import asyncio

import pytest

from kabal_client import Refused


async def play_all(player, moves):
    """Send the moves without waiting between them, and return when all are stored."""
    await asyncio.gather(*(player.queue(move) for move in moves))


async def reason_for(call):
    with pytest.raises(Refused) as refused:
        await call
    return refused.value.reason
