"""One day of the daily deal, and a month of them. Neither holds a card of a secret deal."""

from typing import Literal

from kabal_protocol.api.players import Badge, Outcome, Streak
from kabal_protocol.wire.shapes import Millis, Rules, Shape


class Attempt(Shape):
    """The asking player's first attempt."""

    state: Literal["none", "running", "ended"] = "none"
    """How far it has come."""
    room: str | None = None
    """The code to join while it is running."""
    result: Outcome | None = None
    """Set once it has ended."""
    rank: int | None = None
    """Null for an attempt that reached no board, such as a very short one."""


class CalendarDay(Shape):
    """One day of the daily deal."""

    day: str
    """Its date."""
    players: int
    """Entries on the day's board."""
    is_open: bool
    """Whether the day's seed, records and reviews may be seen."""
    attempt: Attempt
    """The asking player's first try."""
    won_later: bool = False
    """The asking player has won this deal, but not at the first attempt."""


class DailyDay(CalendarDay):
    """One day of the daily deal, in full."""

    today: str
    now: Millis
    next_deal_at: Millis
    """When today ends."""
    rules: Rules | None
    """Null, like `commitment`, for a past day that nobody has played."""
    commitment: str | None
    """The deal's fingerprint: the SHA-256 of its seed."""
    seed: str | None
    """Null until the day is open."""
    streak: Streak
    """The asking player's, as of now."""
    picture: str | None = None
    """The ended first attempt as a line of bars, such as ▁▂▂▄▆█, which gives no card away."""


class Calendar(Shape):
    """A month of daily deals."""

    month: str
    """YYYY-MM."""
    today: str
    days: list[CalendarDay]
    """From the month's first day to its last, or to today."""
    badge: Badge | None = None
    """Set once the asking player has won every day of the month."""
