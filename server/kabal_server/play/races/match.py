"""A match as it is kept for good: which races it has. Its table follows from their results."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from kabal_protocol.wire.shapes import Millis


@dataclass(frozen=True, slots=True, kw_only=True)
class Teams:
    count: int
    of: dict[str, int]
    """By player, from 1. Someone who has left keeps their team."""
    is_arranged: bool = False
    """The host has moved someone, so they are not evened out at the start."""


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
    party: bool = False
    teams: Teams | None = None
    pause_ms: int = 0
    """If it goes by itself: how long the standings show before the next race."""
    races: tuple[str, ...] = ()
    """Those that have ended."""
    removed: tuple[str, ...] = ()
    """The players who were thrown out while it ran."""
    ended_at: Millis | None = None

    @property
    def goes_by_itself(self) -> bool:
        return self.scheduled or self.party

    @property
    def is_for_season(self) -> bool:
        return self.scheduled and not self.short_notice


_JSON = TypeAdapter(Match)
pack_match, unpack_match = _JSON.dump_json, _JSON.validate_json
