"""A season: a named span of days in one group, with standings and a champion."""

from datetime import date
from typing import Annotated

from pydantic import Field

from kabal_protocol.wire.shapes import Shape, StrictShape

LONGEST_SEASON = 1100
"""In days."""


class NewSeason(StrictShape):
    name: str
    first_day: date
    last_day: date
    repeats: bool = False
    """Another as long follows each: as many months if it is whole months, else as many days."""
    best_dailies: Annotated[int, Field(ge=1, le=LONGEST_SEASON)] | None = None
    """How many of a member's dailies count. Three of every five days, unless it is given."""


class SeasonChange(StrictShape):
    name: str | None = None
    repeats: bool | None = None


class Champion(Shape):
    player: str
    name: str
    """Empty for a player who has deleted their data."""
    label: str
    points: int


class SeasonSummary(Shape):
    id: str
    name: str
    first_day: str
    last_day: str
    repeats: bool
    """Whether another follows it by itself."""
    begun: bool
    ended: bool
    champions: list[Champion]
    """Those in first place once it has ended. There are none if nobody scored."""


class SeasonList(Shape):
    seasons: list[SeasonSummary]
    """The latest to end comes first."""


class SeasonStanding(Shape):
    player: str
    name: str
    """Empty for a player who has deleted their data."""
    label: str
    rank: int
    points: int
    is_member: bool
    """False for one who has left, and keeps what they earned."""
    days: str
    """A sign for each day so far: their place in the daily from `1` to `8`, or `-` for none.

    `8` also stands for every place below it.
    """
    matches: str
    """The same for each of the season's `matches`."""


class SeasonMatch(Shape):
    id: str
    day: str


class SeasonLine(Shape):
    player: str
    points: list[int]
    """In all, after each of the season's `chart_days`."""


class SeasonPage(SeasonSummary):
    group_name: str
    today: str
    is_owner: bool
    can_delete: bool
    """Whether the owner may: not once it has ended, but for a day after it was made."""
    scale: list[int]
    """The points for each place. The last is also for every place below."""
    best_dailies: int
    matches: list[SeasonMatch]
    """The scheduled matches that have scored, in order."""
    standings: list[SeasonStanding]
    """Best first: every member, and whoever earned points and has left."""
    chart_days: list[int]
    """Counts of days since the start, from 0 to all that have begun."""
    chart: list[SeasonLine]
    """For the first five with points, and the asking player."""


class Title(Shape):
    """A season that a player has won."""

    season: str
    """Its name. A title names no id, since a group's id may open the group."""
    group: str
    first_day: str
    last_day: str
    points: int
