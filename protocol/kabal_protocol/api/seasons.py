"""A season: a named span of days in one group, with standings and a champion."""

from datetime import date
from typing import Annotated

from pydantic import Field

from kabal_protocol.wire.shapes import Shape, StrictShape

LONGEST_SEASON = 1100
"""In days."""


class NewSeason(StrictShape):
    """A season to start."""

    name: str
    """The season's name."""
    first_day: date
    """It may be in the past."""
    last_day: date
    """A season has at most 1,100 days."""
    repeats: bool = False
    """Another as long follows each: as many months if it is whole months, else as many days."""
    best_dailies: Annotated[int, Field(ge=1, le=LONGEST_SEASON)] | None = None
    """How many of a member's dailies count. Three of every five days, unless it is given."""


class SeasonChange(StrictShape):
    """What is left out stays as it is."""

    name: str | None = None
    """The season's new name."""
    repeats: bool | None = None
    """Whether another follows it by itself."""


class Champion(Shape):
    """A season's winner."""

    player: str
    name: str
    """Empty for a player who has deleted their data."""
    label: str
    points: int
    """In the whole season."""


class SeasonSummary(Shape):
    """A season in a list."""

    id: str
    """The season's id."""
    name: str
    """The season's name."""
    first_day: str
    """The first day that counts."""
    last_day: str
    """The last day that counts."""
    repeats: bool
    """Whether another follows it by itself."""
    begun: bool
    """Whether its first day has come."""
    ended: bool
    """Whether it is over."""
    champions: list[Champion]
    """Those in first place once it has ended. There are none if nobody scored."""


class SeasonList(Shape):
    """A group's seasons."""

    seasons: list[SeasonSummary]
    """The latest to end comes first."""


class SeasonStanding(Shape):
    """One player's line in a season."""

    player: str
    name: str
    """Empty for a player who has deleted their data."""
    label: str
    rank: int
    points: int
    """From their best daily deals and every planned match."""
    is_member: bool
    """False for one who has left, and keeps what they earned."""
    days: str
    """A sign for each day so far: their place in the daily from `1` to `8`, or `-` for none.

    `8` also stands for every place below it.
    """
    matches: str
    """The same for each of the season's `matches`."""


class SeasonMatch(Shape):
    """A planned match that has scored in a season."""

    id: str
    """The match's id."""
    day: str
    """The day on which it began."""


class SeasonLine(Shape):
    """One player's line in a season's chart."""

    player: str
    points: list[int]
    """In all, after each of the season's `chart_days`."""


class SeasonPage(SeasonSummary):
    """A season with its standings."""

    group_name: str
    """Its group's name."""
    today: str
    is_owner: bool
    """Whether the asking player owns the group."""
    can_delete: bool
    """Whether the owner may: not once it has ended, but for a day after it was made."""
    scale: list[int]
    """The points for each place. The last is also for every place below."""
    best_dailies: int
    """How many of a member's daily deals count."""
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
    """The group's name."""
    first_day: str
    """The season's first day."""
    last_day: str
    """The season's last day."""
    points: int
    """What they won it with."""
