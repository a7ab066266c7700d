"""Callers who come while a name is busy are served together, so a crowd costs little more."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

Name = TypeVar("Name", bound=Hashable)
Item = TypeVar("Item")
Value = TypeVar("Value")


@dataclass(slots=True, eq=False)
class _Call(Generic[Item, Value]):
    item: Item
    outcome: tuple[Value | Exception] | None = None


@dataclass(slots=True, weakref_slot=True)
class _Queue(Generic[Item, Value]):
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    unserved: list[_Call[Item, Value]] = field(default_factory=list)


class Batches(Generic[Name, Item, Value]):
    """One batch at a time for each name, in order of arrival. A lone caller never waits.

    `work` gives the outcomes of the first item or more, and the rest wait for the next batch.
    What it raises is the outcome of all. If it is cancelled, the others' items are worked again.
    """

    def __init__(
        self, work: Callable[[Name, list[Item]], Awaitable[Sequence[Value | Exception]]]
    ) -> None:
        self._work = work
        self._queues: WeakValueDictionary[Name, _Queue[Item, Value]] = WeakValueDictionary()

    async def submit(self, name: Name, item: Item) -> Value:
        queue = self._queues.get(name) or self._queues.setdefault(name, _Queue())
        call: _Call[Item, Value] = _Call(item)
        queue.unserved.append(call)
        try:
            # Those who were served pass through the lock too, so that each has acted on its
            # value before the next batch can make that value stale.
            async with queue.lock:
                while call.outcome is None:
                    await self._serve(name, queue)
        finally:
            if call.outcome is None:
                queue.unserved.remove(call)
        if isinstance(value := call.outcome[0], Exception):
            raise value
        return value

    async def _serve(self, name: Name, queue: _Queue[Item, Value]) -> None:
        calls = [*queue.unserved]
        try:
            outcomes = await self._work(name, [call.item for call in calls])
        except Exception as fault:
            outcomes = [fault] * len(calls)
        for call, outcome in zip(calls, outcomes, strict=False):
            call.outcome = (outcome,)
        queue.unserved = [call for call in queue.unserved if call.outcome is None]


class SharedReads(Generic[Value]):
    """Callers with one name share a reading, but only one that began after they all had asked."""

    def __init__(self) -> None:
        self._batches = Batches[Hashable, Callable[[], Awaitable[Value]], Value](self._read_once)

    async def get(self, name: Hashable, read: Callable[[], Awaitable[Value]]) -> Value:
        return await self._batches.submit(name, read)

    @staticmethod
    async def _read_once(_: Hashable, reads: list[Callable[[], Awaitable[Value]]]) -> list[Value]:
        return [await reads[0]()] * len(reads)
