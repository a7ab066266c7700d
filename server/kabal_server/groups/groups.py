"""What members and owners do with a group, and the one room that each may have."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from kabal_protocol.api.groups import GroupChange
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import Rules
from kabal_server.groups.group import MEMBERS_ONLY, Group
from kabal_server.groups.stays import by_now
from kabal_server.groups.stored import StoredGroups
from kabal_server.play.rooms import lobby, match_play
from kabal_server.play.rooms.opening import room_for_friends
from kabal_server.play.rooms.player_changes import expel
from kabal_server.play.rooms.room import Room
from kabal_server.play.rooms.rooms import Rooms
from kabal_server.players.names import check_name
from kabal_server.players.players import Player, Players
from kabal_server.results.boards.boards import Board
from kabal_server.results.ledger import Ledger
from kabal_server.settings import Settings
from kabal_server.store import Locks, Store
from kabal_server.store.clock import Jump

LONGEST_NAME = 40


class Groups:
    def __init__(
        self, store: Store, settings: Settings, players: Players, rooms: Rooms, ledger: Ledger
    ) -> None:
        self._store = store
        self._stored = StoredGroups(store, settings, players)
        self._most_members = settings.max_group_members
        self._players = players
        self._rooms = rooms
        self._ledger = ledger
        self._locks = Locks()
        self.on_left: list[Callable[[str, str], Awaitable[None]]] = []
        """Told the ids of a group and of a player who has left it or been removed."""

    async def get(self, id: str) -> Group:
        """By its own id, whoever asks. What a request names goes through `open`."""
        return await self._stored.get(id)

    async def find(self, id: str | None) -> Group | None:
        """As `get`, for an id that was noted earlier. None once its last member has left."""
        with suppress(Refused):
            return await self.get(id) if id else None
        return None

    async def members_of(self, id: str) -> tuple[str, ...]:
        return group.members if (group := await self.find(id)) else ()

    def every(self) -> AsyncIterator[Group]:
        return self._stored.every()

    async def open(self, link: str, player: str | None) -> Group:
        """The present link opens the group for anyone, and any other for its members."""
        if link.startswith(MEMBERS_ONLY):
            for group in await self._stored.of(player) if player else ():
                if group.members_link == link:
                    return group
            raise Refused(Reason.NOT_IN_GROUP, "that link opens the group for its members alone")
        group = await self._stored.get(await self._stored.id_behind(link))
        group.check_link(link, player)
        return group

    async def of(self, player: str, *, ever: bool = False) -> list[Group]:
        """With `ever`, also those that the player has left."""
        groups = await self._stored.of(player, ever=ever)
        return sorted(groups, key=lambda group: (group.name.casefold(), group.id))

    async def create(self, owner: str, name: str) -> Group:
        name = check_name(name, LONGEST_NAME)
        group = await self._stored.add(Group(id=_new_id(), name=name, members=(owner,)))
        await self._players.keep([owner])
        return group

    async def change(self, id: str, by: str, change: GroupChange) -> Group:
        name = None if change.name is None else check_name(change.name, LONGEST_NAME)
        return await self._stored.change(
            id, by, lambda group: group.changed(by, name, change.asks_approval)
        )

    async def replace_link(self, id: str, by: str) -> Group:
        link = _new_id()
        return await self._stored.change(id, by, lambda group: group.with_link(by, link))

    async def hand_over(self, id: str, by: str, player: str) -> Group:
        if await self._players.banned_among([player]):
            raise Refused(Reason.NO_SUCH_PLAYER, "a banned player cannot own a group")
        return await self._stored.change(id, by, lambda group: group.handed_over(by, player))

    async def follow_ban(self, player: str) -> None:
        """Once it is set or lifted. Storing a group passes it on from an owner who is banned."""
        for group in await self._stored.of(player):
            with suppress(Refused):  # Its last member has just left.
                await self._stored.change(group.id, player, lambda it: it)

    async def join(self, link: str, player: str) -> Group:
        """Or ask to, where the owner approves newcomers."""

        def join(group: Group) -> Group:
            group.check_link(link, player)  # It may have just been replaced.
            return group.joined_by(player, self._most_members)

        group = await self._stored.change((await self.open(link, player)).id, player, join)
        await self._players.keep([player])
        return group

    async def approve(self, id: str, by: str, player: str) -> Group:
        await self._players.public_profile(player)
        return await self._stored.change(
            id, player, lambda group: group.approved(by, player, self._most_members)
        )

    async def leave(self, id: str, player: str) -> None:
        """The group ends with its last member."""
        await self._take_out(id, player, lambda group: group.left_by(player))

    async def leave_all(self, player: str) -> None:
        """For a deletion. It reads every group, since no list says where a player is waiting."""
        async for group in self._stored.every():
            if group.left_by(player) != group:
                with suppress(Refused):  # Its last member has just left.
                    await self.leave(group.id, player)
        await self._stored.forget(player)

    async def remove(self, id: str, by: str, player: str) -> Group:
        link = _new_id()
        group = await self._take_out(id, player, lambda group: group.without(by, player, link))
        if player in group.removed and (room := await self.room_of(group)):
            await self._rooms.change_if_open(
                room.code,
                lambda r, now: expel(match_play.set_removed(r, player, removed=True), player, now),
            )
        return group

    async def merge(self, keep: str, other: str) -> None:
        """It reads every group, since no list says which have removed a player."""
        async for group in self._stored.every():
            if group.merged(keep, other) != group:
                with suppress(Refused):  # Its last member has just left.
                    await self._stored.change(
                        group.id, keep, lambda it: it.merged(keep, other), capped=False
                    )
        await self._stored.forget(other)

    async def undo(self, jump: Jump) -> None:
        def redated(group: Group) -> Group:
            return replace(group, stays=by_now(group.stays, self._stored.today()))

        async for group in self._stored.every():
            if redated(group) != group:
                with suppress(Refused):  # Its last member has just left.
                    await self._stored.change(group.id, group.owner, redated, capped=False)

    async def room_of(self, group: Group) -> Room | None:
        if group.room:
            with suppress(Refused):
                room = await self._rooms.peek(group.room)
                # A closed room's code may have gone to strangers since.
                return room if room.group == group.id else None
        return None

    async def check_entry(self, code: str, player: str) -> bool:
        """Refuse whoever the room's group has removed. True for a member of that group."""
        group = await self.find((await self._rooms.peek(code)).group)
        if group is None:
            return False
        group.check_welcome(player)
        return player in group.members

    async def is_owner(self, id: str | None, player: str) -> bool:
        group = await self.find(id)
        return group is not None and group.owner == player

    async def race_now(self, id: str, player: Player, rules: Rules | None = None) -> str:
        """The code of the group's room. Of those who open one at once, the first decides."""
        async with self._locks.at(id):
            seen = await self.get(id)
            seen.check_member(player.id)
            if room := await self.room_of(seen):
                return room.code
            room = room_for_friends(player, self._store.now(), group=id)
            code = await self._rooms.create(replace(room, rules=rules or room.rules))
            group = await self._stored.change(
                id, player.id, lambda it: replace(it, room=code) if it.room == seen.room else it
            )
        if group.room != code:
            await self._rooms.change(code, lambda room, now: lobby.leave(room, player.id, now))
        assert group.room
        return group.room

    async def _take_out(self, id: str, player: str, transition: Callable[[Group], Group]) -> Group:
        boards = await self._ledger.reader()
        played = await boards.scores(Board.daily(self._stored.today()), [player])
        group = await self._stored.change(id, player, transition, has_played=bool(played))
        for listener in self.on_left:
            await listener(id, player)
        return group


def _new_id() -> str:
    return secrets.token_hex(12)
