"""The boards in memory, as far as a batch of entries reads and changes them.

Counting first says what it wants, and all of that is read in one call. Each entry then sees what
those before it wrote, and the writes are merged into as few commands as there are keys.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgpack

from kabal_server.store.scripts import Script
from kabal_server.store.store import Store

Command = tuple[str, str, Sequence[object]]
"""Its name, its key, and its other arguments."""

_READ = Script(__file__, "read")
_MOST_ARGUMENTS = 4000  # Lua unpacks about twice as many at once. It is even, so pairs stay whole.


class Batch:
    """A key is a hash, a sorted set, a set or a list, and each method is for one of those."""

    def __init__(self) -> None:
        self._wanted = defaultdict[tuple[str, str], set[str]](set)
        self._known = defaultdict[str, dict[str, Any]](dict)
        self._writes = defaultdict[tuple[str, str], dict[str, Any]](dict)
        self._pushes = defaultdict[tuple[str, str], list[str]](list)
        self._expiries: dict[str, int] = {}

    def want_fields(self, key: str, *fields: str) -> None:
        self._wanted["HMGET", key].update(fields)

    def want_scores(self, key: str, *members: str) -> None:
        self._wanted["ZMSCORE", key].update(members)

    def want_members(self, key: str, *members: str) -> None:
        self._wanted["SMISMEMBER", key].update(members)

    async def read(self, store: Store) -> None:
        reads = list(
            _in_parts((name, key, [*names]) for (name, key), names in self._wanted.items())
        )
        self._wanted.clear()
        replies = await store.run(_READ, *packed(reads)) if reads else []
        for (_, key, names), values in zip(reads, replies, strict=True):
            self._known[key].update(zip(map(str, names), values, strict=True))

    def field(self, key: str, field: str) -> str | None:
        """Raises KeyError for one that was not wanted. It does not see `add`."""
        value = self._known[key][field]
        return value.decode() if isinstance(value, bytes) else value

    def score(self, key: str, member: str) -> float | None:
        value = self._known[key][member]
        return None if value is None else float(value)

    def has(self, key: str, member: str) -> bool:
        return bool(self._known[key][member])

    def set_field(self, key: str, field: str, value: str | float) -> None:
        self._known[key][field] = self._writes["HSET", key][field] = str(value)

    def set_score(self, key: str, member: str, score: float) -> None:
        self._known[key][member] = self._writes["ZADD", key][member] = score

    def add(self, key: str, field: str, amount: int = 1) -> None:
        counts = self._writes["HINCRBY", key]
        counts[field] = counts.get(field, 0) + amount

    def add_to_score(self, key: str, member: str, amount: int) -> None:
        counts = self._writes["ZINCRBY", key]
        counts[member] = counts.get(member, 0) + amount

    def prepend(self, key: str, value: str) -> None:
        self._pushes["LPUSH", key].append(value)

    def append(self, key: str, value: str) -> None:
        self._pushes["RPUSH", key].append(value)

    def expire(self, key: str, at_seconds: int | None) -> None:
        if at_seconds:
            self._expiries[key] = at_seconds

    def commands(self) -> Iterator[Command]:
        return _in_parts(self._merged())

    def _merged(self) -> Iterator[Command]:
        for (name, key), values in self._writes.items():
            pairs: Iterable[tuple[object, object]] = values.items()
            if name.startswith("Z"):
                pairs = zip(values.values(), values, strict=True)
            if name.endswith("INCRBY"):
                yield from ((name, key, pair) for pair in pairs)
            else:
                yield name, key, [part for pair in pairs for part in pair]
        yield from ((name, key, values) for (name, key), values in self._pushes.items())
        yield from (("EXPIREAT", key, [at]) for key, at in self._expiries.items())


def packed(commands: Iterable[Command], *first_keys: str) -> tuple[list[str], bytes]:
    """A script's keys, and commands that name theirs by its place among those."""
    index = {key: place for place, key in enumerate(first_keys, 1)}
    # Arguments go as text, since Lua would round a number to 14 digits.
    listed = [
        (name, index.setdefault(key, len(index) + 1), *map(str, arguments))
        for name, key, arguments in commands
    ]
    return list(index), msgpack.packb(listed)


def _in_parts(commands: Iterable[Command]) -> Iterator[Command]:
    for command in commands:
        name, key, arguments = command
        if 0 < len(arguments) <= _MOST_ARGUMENTS:
            yield command
        else:
            for start in range(0, len(arguments), _MOST_ARGUMENTS):
                yield name, key, arguments[start : start + _MOST_ARGUMENTS]
