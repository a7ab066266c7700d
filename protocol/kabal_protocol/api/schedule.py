"""A group's scheduled matches, and the calendar that lists them."""

from typing import Annotated

from pydantic import Field

from kabal_protocol.wire.matches import MOST_RACES
from kabal_protocol.wire.shapes import Millis, Rules, Shape, StrictShape

MOST_SCHEDULED = 20
"""Matches that one group may have ahead of it. A weekly one counts once."""
NOTICE_MS = 60 * 60_000
"""A match scores in a season only if its time was set at least this long before its start."""

_YEAR_9000 = 221_845_392_000_000
_Moment = Annotated[Millis, Field(lt=_YEAR_9000)]
_Races = Annotated[int, Field(ge=1, le=MOST_RACES)]
_Zone = Annotated[str, Field(max_length=64)]


class Scheduling(StrictShape):
    """A match to plan."""

    starts_at: _Moment
    """After now, and before the year 9000."""
    races: _Races = 1
    """How many races it has."""
    weekly: bool = False
    """Whether it comes again every week."""
    zone: _Zone | None = None
    """Where a weekly match keeps its time of day, such as `Europe/Oslo`. Null is the server's."""
    rules: Rules | None = None
    """Null is the room's if the owner set those, or else the standard ones."""


class Rescheduling(StrictShape):
    """What is left out stays as it is."""

    starts_at: _Moment | None = None
    """Its new time."""
    races: _Races | None = None
    """How many races it has."""
    weekly: bool | None = None
    """Whether it comes again every week."""
    zone: _Zone | None = None
    """Where a weekly match keeps its time of day."""
    rules: Rules | None = None
    """What its races are played under."""
    only: _Moment | None = None
    """A weekly match's next start, to change that week alone. It becomes a match of its own."""


class ScheduledMatch(Shape):
    """A planned match."""

    id: str
    """The plan's id, which is not that of a match played from it."""
    starts_at: Millis
    """The next start. It is in the past while the match waits for someone to come."""
    races: int
    """How many races it has."""
    weekly: bool
    """Whether it comes again every week."""
    zone: str
    """Where it keeps its time of day."""
    rules: Rules | None = None
    """As in `Scheduling`."""
    short_notice: bool = False
    """Whether the next start was set less than an hour ahead, and so gives no season points."""


class GroupSchedule(Shape):
    """A group's planned matches."""

    now: Millis
    matches: list[ScheduledMatch]
    """Those that have yet to start, soonest first."""
    running: str | None
    """The id of the scheduled match that is being played, as in `/api/matches/{id}`."""
    zone: str = "UTC"
    """The server's time zone, for a client that does not know its own."""


class CalendarAddress(Shape):
    """Where a calendar app fetches a group's planned matches."""

    url: str
    """For one member's calendar app. It needs no token, so keep it secret."""
