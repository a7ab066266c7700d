"""A group as a value. Every transition is safe to repeat."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from kabal_protocol.api.players import GroupSummary
from kabal_protocol.reasons import Reason, Refused

_MOST_REMOVED = 1000


@dataclass(frozen=True, slots=True, kw_only=True)
class Group:
    format: Literal[1] = 1
    id: str
    """Also the key to it: whoever knows the id may look and join."""
    name: str
    members: tuple[str, ...]
    """In order of joining. The first is the owner, so a group passes on by itself."""
    removed: tuple[str, ...] = ()
    room: str | None = None
    """The code of its latest room, which may have closed."""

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

    def joined_by(self, player: str, most: int) -> Self:
        self.check_welcome(player)
        if player in self.members:
            return self
        if len(self.members) >= most:
            raise Refused(Reason.GROUP_FULL, f"at most {most} members")
        return replace(self, members=(*self.members, player))

    def left_by(self, player: str) -> Self:
        return replace(self, members=tuple(id for id in self.members if id != player))

    def merged(self, keep: str, other: str) -> Self:
        """The kept player joined when the first of the two did, and so owns what either owned."""

        def as_one(ids: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(dict.fromkeys(keep if id == other else id for id in ids))

        members = as_one(self.members)
        removed = tuple(id for id in as_one(self.removed) if id not in members)
        return replace(self, members=members, removed=removed)

    def renamed(self, by: str, name: str) -> Self:
        self._check_owner(by)
        return replace(self, name=name)

    def without(self, by: str, player: str) -> Self:
        self._check_owner(by)
        if player == by:
            raise Refused(Reason.BAD_MESSAGE, "an owner leaves, and cannot be removed")
        if player in self.removed:
            return self
        if player not in self.members:
            raise Refused(Reason.NO_SUCH_PLAYER, "no member has that id")
        return replace(self.left_by(player), removed=(*self.removed[-_MOST_REMOVED:], player))

    def _check_owner(self, player: str) -> None:
        if player != self.owner:
            raise Refused(Reason.NOT_OWNER)
