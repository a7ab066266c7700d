"""The boards in memory, as far as a batch of entries reads and changes them.

Counting first says what it wants, and all of that is read in one call. Each entry then sees what
those before it wrote, and the writes are merged into as few commands as there are keys.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import msgpack

from kabal_server.store import Script, Store

Command = tuple[str, str, Sequence[str | int]]
"""Its name, its key, and its other arguments.

Only a score or a small count may be a number, since some Redis versions write Lua's as 1e+9.
HINCRBY and ZINCRBY take many pairs of a name and an amount.
"""
Check = tuple[Sequence[str], int]
"""A command that reads a number, and what that must be."""

_READ = Script(__file__, "read")
_APPLY = Script(__file__, "apply")
_MOST_ARGUMENTS = 4000  # Lua unpacks about twice as many at once. It is even, so pairs stay whole.
_flat = chain.from_iterable


class Batch:
    """A key is a hash, a sorted set or a list, and each method is for one of those."""

    def __init__(self) -> None:
        self._wanted = {name: defaultdict[str, set[str]](set) for name in ("HMGET", "ZMSCORE")}
        self._known = defaultdict[str, dict[str, Any]](dict)
        self._pairs = {
            name: defaultdict[str, dict[str, Any]](dict)
            for name in ("HSET", "ZADD", "HINCRBY", "ZINCRBY")
        }
        self._values = {name: defaultdict[str, list[str]](list) for name in ("LPUSH", "RPUSH")}
        self._expiries: dict[str, int | None] = {}

    def want_fields(self, key: str, *fields: str) -> None:
        self._wanted["HMGET"][key].update(fields)

    def want_scores(self, key: str, *members: str) -> None:
        self._wanted["ZMSCORE"][key].update(members)

    async def read(self, store: Store) -> None:
        wanted = (
            (name, key, [*names])
            for name, by_key in self._wanted.items()
            for key, names in by_key.items()
            if names
        )
        reads: list[tuple[str, str, Any]] = [*_in_parts(wanted)]
        replies = msgpack.unpackb(await store.run(_READ, *_packed(reads))) if reads else []
        for (_, key, names), values in zip(reads, replies, strict=True):
            self._known[key].update(zip(names, values, strict=True))

    def field(self, key: str, field: str) -> str | None:
        """Raises KeyError for one that was not wanted. It does not see `add`."""
        return self._known[key][field] or None

    def score(self, key: str, member: str) -> float | None:
        value = self._known[key][member]
        return None if value is False else float(value)

    def set_field(self, key: str, field: str, value: str | float) -> None:
        self._known[key][field] = self._pairs["HSET"][key][field] = str(value)

    def set_score(self, key: str, member: str, score: int) -> None:
        self._known[key][member] = self._pairs["ZADD"][key][member] = score

    def add(self, key: str, field: str, amount: int = 1) -> None:
        counts = self._pairs["HINCRBY"][key]
        counts[field] = counts.get(field, 0) + amount

    def add_to_score(self, key: str, member: str, amount: int) -> None:
        counts = self._pairs["ZINCRBY"][key]
        counts[member] = counts.get(member, 0) + amount

    def prepend(self, key: str, value: str) -> None:
        self._values["LPUSH"][key].append(value)

    def append(self, key: str, value: str) -> None:
        self._values["RPUSH"][key].append(value)

    def expire(self, key: str, at_seconds: int | None) -> None:
        self._expiries[key] = at_seconds

    def commands(self) -> Iterator[Command]:
        return _in_parts(self._merged())

    def _merged(self) -> Iterator[Command]:
        for name, by_key in self._pairs.items():
            for key, pairs in by_key.items():
                items = zip(pairs.values(), pairs, strict=True) if name == "ZADD" else pairs.items()
                yield name, key, [*_flat(items)]
        for name, listed in self._values.items():
            for key, values in listed.items():
                yield name, key, values
        yield from (("EXPIREAT", key, [str(at)]) for key, at in self._expiries.items() if at)


async def checks_on(store: Store, *reads: Sequence[str]) -> list[Check]:
    """That each of these numbers is still what it is now."""
    found = await store.call_each(reads)
    return [(read, int(number or 0)) for read, number in zip(reads, found, strict=True)]


async def write_if(store: Store, checks: Sequence[Check], writes: Iterable[Command]) -> bool:
    """All of the writes in one step, or none. They must change something that is checked."""
    first: list[Command] = [(name, key, [*rest, number]) for (name, key, *rest), number in checks]
    named, commands = _packed(chain(first, writes))
    return bool(await store.run(_APPLY, named, len(checks), commands))


def _packed(commands: Iterable[Command]) -> tuple[list[str], bytes]:
    """A script's keys, and commands that name theirs by its place among those."""
    index: dict[str, int] = {}
    listed = [
        (name, index.setdefault(key, len(index) + 1), arguments)
        for name, key, arguments in commands
    ]
    return list(index), msgpack.packb(listed)


def _in_parts(commands: Iterable[Command]) -> Iterator[Command]:
    for command in commands:
        name, key, arguments = command
        if len(arguments) <= _MOST_ARGUMENTS:
            yield command
        else:
            for start in range(0, len(arguments), _MOST_ARGUMENTS):
                yield name, key, arguments[start : start + _MOST_ARGUMENTS]
