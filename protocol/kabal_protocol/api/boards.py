"""A page of a leaderboard."""

from typing import Literal

from kabal_protocol.wire.shapes import Rules, Shape

BoardName = Literal["wins", "fastest", "rating", "daily"]
Period = Literal["today", "week", "all"]


class BoardEntry(Shape):
    """The fields from `race` on describe one run, and are null on `wins` and `rating`."""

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
    moves: int | None = None
    undos: int | None = None
    restarts: int | None = None
    days_played: int | None = None
    """On `daily` only."""


class BoardPage(Shape):
    board: BoardName
    period: Period
    """`today` for any one day of `daily`."""
    day: str | None
    """The period's first day. Null for all time."""
    total: int
    """Entries on the whole board."""
    offset: int
    """How many entries come before this page."""
    entries: list[BoardEntry]
    own: BoardEntry | None
    """The entry of the player named by `around`, or else of the asking player, on any page."""
