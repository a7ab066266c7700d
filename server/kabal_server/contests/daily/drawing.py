"""Taking a day's deal from the pool: once, however many players and nodes ask at that moment."""

import asyncio
import random
from contextlib import suppress
from datetime import date

from pydantic import TypeAdapter

from kabal_protocol.reasons import Reason, Refused
from kabal_server.contests import keys
from kabal_server.play.deals.deal import Deal
from kabal_server.play.deals.pool import Pool, Wish
from kabal_server.store import Store

_DEAL = TypeAdapter(Deal)
_WISHES = (Wish("easy"), Wish("medium"))
_TURN_SECONDS = 3
"""How long the others wait for a node that died while it drew."""
_PATIENCE_SECONDS = 35
_POLL_SECONDS = 0.05


async def stored_deal(store: Store, day: date) -> Deal | None:
    stored = await store.call("GET", keys.of_day(day, "deal"))
    return _DEAL.validate_json(stored) if stored else None


async def draw_deal(store: Store, pool: Pool, day: date) -> Deal:
    turn = keys.of_day(day, "drawing")
    with suppress(TimeoutError):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while not (deal := await stored_deal(store, day)):
                if not await store.call("SET", turn, 1, "NX", "EX", _TURN_SECONDS):
                    await asyncio.sleep(_POLL_SECONDS)
                    continue
                drawn = await _take_while_holding(turn, store, pool)
                await store.call("SETNX", keys.of_day(day, "deal"), _DEAL.dump_json(drawn))
            return deal
    raise Refused(Reason.BUSY, "the day's deal is not ready yet; try again")


async def _take_while_holding(turn: str, store: Store, pool: Pool) -> Deal:
    """An empty pool can take longer than a turn lasts."""
    taking = asyncio.create_task(pool.take(random.sample(_WISHES, len(_WISHES))))
    try:
        while True:
            await asyncio.wait([taking], timeout=_TURN_SECONDS / 6)
            if taking.done():
                return taking.result()
            await store.call("EXPIRE", turn, _TURN_SECONDS)
    finally:
        taking.cancel()
