"""Groups: a family or an office with a lasting link."""

from pydantic import Field

from kabal_protocol.api.boards import BoardEntry
from kabal_protocol.api.matches import PastMatch
from kabal_protocol.api.players import GroupSummary, PastRaces
from kabal_protocol.wire.shapes import Reach, Shape, StrictShape


class GroupMember(Shape):
    """A member, with their line in a week's standings."""

    player: str
    name: str
    label: str
    rank: int
    points: int
    """One for each daily and group race, and one for each player beaten in it."""
    races: int
    wins: int
    dailies: int


class Newcomer(Shape):
    player: str
    name: str
    label: str


class GroupPage(Shape):
    """Where the owner approves newcomers, only members are told of members and results."""

    id: str
    """As it was asked for. After a new link it works for members, and the link's for anyone."""
    name: str
    link: str
    """The invitation. Whoever has it may see this page and join, or ask to."""
    reach: Reach
    owner: str
    """A player's id."""
    is_member: bool
    is_owner: bool
    in_room: int
    """How many people are in the group's room now."""
    today: str
    daily: list[BoardEntry]
    """The daily of `day`, ranked among the members."""
    week: str
    """The Monday of the week that `members` tells of."""
    members: list[GroupMember]
    """Every member, most points first."""
    past: PastRaces
    matches: list[PastMatch] = Field(default_factory=list)
    """The latest 20 that have ended in the group's room, newest first."""
    day: str = ""
    """Today, unless another was asked for."""
    former: list[GroupMember] = Field(default_factory=list)
    """Those who scored in that week and have left, with the rank that they would have had."""
    asks_approval: bool = False
    is_waiting: bool = False
    waiting: list[Newcomer] = Field(default_factory=list)
    """For the owner: those who have asked to join."""


class GroupChange(StrictShape):
    name: str | None = None
    asks_approval: bool | None = None


class NewOwner(StrictShape):
    player: str


class MyGroups(Shape):
    groups: list[GroupSummary]


class GroupRoom(Shape):
    code: str
