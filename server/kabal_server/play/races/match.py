"""A match as it is kept for good: which races it has. Its table follows from their results."""

from dataclasses import dataclass, replace
from typing import Self

from pydantic import TypeAdapter

from kabal_protocol.wire.shapes import Millis
from kabal_server.runtime.jump import Jump


@dataclass(frozen=True, slots=True, kw_only=True)
class Match:
    id: str
    group: str | None
    of: int
    handicaps: bool
    started_at: Millis
    scheduled: bool = False
    """Started by its group's schedule."""
    short_notice: bool = False
    """Its time was set too late for the members to count on it."""
    pause_ms: int = 0
    """In a scheduled match: how long the standings show before the next race."""
    races: tuple[str, ...] = ()
    """Those that have ended."""
    ended_at: Millis | None = None

    @property
    def is_for_season(self) -> bool:
        return self.scheduled and not self.short_notice

    def without_jump(self, jump: Jump) -> Self:
        ended_at = self.ended_at and jump.true_time(self.ended_at)
        return replace(self, started_at=jump.true_time(self.started_at), ended_at=ended_at)


_JSON = TypeAdapter(Match)
pack_match, unpack_match = _JSON.dump_json, _JSON.validate_json
