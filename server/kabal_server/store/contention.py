"""Compare-and-set with company: in turn on one node, and by trying again across nodes."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from typing import TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")


class Locks:
    """A lock for each name, kept only while somebody wants it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def at(self, name: str) -> asyncio.Lock:
        return self._locks.setdefault(name, asyncio.Lock())


async def retry_on_conflict(attempt: Callable[[], Awaitable[T | None]]) -> T:
    """Try until no other node got there first, which an attempt says with None or False."""
    tries = 0
    while not (outcome := await attempt()):
        tries += 1
        await asyncio.sleep(random.uniform(0, min(0.1, 0.002 * tries)))
    return outcome
