"""A player's public page, and what players may do with their own data."""

from typing import Literal

from pydantic import Field

from kabal_protocol.api.matches import PastMatch
from kabal_protocol.api.races import EndedRace
from kabal_protocol.api.seasons import Title
from kabal_protocol.wire.shapes import Millis, RoomKind, Rules, Shape, StrictShape, Unranked


class Naming(StrictShape):
    name: str


class NewPlayer(Naming):
    bot: bool = False


class Outcome(Shape):
    """How one seat did in one race."""

    race: str
    seat: int
    rules: Rules
    place: int | None
    """As on the results screen."""
    won: bool
    cards: int
    time_ms: int | None
    moves: int
    undos: int
    restarts: int


class PastRace(Shape):
    id: str
    kind: RoomKind
    day: str | None
    rules: Rules
    unranked: Unranked | None
    started_at: Millis
    racers: int
    winners: list[str]
    """The names in first place. A deleted player's is empty."""
    winner_labels: list[str] = Field(default_factory=list)
    """The same, with the numbers that tell namesakes apart."""
    rival: bool = False
    """Against a ghost or a bot that the server chose."""
    best: Outcome | None = None
    """Of the first of the winners."""
    own: Outcome | None
    """Of the player whose page this is or, in a group, of the asking player."""


class PastRaces(Shape):
    total: int
    offset: int
    races: list[PastRace]
    """Newest first."""


class Streak(Shape):
    """Days on which the first attempt at the daily got a card up."""

    current: int
    """Today does not break it until today is over."""
    longest: int
    days_played: int


class Badge(Shape):
    """A month in which the player has won the daily of every day."""

    month: str
    """YYYY-MM."""
    won_later: int
    """How many of its days were not won at the first attempt."""


class RatingPoint(Shape):
    at: Millis
    rating: int


class Rival(Shape):
    """How often the page's player was placed ahead of, behind and level with this one."""

    player: str
    name: str
    label: str
    ahead: int
    behind: int
    level: int


class PlayerPage(Shape):
    player: str
    name: str
    label: str = ""
    bot: bool
    ranked_races: int
    """Ranked races of two or more people, from which `wins`, `rating` and `rivals` come."""
    wins: int
    rating: int | None
    ratings: list[RatingPoint]
    """The rating after each of the latest races, oldest first."""
    best_times: list[Outcome]
    """The fastest win for each difficulty, with and without undo, fastest first."""
    streak: Streak
    rivals: list[Rival]
    """Those met most often come first."""
    past: PastRaces
    matches: list[PastMatch] = Field(default_factory=list)
    """The latest 20 that have ended, newest first."""
    titles: list[Title] = Field(default_factory=list)
    """The seasons that they have won, newest first."""
    badges: list[Badge] = Field(default_factory=list)
    """Newest first."""


class Devices(Shape):
    count: int
    """Tokens that sign in as this player, the asking one included."""
    has_link: bool


class RivalChoice(StrictShape):
    offer_runs: bool
    """Whether others may get the player's recorded wins as their rival."""


class PersonalLink(Shape):
    url: str
    """`/link#secret`. Only its hash is stored, so it is shown once."""
    secret: str


class LinkSecret(StrictShape):
    secret: str


class GroupSummary(Shape):
    id: str
    name: str
    members: int
    is_owner: bool


class MyData(Shape):
    format: Literal[1] = 1
    created_at: Millis
    last_visit: Millis | None = None
    page: PlayerPage
    """With every rating and every rival."""
    devices: Devices
    offer_runs: bool = True
    groups: list[GroupSummary]
    races: list[EndedRace]
    """Each holds the player's own result alone."""
