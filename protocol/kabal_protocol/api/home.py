"""What the front page shows someone who has played, in one reply."""

from kabal_protocol.api.basics import RoomSummary
from kabal_protocol.api.daily import Attempt
from kabal_protocol.api.news import NewsItem
from kabal_protocol.api.players import GroupSummary, Streak
from kabal_protocol.api.schedule import ScheduledMatch
from kabal_protocol.wire.shapes import Shape


class HomeGroup(GroupSummary):
    """One of the player's groups, on the front page."""

    next_match: ScheduledMatch | None
    """The soonest planned match."""
    is_match_on: bool
    """Whether a scheduled match is being played now."""


class HomePage(Shape):
    """What the front page shows."""

    news: list[NewsItem]
    """Newest first."""
    attempt: Attempt
    """At today's daily."""
    streak: Streak
    """The asking player's."""
    groups: list[HomeGroup]
    """A match that is on comes first, then the soonest one, and then the rest by name."""
    game: str | None
    """The code of the room where the player has a game to finish, begun on any device."""
    rooms: dict[str, RoomSummary | None]
    """For each code that was asked about, null if its room has closed."""
