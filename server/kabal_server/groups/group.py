"""A group as a value. Every transition is safe to repeat."""

import hashlib
from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Self

from kabal_protocol.api.players import GroupSummary
from kabal_protocol.reasons import Reason, Refused
from kabal_server.groups.stays import Stay

MEMBERS_ONLY = "members-"
MOST_LINKS = 1000
_MOST_REMOVED = 1000


def as_one(ids: tuple[str, ...], keep: str, other: str) -> tuple[str, ...]:
    """After a merge."""
    return tuple(dict.fromkeys(keep if id == other else id for id in ids))


def _but(ids: tuple[str, ...], *players: str) -> tuple[str, ...]:
    return tuple(id for id in ids if id not in players)


@dataclass(frozen=True, slots=True, kw_only=True)
class Group:
    id: str
    """Also its first link, so only members are told it."""
    name: str
    members: tuple[str, ...]
    """The owner, and then in order of joining, so a group passes on by itself."""
    removed: tuple[str, ...] = ()
    room: str | None = None
    """The code of its latest room, which may have closed."""
    stays: tuple[Stay, ...] = ()
    """They follow `members` as a change is stored."""
    links: tuple[str, ...] = ()
    """Each replaced the one before, and the first replaced the group's id."""
    asks_approval: bool = False
    waiting: tuple[str, ...] = ()
    turned_down: tuple[str, ...] = ()
    """Kept only so that they can be told, until they ask again."""

    @property
    def link(self) -> str:
        """The key to it: whoever has this may look, and join or ask to."""
        return self.links[-1] if self.links else self.id

    @property
    def members_link(self) -> str:
        """For chats and calendars, which others read too. It opens the group for members alone."""
        return MEMBERS_ONLY + hashlib.sha256(self.id.encode()).hexdigest()[:24]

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
        """A link that has been replaced is as good as a wrong one, except to those it let in."""
        if link != self.link and player not in self.members and player not in self.waiting:
            self.check_welcome(player)
            raise Refused(Reason.NO_SUCH_GROUP)

    def shows_itself_to(self, player: str) -> bool:
        return player in self.members or not self.asks_approval

    def joined_by(self, player: str, most: int) -> Self:
        self.check_welcome(player)
        if player in self.members or player in self.waiting:
            return self
        if not self.asks_approval:
            return self._with(player, most)
        if len(self.waiting) >= most:
            raise Refused(Reason.GROUP_FULL, f"at most {most} can wait")
        turned_down = _but(self.turned_down, player)
        return replace(self, waiting=(*self.waiting, player), turned_down=turned_down)

    def approved(self, by: str, player: str, most: int) -> Self:
        self.check_owner(by)
        if player in self.members:
            return self
        if player not in self.waiting:
            raise Refused(Reason.NO_SUCH_PLAYER, "nobody with that id has asked to join")
        return self._with(player, most)

    def left_by(self, player: str) -> Self:
        return replace(
            self,
            members=_but(self.members, player),
            waiting=_but(self.waiting, player),
            turned_down=_but(self.turned_down, player),
        )

    def merged(self, keep: str, other: str) -> Self:
        """The kept player joined when the first of the two did, and so owns what either owned."""
        members = as_one(self.members, keep, other)
        removed = _but(as_one(self.removed, keep, other), *members)
        waiting = _but(as_one(self.waiting, keep, other), *members, *removed)
        stays = tuple(replace(it, player=keep) if it.player == other else it for it in self.stays)
        group = replace(self, members=members, removed=removed, waiting=waiting, stays=stays)
        turned_down = _but(as_one(self.turned_down, keep, other), *members, *removed, *waiting)
        return replace(group, turned_down=turned_down)

    def changed(self, by: str, name: str | None, asks_approval: bool | None) -> Self:
        self.check_owner(by)
        group = replace(self, name=name or self.name)
        if asks_approval is None or asks_approval == self.asks_approval:
            return group
        return replace(group, asks_approval=asks_approval, waiting=(), turned_down=())

    def with_link(self, by: str, link: str) -> Self:
        """Those who were waiting came by the old link, and are shut out with it."""
        self.check_owner(by)
        return replace(self._relinked(link), waiting=())

    def handed_over(self, by: str, player: str) -> Self:
        if player == self.owner and by in self.members:
            return self
        self.check_owner(by)
        if player not in self.members:
            raise Refused(Reason.NO_SUCH_PLAYER, "no member has that id")
        return replace(self, members=(player, *self.left_by(player).members))

    def passed_on(self, banned: Container[str]) -> Self:
        """From an owner who is banned to the next member who is not."""
        heir = next((id for id in self.members if id not in banned), None)
        return replace(self, members=(heir, *_but(self.members, heir))) if heir else self

    def without(self, by: str, player: str, link: str) -> Self:
        """A member is removed for good, and `link` replaces theirs. A newcomer may ask again."""
        self.check_owner(by)
        if player in self.waiting:
            turned_down = (*self.turned_down[-_MOST_REMOVED:], player)
            return replace(self.left_by(player), turned_down=turned_down)
        if player == by:
            raise Refused(Reason.BAD_MESSAGE, "an owner leaves, and cannot be removed")
        if player in self.removed:
            return self
        if player not in self.members:
            raise Refused(Reason.NO_SUCH_PLAYER, "no member has that id")
        removed = (*self.removed[-_MOST_REMOVED:], player)
        return replace(self.left_by(player)._relinked(link), removed=removed)

    def _relinked(self, link: str) -> Self:
        return replace(self, links=tuple(dict.fromkeys((*self.links, link)))[-MOST_LINKS:])

    def _with(self, player: str, most: int) -> Self:
        if len(self.members) >= most:
            raise Refused(Reason.GROUP_FULL, f"at most {most} members")
        return replace(self, members=(*self.members, player), waiting=_but(self.waiting, player))
