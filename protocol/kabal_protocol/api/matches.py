"""A match: several races in one room, with a table and a champion."""

from typing import Literal

from pydantic import Field

from kabal_protocol.wire.shapes import Millis, RacerKind, Shape

TieBreak = Literal["firsts", "cards", "time"]


class MatchScore(Shape):
    """What one race gave one player."""

    place: int | None
    """The place that scored: with handicaps, the adjusted one."""
    points: int
    """One for racing, and one for each player beaten. 0 for someone who was idle."""
    plain_place: int | None
    """As in the race's own results."""
    score: int | None = None
    """With handicaps: a point for each card up, and more for a fast win."""
    bonus: int | None = None
    """With handicaps: what was added to `score`. The highest sum takes first place."""


class MatchStanding(Shape):
    """One player's line in a match."""

    player: str
    name: str
    """Empty for a player who has deleted their data."""
    label: str
    kind: RacerKind
    """Who or what played."""
    rank: int
    """With no points, first place makes no champion."""
    points: int
    """In all races together."""
    plain_points: int
    """What they would have without handicaps."""
    gained: int
    """Points from the latest race."""
    rose: int
    """Ranks climbed in the latest race: below 0 for a fall, and 0 for a newcomer."""
    firsts: int
    """How many first places they have."""
    cards: int
    """Cards up, in all races together."""
    time_ms: int
    """Their time, in all races together."""
    tie_break: TieBreak | None
    """What puts them ahead of the next rank, when that has as many points."""
    scores: list[MatchScore | None]
    """For each of the match's `races`. Null where they did not race."""
    team: int | None = None
    """From 1, in a match with teams."""
    filled_in: int = 0
    """Of `points`. In a party, a race that was missed or joined late gives at least its average."""


class TeamStanding(Shape):
    """One team's line in a match."""

    team: int
    """From 1."""
    rank: int
    """With no points, first place makes no champion."""
    points: float
    """The mean of its players' points."""


class MatchPage(Shape):
    """A match with its standings."""

    id: str
    """The match's id."""
    of: int
    """How many races it was to have. One that was ended early has fewer."""
    races: list[str]
    """The ids of those that have ended, in order."""
    ended: bool
    """Whether it is over."""
    handicaps: bool
    """Whether it is evened out with bonuses."""
    started_at: Millis
    """When it began."""
    standings: list[MatchStanding]
    """All who have raced in it, best first, but for the removed, the banned and the struck."""
    teams: list[TeamStanding] = Field(default_factory=list)
    """Best first. A team with nobody in `standings` is left out."""
    party: bool = False
    """Whether it is a party."""
    made_up: list[str] = Field(default_factory=list)
    """The ids of those who are shown by a name that their room made up."""


class PastMatch(Shape):
    """An ended match in a list."""

    id: str
    """The match's id."""
    started_at: Millis
    """When it began."""
    races: int
    """How many races it had."""
    racers: int
    """How many took part."""
    champions: list[str]
    """The names in first place. A deleted player's is empty."""
    own_rank: int | None
    """Of the player whose page this is or, in a group, of the asking player. Null for a party."""
