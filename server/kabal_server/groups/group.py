"""A group as a value. Every transition is safe to repeat."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from pydantic import Field

from kabal_protocol.api.players import GroupSummary
from kabal_protocol.reasons import Reason, Refused
from kabal_server.groups.roster import MOST_LINKS, Roster

_MOST_REMOVED = 1000


@dataclass(frozen=True, slots=True, kw_only=True)
class Group:
    format: Literal[1] = 1
    id: str
    """Also its first link, until the owner replaces that."""
    name: str
    members: tuple[str, ...]
    """The owner, and then in order of joining, so a group passes on by itself."""
    removed: tuple[str, ...] = ()
    room: str | None = None
    """The code of its latest room, which may have closed."""
    roster: Annotated[Roster, Field(exclude=True)] = field(default_factory=Roster)

    @property
    def link(self) -> str:
        """The key to it: whoever has this may look, and join or ask to."""
        return self.roster.links[-1] if self.roster.links else self.id

    @property
    def owner(self) -> str:
        return self.members[0]

    def summary(self, player: str) -> GroupSummary:
        return GroupSummary(
            id=self.id, name=self.name, members=len(self.members), is_owner=player == self.owner
        )

    def check_welcome(self, player: str | None) -> None:
        if player in self.removed:
            raise Refused(Reason.REMOVED, "the group's owner has removed you")

    def check_member(self, player: str) -> None:
        self.check_welcome(player)
        if player not in self.members:
            raise Refused(Reason.NOT_IN_GROUP)

    def check_owner(self, player: str) -> None:
        if player != self.owner:
            raise Refused(Reason.NOT_OWNER)

    def check_link(self, link: str, player: str | None) -> None:
        """A link that has been replaced is as good as a wrong one, to all but members."""
        if link != self.link and player not in self.members:
            raise Refused(Reason.NO_SUCH_GROUP)

    def shows_itself_to(self, player: str) -> bool:
        return player in self.members or not self.roster.asks_approval

    def joined_by(self, player: str, most: int) -> Self:
        self.check_welcome(player)
        roster = self.roster
        if player in self.members or player in roster.waiting:
            return self
        if not roster.asks_approval:
            return self._with(player, most)
        if len(roster.waiting) >= most:
            raise Refused(Reason.GROUP_FULL, f"at most {most} can wait")
        return replace(self, roster=replace(roster, waiting=(*roster.waiting, player)))

    def approved(self, by: str, player: str, most: int) -> Self:
        self.check_owner(by)
        if player in self.members:
            return self
        if player not in self.roster.waiting:
            raise Refused(Reason.NO_SUCH_PLAYER, "nobody with that id has asked to join")
        return self._with(player, most)

    def left_by(self, player: str) -> Self:
        members = tuple(id for id in self.members if id != player)
        return replace(self, members=members, roster=self.roster.without_waiting(player))

    def merged(self, keep: str, other: str) -> Self:
        """The kept player joined when the first of the two did, and so owns what either owned."""

        def as_one(ids: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(dict.fromkeys(keep if id == other else id for id in ids))

        members = as_one(self.members)
        removed = tuple(id for id in as_one(self.removed) if id not in members)
        roster = self.roster.merged(keep, other).without_waiting(*members, *removed)
        return replace(self, members=members, removed=removed, roster=roster)

    def changed(self, by: str, name: str | None, asks_approval: bool | None) -> Self:
        self.check_owner(by)
        roster = self.roster
        if asks_approval is not None and asks_approval != roster.asks_approval:
            roster = replace(roster, asks_approval=asks_approval, waiting=())
        return replace(self, name=name or self.name, roster=roster)

    def with_link(self, by: str, link: str) -> Self:
        """Those who were waiting came by the old link, and are shut out with it."""
        self.check_owner(by)
        links = tuple(dict.fromkeys((*self.roster.links, link)))[-MOST_LINKS:]
        return replace(self, roster=replace(self.roster, links=links, waiting=()))

    def handed_over(self, by: str, player: str) -> Self:
        if player == self.owner and by in self.members:
            return self
        self.check_owner(by)
        if player not in self.members:
            raise Refused(Reason.NO_SUCH_PLAYER, "no member has that id")
        return replace(self, members=(player, *self.left_by(player).members))

    def without(self, by: str, player: str) -> Self:
        """A member is removed for good. One who was waiting may ask again."""
        self.check_owner(by)
        if player in self.roster.waiting:
            return self.left_by(player)
        if player == by:
            raise Refused(Reason.BAD_MESSAGE, "an owner leaves, and cannot be removed")
        if player in self.removed:
            return self
        if player not in self.members:
            raise Refused(Reason.NO_SUCH_PLAYER, "no member has that id")
        return replace(self.left_by(player), removed=(*self.removed[-_MOST_REMOVED:], player))

    def _with(self, player: str, most: int) -> Self:
        if len(self.members) >= most:
            raise Refused(Reason.GROUP_FULL, f"at most {most} members")
        roster = self.roster.without_waiting(player)
        return replace(self, members=(*self.members, player), roster=roster)
