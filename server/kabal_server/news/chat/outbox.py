"""The topics that wait for each chat. One node at a time has a chat, so posts keep their order."""

from typing import NamedTuple

from kabal_protocol.wire.shapes import Millis
from kabal_server.news import keys
from kabal_server.news.chat.posts import Topic
from kabal_server.store import Script, Store, claim_due

DAY_MS = 24 * 60 * 60 * 1000
CLAIM_MS = 30_000
KEPT_MS = 3 * DAY_MS
"""How long a post is tried: through a weekend."""
_REMEMBERED_MS = 10 * KEPT_MS

_ADD = Script(__file__, "add")
_RELEASE = Script(__file__, "release")


class Claim(NamedTuple):
    group: str
    until: Millis


class Outbox:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def add(self, group: str, topic: Topic) -> None:
        """Safe to call again, and on several nodes at once."""
        named = [keys.chat_seen(group), keys.chat_outbox(group), keys.CHATS_DUE]
        await self._store.run(_ADD, named, group, str(topic), _REMEMBERED_MS)

    async def added_since(self, group: str, moment: Millis) -> list[Topic]:
        seen = await self._store.call("ZRANGE", keys.chat_seen(group), moment, "+inf", "BYSCORE")
        return [*map(Topic.read, seen)]

    async def claim(self, most: int) -> list[Claim]:
        until, (due,) = await claim_due(self._store, [keys.CHATS_DUE], claim_ms=CLAIM_MS, most=most)
        return [Claim(group, until) for group in due]

    async def oldest(self, group: str) -> Topic | None:
        key = keys.chat_outbox(group)
        await self._store.call("ZREMRANGEBYSCORE", key, "-inf", self._store.now() - KEPT_MS)
        found = await self._store.call("ZRANGE", key, 0, 0)
        return Topic.read(found[0]) if found else None

    async def release(self, claim: Claim, done: Topic | None, wait_ms: int) -> None:
        named = [keys.chat_outbox(claim.group), keys.CHATS_DUE]
        await self._store.run(_RELEASE, named, *claim, str(done or ""), wait_ms)

    async def forget_future(self, group: str, now: Millis) -> None:
        """So that the days which came too early get their posts when they do come."""
        named = [keys.chat_seen(group), keys.chat_outbox(group)]
        await self._store.for_each("ZREMRANGEBYSCORE", named, f"({now}", "+inf")
        await self._store.call("ZADD", keys.CHATS_DUE, "XX", "LT", now, group)

    async def size(self, group: str) -> int:
        return int(await self._store.call("ZCARD", keys.chat_outbox(group)))

    async def clear(self, group: str) -> None:
        await self._store.call("DEL", keys.chat_outbox(group), keys.chat_seen(group))
