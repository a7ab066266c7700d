"""A page of a leaderboard."""

from typing import Literal

from kabal_protocol.rules import Draw
from kabal_protocol.wire.shapes import Rules, Shape

BoardName = Literal["wins", "fastest", "rating", "daily"]
Period = Literal["today", "week", "all"]


class BoardEntry(Shape):
    """One line. The fields from `race` on describe a game, and are null on `wins` and `rating`."""

    rank: int
    """Equal values share a rank: 1, 1, 3."""
    player: str
    name: str
    label: str
    """The name, with a number after it that tells namesakes apart."""
    value: int
    """A count for `wins`, milliseconds for `fastest`, the rating, or cards up for `daily`."""
    race: str | None = None
    seat: int | None = None
    rules: Rules | None = None
    time_ms: int | None = None
    """The game's time."""
    credit_ms: int | None = None
    """What was taken off that time for a slow link."""
    moves: int | None = None
    """How many moves it had."""
    undos: int | None = None
    """How many of them were undos."""
    restarts: int | None = None
    """How many of them were restarts."""
    days_played: int | None = None
    """On `daily` only."""


class BoardPage(Shape):
    """A page of a leaderboard."""

    board: BoardName
    """Which leaderboard it is."""
    period: Period
    """`today` for any one day of `daily`."""
    day: str | None
    """The period's first day. Null for all time."""
    draw: Draw | None = None
    """On `fastest` only, whose times are all under one rule."""
    total: int
    """Entries on the whole board."""
    offset: int
    """How many entries come before this page."""
    entries: list[BoardEntry]
    """Best first."""
    own: BoardEntry | None
    """The entry of the player named by `around`, or else of the asking player, on any page."""
