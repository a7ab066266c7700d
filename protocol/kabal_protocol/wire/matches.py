"""What a room's members know of its match. The table is at `GET /api/matches/{id}`."""

from typing import Annotated

from pydantic import Field

from kabal_protocol.wire.shapes import Millis, Rules, Shape, StrictShape

MOST_RACES = 20
MOST_TEAMS = 4


class MatchChoice(StrictShape):
    """A match that is yet to start."""

    races: Annotated[int, Field(ge=1, le=MOST_RACES)] = 3
    """How many races it has."""
    handicaps: bool = False
    """Whether it is evened out with bonuses."""
    teams: Annotated[int, Field(ge=2, le=MOST_TEAMS)] | None = None
    """How many teams it has. With null, each plays for themselves."""
    party: bool = False
    """Short, unranked races of draw one on easy deals, each following the last by itself."""


class MatchState(Shape):
    """How far a room's match has come. Its standings are at `/api/matches/{id}`."""

    id: str
    """The match's id."""
    of: int
    """How many races it is to have."""
    races: list[str]
    """The ids of those that have ended, in order."""
    ended: bool
    """Whether it is over."""
    handicaps: bool
    """Whether it is evened out with bonuses."""
    scheduled: bool = False
    """Started by its group's schedule. It goes from race to race by itself."""
    next_race_at: Millis | None = None
    """Between the races of a scheduled match or a party: when the next countdown begins."""
    waits_until: Millis | None = None
    """Set while no vote starts the next race, since all the other people are away."""
    teams: int | None = None
    """How many teams it has."""
    party: bool = False
    """It goes from race to race by itself, and a latecomer is dealt in at once."""
    can_end: bool = True
    """Whether the host may end it early, or change its rules."""


class UpcomingMatch(Shape):
    """A group's next planned match."""

    starts_at: Millis
    """When it is due."""
    races: int
    """How many races it has."""
    rules: Rules | None = None
    """Its rules. Null from an older server."""
