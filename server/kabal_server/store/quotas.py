"""Limits that hold across all nodes, counted in Redis."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from kabal_protocol.reasons import Reason, Refused
from kabal_server.settings import DAY, Settings
from kabal_server.store import keys
from kabal_server.store.scripts import Script
from kabal_server.store.store import Store

_COUNT = Script(__file__, "count")
_WRONG_GUESSES = {
    Reason.NO_SUCH_ROOM,
    Reason.NO_SUCH_GROUP,
    Reason.BAD_LINK,
    Reason.NOT_INVITED,
}
MINUTE, HOUR = 60, 60 * 60


@dataclass(frozen=True, slots=True)
class Quota:
    store: Store
    name: str
    most: int | None
    """None when rate limits are off."""
    seconds: int
    reason: Reason

    async def spend(self, holder: str, once_for: str | None = None) -> None:
        if self.most is None:
            return
        key = keys.quota(self.name, holder)
        if once_for and not await self.store.call(
            "SET", f"{key}:{once_for}", 1, "NX", "EX", self.seconds
        ):
            return
        self._allow(await self.store.run(_COUNT, [key], self.seconds))

    async def check(self, holder: str) -> None:
        """Refuse if one more would be too many, but count nothing."""
        if self.most is not None:
            self._allow(int(await self.store.call("GET", keys.quota(self.name, holder)) or 0) + 1)

    def _allow(self, used: int) -> None:
        if self.most is not None and used > self.most:
            raise Refused(self.reason, f"at most {self.most} in {self.seconds // MINUTE} minutes")


class Quotas:
    def __init__(self, store: Store, settings: Settings) -> None:
        def quota(name: str, most: int, seconds: int, reason: Reason) -> Quota:
            return Quota(store, name, most if settings.rate_limits else None, seconds, reason)

        self.players = quota("players", settings.players_per_address, HOUR, Reason.TOO_MANY_PLAYERS)
        self.rooms = quota("rooms", settings.rooms_per_player, HOUR, Reason.TOO_MANY_ROOMS)
        self.races = quota("races", settings.races_per_player, HOUR, Reason.TOO_FAST)
        self.reviews = quota("reviews", settings.reviews_per_player, 10 * MINUTE, Reason.TOO_FAST)
        self.downloads = quota("downloads", settings.downloads_per_address, HOUR, Reason.TOO_FAST)
        self.names = quota("names", settings.players_per_address, HOUR, Reason.TOO_FAST)
        self.renames = quota("renames", settings.renames_per_player, HOUR, Reason.TOO_FAST)
        self.subscriptions = quota("push", settings.rooms_per_player, HOUR, Reason.TOO_FAST)
        self.ways_back = quota("ways-back", settings.ways_back_per_address, DAY, Reason.TOO_FAST)
        self.deals_ahead = quota("deals-ahead", 60, HOUR, Reason.BUSY)
        self._guesses = quota(
            "guesses", settings.guesses_per_address, 10 * MINUTE, Reason.TOO_MANY_GUESSES
        )

    @asynccontextmanager
    async def guessing(self, address: str, guess: str | None = None) -> AsyncIterator[None]:
        """Around a look-up by code or link. Past the limit even a right guess is refused.

        A `guess` that is given counts once, however often it is tried. Give a hash of a secret.
        """
        await self._guesses.check(address)
        try:
            yield
        except Refused as refusal:
            if refusal.reason in _WRONG_GUESSES:
                await self._guesses.spend(address, once_for=guess)
            raise
