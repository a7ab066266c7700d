"""Every request is paid for in the node's time, so that no route can crowd out the moves.

An address may owe `ALLOWANCE` seconds of it. Past that, its requests wait in turn while the debt
is paid off. All who owe are paid for out of one `SHARE`, so more addresses gain no more of it.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from aiohttp import typedefs, web

from kabal_protocol.reasons import Reason, Refused
from kabal_server.runtime.metering import metered
from kabal_server.store import Locks
from kabal_server.web.calls import Call
from kabal_server.web.middleware import error_reply

SHARE = 0.25
ALLOWANCE = 0.5
"""Enough for a class that opens one screen together."""

_MOST_OWED = 2 * ALLOWANCE  # So that one large download does not shut an address out afterwards.
_FEE = 0.001  # Reading a request and sending its reply, which happen outside the meter.
_DEPOSIT = 0.02  # Held while a request runs, or hundreds would start before the first had paid.
_TICK_SECONDS = 0.01
_CLIENT_GONE = 499


class Shares:
    def __init__(self, patience: float) -> None:
        self._patience = patience
        self.debts: dict[str, float] = {}
        self._queues = Locks()
        self._paid = asyncio.Event()

    @asynccontextmanager
    async def turn(self, account: str) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(self._patience), self._queues.at(account):
                while self.debts.get(account, 0) > ALLOWANCE:
                    await self._paid.wait()
                await asyncio.sleep(0)  # Moves get the loop between any two requests.
                self.charge(account, _FEE + _DEPOSIT)
        except TimeoutError:
            raise Refused(Reason.TOO_FAST, "this address has used its share of the node") from None
        try:
            yield
        finally:
            self.charge(account, -_DEPOSIT)
            self._wake()

    def charge(self, account: str, seconds: float) -> None:
        if not self.debts:
            self._pay_soon()
        self.debts[account] = min(self.debts.get(account, 0) + seconds, _MOST_OWED)

    def _pay_soon(self) -> None:
        asyncio.get_running_loop().call_later(_TICK_SECONDS, self._pay, time.monotonic())

    def _pay(self, since: float) -> None:
        each = (time.monotonic() - since) * SHARE / len(self.debts)
        self.debts = {account: owed - each for account, owed in self.debts.items() if owed > each}
        if self.debts:
            self._pay_soon()
        self._wake()

    def _wake(self) -> None:
        self._paid.set()
        self._paid.clear()


SHARES = web.AppKey("shares", Shares)


@web.middleware
async def take_turns(request: web.Request, handler: typedefs.Handler) -> web.StreamResponse:
    shares, resource = request.app[SHARES], request.match_info.route.resource
    # `/api`, `/assets`, `/healthz` and the rest are counted apart, so that none waits for another.
    part = resource.canonical.split("/")[1] if resource else ""
    account = f"{Call.of(request).caller.address} /{part}"
    try:
        async with shares.turn(account):
            if request.transport is None:
                return web.Response(status=_CLIENT_GONE)
            return await metered(handler(request), partial(shares.charge, account))
    except Refused as refusal:
        return error_reply(refusal)
