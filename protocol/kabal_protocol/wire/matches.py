"""What a room's members know of its match. The table is at `GET /api/matches/{id}`."""

from typing import Annotated

from pydantic import Field

from kabal_protocol.wire.shapes import Millis, Shape, StrictShape

MOST_RACES = 20


class MatchChoice(StrictShape):
    races: Annotated[int, Field(ge=1, le=MOST_RACES)] = 3
    handicaps: bool = False


class MatchState(Shape):
    id: str
    of: int
    """How many races it is to have."""
    races: list[str]
    """The ids of those that have ended, in order."""
    ended: bool
    handicaps: bool
    scheduled: bool = False
    """Started by its group's schedule. It goes from race to race by itself."""
    next_race_at: Millis | None = None
    """Between the races of a scheduled match: when the next countdown begins."""


class UpcomingMatch(Shape):
    starts_at: Millis
    races: int
