"""Keys as plain values, since Redis and Valkey cannot read each other's dumps."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from typing import Literal, NamedTuple

from redis.crc import key_slot

from kabal_server.store import Script, Store
from kabal_server.store.store import Argument

PIECE_SIZE = 1000

_READ = Script(__file__, "read")
_LAST = b"0"
_WRITE_WITH = {"string": "SET", "list": "RPUSH", "set": "SADD", "hash": "HSET", "zset": "ZADD"}


class Piece(NamedTuple):
    """A key, or a part of a large one."""

    key: str
    type: Literal["string", "list", "set", "hash", "zset"]
    expires_at: int | None
    is_first: bool
    """Replaces what earlier pieces put in this key."""
    values: list[bytes]
    """As the type's write command takes them."""

    def commands(self) -> Iterator[tuple[Argument, ...]]:
        if self.is_first and self.type != "string":  # SET replaces by itself.
            yield "DEL", self.key
        if self.values:
            yield _WRITE_WITH[self.type], self.key, *self.values
        if self.expires_at is not None:
            yield "PEXPIREAT", self.key, self.expires_at


async def read_keys(store: Store, keys: Sequence[str]) -> AsyncIterator[Piece]:
    """Keys in one slot are read at one moment, as far as each fits in a piece."""
    by_slot: dict[int, list[str]] = {}
    for key in keys:
        by_slot.setdefault(key_slot(key.encode()) if store.is_cluster else 0, []).append(key)
    groups = by_slot.values()
    replies = await asyncio.gather(*(store.run(_READ, g, _LAST, PIECE_SIZE) for g in groups))
    for group, firsts in zip(groups, replies, strict=True):
        for key, part in zip(group, firsts, strict=True):
            is_first = True
            while part:
                kind, expires_at, cursor, values = part
                expiry = expires_at if expires_at >= 0 else None
                yield Piece(key, kind.decode(), expiry, is_first, values)
                if cursor == _LAST:
                    break
                is_first, (part,) = False, await store.run(_READ, [key], cursor, PIECE_SIZE)
