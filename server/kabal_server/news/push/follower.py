"""Noticing that a player with a subscription has news."""

from collections.abc import Iterable

from kabal_server.contests.challenges.stored import StoredChallenges
from kabal_server.news import keys
from kabal_server.news.items import NewsItems
from kabal_server.news.push.outbox import FRESH_MS, PushOutbox
from kabal_server.news.push.subscriptions import Subscription, Subscriptions
from kabal_server.players.ground import Ground
from kabal_server.store import failing_alone

_OVERLAP_MS = 3000
"""A change is dated a moment before it is stored."""


class PushFollower:
    def __init__(
        self,
        ground: Ground,
        challenges: StoredChallenges,
        items: NewsItems,
        subscriptions: Subscriptions,
        outbox: PushOutbox,
    ) -> None:
        self._store = ground.store
        self._clock = ground.clock
        self._challenges = challenges
        self._items = items
        self._subscriptions = subscriptions
        self._outbox = outbox

    async def begin(self, player: str, device: str, subscription: Subscription) -> None:
        """With the news that comes from now on."""
        for item in await self._items.of(player):
            await self._outbox.pass_over(device, item)
        await self._subscriptions.add(player, device, subscription)

    async def follow_challenges(self) -> None:
        store = self._store
        running_time, _ = await self._clock.running_time()
        # No backup holds these marks, so after a restore all that came before is history.
        await store.call("ZADD", keys.PUSH_MARKS, "LT", store.now(), "began")
        if not await self._subscriptions.has_been_asked_for():
            return
        read = await store.call("ZSCORE", keys.PUSH_MARKS, "read") or running_time - FRESH_MS
        concerned: set[str] = set()
        for id in await self._challenges.changed_since(int(read) - _OVERLAP_MS):
            with failing_alone("A challenge's news cannot be pushed"):
                concerned.update(await self._items.concerned_by(id))
        await self._look_at(concerned)
        await store.call("ZADD", keys.PUSH_MARKS, running_time, "read")

    async def follow_clock(self) -> None:
        if await self._subscriptions.has_been_asked_for():
            await self._look_at(await self._items.concerned_by_clock())

    async def _look_at(self, players: Iterable[str]) -> None:
        now = self._store.now()
        began = await self._store.call("ZSCORE", keys.PUSH_MARKS, "began") or now
        since = max(began, now - FRESH_MS)
        for player in players:
            with failing_alone("A player's news cannot be pushed"):
                devices = await self._subscriptions.of(player)
                for item in await self._items.of(player) if devices else ():
                    if item.at >= since and not item.is_own_doing:
                        for device in devices:
                            await self._outbox.add(player, device, item)
