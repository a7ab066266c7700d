"""The pushes that wait. Each only names its news, which is read again when it is sent."""

from hashlib import sha256
from typing import NamedTuple

from kabal_protocol.api.news import NewsItem
from kabal_protocol.wire.shapes import Millis
from kabal_server.news import keys
from kabal_server.store import Script, Store, claim_due

FRESH_MS = 15 * 60_000
"""Older news is not pushed, and a push that has failed for this long is given up."""
CLAIM_MS = 30_000
_REMEMBERED_MS = 24 * 60 * 60_000

_ADD = Script(__file__, "add")


class Push(NamedTuple):
    player: str
    device: str
    news: str
    noticed_at: Millis

    def __str__(self) -> str:
        return " ".join(map(str, self))

    @staticmethod
    def read(text: str) -> "Push":
        player, device, news, noticed_at = text.split()
        return Push(player, device, news, int(noticed_at))


def digest(text: str) -> str:
    """As long as a `Topic` header may be."""
    return sha256(text.encode()).hexdigest()[:32]


def name_of(item: NewsItem) -> str:
    return digest(f"{item.topic} {item.key}")


class PushOutbox:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def add(self, player: str, device: str, item: NewsItem) -> None:
        """Safe to call again, and on several nodes at once."""
        push = Push(player, device, name_of(item), self._store.now())
        named = [keys.push_told(device, push.news), keys.PUSH_DUE]
        await self._store.run(_ADD, named, str(push), _REMEMBERED_MS)

    async def pass_over(self, device: str, item: NewsItem) -> None:
        told = keys.push_told(device, name_of(item))
        await self._store.call("SET", told, 1, "PX", _REMEMBERED_MS)

    async def claim(self, most: int) -> list[Push]:
        _, (due,) = await claim_due(self._store, [keys.PUSH_DUE], claim_ms=CLAIM_MS, most=most)
        return [*map(Push.read, due)]

    async def put_off(self, push: Push, until: Millis) -> None:
        await self._store.call("ZADD", keys.PUSH_DUE, "XX", until, str(push))

    async def remove(self, push: Push) -> None:
        await self._store.call("ZREM", keys.PUSH_DUE, str(push))
