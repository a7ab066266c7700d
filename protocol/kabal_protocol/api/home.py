"""What the front page shows someone who has played, in one reply."""

from kabal_protocol.api.basics import RoomSummary
from kabal_protocol.api.daily import Attempt
from kabal_protocol.api.players import GroupSummary, Streak
from kabal_protocol.api.schedule import ScheduledMatch
from kabal_protocol.wire.shapes import Shape


class HomeGroup(GroupSummary):
    next_match: ScheduledMatch | None
    is_match_on: bool
    """Whether a scheduled match is being played now."""


class HomePage(Shape):
    attempt: Attempt
    """At today's daily."""
    streak: Streak
    groups: list[HomeGroup]
    """A match that is on comes first, then the soonest one, and then the rest by name."""
    game: str | None
    """The code of the room where the player has a game to finish, begun on any device."""
    rooms: dict[str, RoomSummary | None]
    """For each code that was asked about, null if its room has closed."""
