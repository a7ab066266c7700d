"""Groups: a family or an office with a lasting link."""

from pydantic import Field

from kabal_protocol.api.boards import BoardEntry
from kabal_protocol.api.challenges import ChallengeSummary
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
    """One for each daily, challenge and group race, and one for each player beaten in it."""
    races: int
    """The group's races that they scored in."""
    wins: int
    """How many of those they won."""
    dailies: int
    """The daily deals that they scored in."""
    challenges: int = 0
    """The group's challenges that they scored in. One belongs to the week of its first try."""


class Newcomer(Shape):
    """Someone who has asked to join a group."""

    player: str
    name: str
    label: str


class GroupPage(Shape):
    """A group. Where the owner approves newcomers, only members see members and results."""

    id: str
    """As it was asked for. After a new link it works for members, and the link's for anyone."""
    name: str
    """The group's name."""
    link: str
    """The invitation. Whoever has it may see this page and join, or ask to."""
    reach: Reach
    """Who can open the link."""
    owner: str
    """A player's id."""
    is_member: bool
    """Whether the asking player is a member."""
    is_owner: bool
    """Whether the asking player owns it."""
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
    """The latest races in the group's room, ranked or not."""
    matches: list[PastMatch] = Field(default_factory=list)
    """The latest 20 that have ended in the group's room, newest first."""
    challenges: list[ChallengeSummary] = Field(default_factory=list)
    """For members: those that have not ended, the soonest to close first."""
    day: str = ""
    """Today, unless another was asked for."""
    former: list[GroupMember] = Field(default_factory=list)
    """Those who scored in that week and have left, with the rank that they would have had."""
    asks_approval: bool = False
    """Whether newcomers wait for the owner's yes."""
    is_waiting: bool = False
    """Whether the asking player is waiting for it."""
    was_turned_down: bool = False
    """Whether the owner said no to the asking player, who has not asked again."""
    waiting: list[Newcomer] = Field(default_factory=list)
    """For the owner: those who have asked to join."""


class GroupChange(StrictShape):
    """What is left out stays as it is."""

    name: str | None = None
    """The group's new name."""
    asks_approval: bool | None = None
    """Whether newcomers wait for the owner's yes. Turning it off empties the queue."""


class NewOwner(StrictShape):
    """The member who is to own the group."""

    player: str


class MyGroups(Shape):
    """The asking player's groups."""

    groups: list[GroupSummary]
    """One for each that they are a member of."""


class GroupRoom(Shape):
    """The group's one room."""

    code: str
