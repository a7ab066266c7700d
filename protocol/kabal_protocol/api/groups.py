"""Groups: a family or an office with a lasting link."""

from pydantic import Field

from kabal_protocol.api.boards import BoardEntry
from kabal_protocol.api.matches import PastMatch
from kabal_protocol.api.players import GroupSummary, PastRaces
from kabal_protocol.wire.shapes import Reach, Shape


class GroupMember(Shape):
    """A member, with their line in this week's table."""

    player: str
    name: str
    label: str
    rank: int
    points: int
    """One for each daily and group race, and one for each player beaten in it."""
    races: int
    wins: int
    dailies: int


class GroupPage(Shape):
    id: str
    name: str
    link: str
    """The invitation. Whoever has it may see this page and join."""
    reach: Reach
    owner: str
    """A player's id."""
    is_member: bool
    is_owner: bool
    in_room: int
    """How many people are in the group's room now."""
    today: str
    daily: list[BoardEntry]
    """Today's daily, ranked among the members."""
    week: str
    """This week's Monday."""
    members: list[GroupMember]
    """Every member, most points first."""
    past: PastRaces
    matches: list[PastMatch] = Field(default_factory=list)
    """The latest 20 that have ended in the group's room, newest first."""


class MyGroups(Shape):
    groups: list[GroupSummary]


class GroupRoom(Shape):
    code: str
