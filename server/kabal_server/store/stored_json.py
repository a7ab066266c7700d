"""Dataclasses as JSON that keeps the fields of a newer release, which may run beside this one."""

import json
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

T = TypeVar("T")


class Unknown(NamedTuple):
    """A value as it was stored, and as much of it as this release could read."""

    stored: Any
    known: Any


class StoredJson(Generic[T]):
    def __init__(self, type: type[T], *identity: str) -> None:
        self._adapter = TypeAdapter(type)
        self._identity = identity
        """The fields that tell one object from the next one in its place."""

    def read(self, stored: bytes) -> tuple[T, Unknown | None]:
        """The value, and what `write` needs in order to lose nothing."""
        try:
            return self._adapter.validate_json(stored, extra="forbid"), None
        except ValidationError:
            value = self._adapter.validate_json(stored)
            return value, Unknown(json.loads(stored), self._plain(value))

    def write(self, value: T, unknown: Unknown | None) -> bytes:
        if unknown is None:
            return self._adapter.dump_json(value)
        new = self._plain(value)
        self._carry_over(*unknown, new)
        return json.dumps(new, separators=(",", ":")).encode()

    def _plain(self, value: T) -> Any:
        return self._adapter.dump_python(value, mode="json")

    def _carry_over(self, stored: Any, known: Any, new: Any) -> None:
        if isinstance(stored, list) and isinstance(new, list):
            for items in zip(stored, known, new, strict=False):
                self._carry_over(*items)
        elif isinstance(stored, dict) and isinstance(new, dict):
            if any(known.get(field) != new.get(field) for field in self._identity):
                return
            for field, value in stored.items():
                if field not in known:
                    new[field] = value
                elif field in new:
                    self._carry_over(value, known[field], new[field])
