"""Groups in the store, changed by compare-and-set, and the one room that each may have."""

import re
import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from kabal_protocol.reasons import Reason, Refused
from kabal_server.groups.group import Group
from kabal_server.players.names import check_name
from kabal_server.players.players import Player, Players
from kabal_server.rooms import lobby
from kabal_server.rooms.opening import room_for_friends
from kabal_server.rooms.player_changes import expel
from kabal_server.rooms.room import Room
from kabal_server.rooms.rooms import Rooms
from kabal_server.settings import Settings
from kabal_server.store import keys
from kabal_server.store.contention import Locks, retry_on_conflict
from kabal_server.store.scripts import Script
from kabal_server.store.store import Store
from kabal_server.store.stored_json import StoredJson, Unknown

_SAVE = Script(__file__, "save")
_JSON = StoredJson(Group)
_ID = re.compile(r"[0-9a-f]{24}")
_LONGEST_NAME = 40


class Groups:
    def __init__(self, store: Store, settings: Settings, players: Players, rooms: Rooms) -> None:
        self._store = store
        self._settings = settings
        self._players = players
        self._rooms = rooms
        self._locks = Locks()

    async def get(self, id: str) -> Group:
        return _JSON.read(await self._load(id))[0]

    async def of(self, player: str) -> list[Group]:
        ids = await self._store.call("SMEMBERS", keys.groups_of(player))
        stored = await self._store.call_each([("GET", keys.group(id.decode())) for id in ids])
        groups = [_JSON.read(group)[0] for group in stored if group]
        return sorted(groups, key=lambda group: (group.name.casefold(), group.id))

    async def create(self, owner: str, name: str) -> Group:
        name = check_name(name, _LONGEST_NAME)
        group = Group(id=secrets.token_hex(12), name=name, members=(owner,))
        await self._save(b"", group, owner)
        await self._players.keep([owner])
        return group

    async def rename(self, id: str, by: str, typed: str) -> Group:
        name = check_name(typed, _LONGEST_NAME)
        return await self._change(id, by, lambda group: group.renamed(by, name))

    async def join(self, id: str, player: str) -> Group:
        most = self._settings.max_group_members
        group = await self._change(id, player, lambda group: group.joined_by(player, most))
        await self._players.keep([player])
        return group

    async def leave(self, id: str, player: str) -> None:
        """The group ends with its last member."""
        await self._change(id, player, lambda group: group.left_by(player))

    async def remove(self, id: str, by: str, player: str) -> Group:
        group = await self._change(id, player, lambda group: group.without(by, player))
        if room := await self.room_of(group):
            await self._rooms.change_if_open(room.code, lambda r, now: expel(r, player, now))
        return group

    async def merge(self, keep: str, other: str) -> None:
        """It reads every group, since no list says which have removed a player."""
        async for found in self._store.scan(keys.group("*")):
            for stored in await self._store.for_each("GET", found):
                if stored and other.encode() in stored:
                    id = _JSON.read(stored)[0].id
                    with suppress(Refused):  # Its last member has just left.
                        await self._change(
                            id, keep, lambda it: it.merged(keep, other), capped=False
                        )
        await self._store.call("DEL", keys.groups_of(other))

    async def room_of(self, group: Group) -> Room | None:
        if group.room:
            with suppress(Refused):
                room = await self._rooms.peek(group.room)
                # A closed room's code may have gone to strangers since.
                return room if room.group == group.id else None
        return None

    async def check_entry(self, code: str, player: str) -> bool:
        """Refuse whoever the room's group has removed. True for a member of that group."""
        id = (await self._rooms.peek(code)).group
        stored = id and await self._store.call("GET", keys.group(id))
        if not stored:
            return False
        group = _JSON.read(stored)[0]
        group.check_welcome(player)
        return player in group.members

    async def race_now(self, id: str, player: Player) -> str:
        """The code of the group's room. Of those who open one at once, the first decides."""
        async with self._locks.at(id):
            seen = await self.get(id)
            seen.check_member(player.id)
            if room := await self.room_of(seen):
                return room.code
            code = await self._rooms.create(room_for_friends(player, self._store.now(), group=id))
            group = await self._change(
                id, player.id, lambda it: replace(it, room=code) if it.room == seen.room else it
            )
        if group.room != code:
            await self._rooms.change(code, lambda room, now: lobby.leave(room, player.id, now))
        assert group.room
        return group.room

    async def _load(self, id: str) -> bytes:
        stored: bytes | None = _ID.fullmatch(id) and await self._store.call("GET", keys.group(id))
        if not stored:
            raise Refused(Reason.NO_SUCH_GROUP)
        return stored

    async def _change(
        self, id: str, player: str, transition: Callable[[Group], Group], *, capped: bool = True
    ) -> Group:
        """Apply a transition that changes nobody's membership but this player's."""

        async def attempt() -> Group | None:
            was = await self._load(id)
            before, unknown = _JSON.read(was)
            group = transition(before)
            return group if await self._save(was, group, player, unknown, capped=capped) else None

        return await retry_on_conflict(attempt)

    async def _save(
        self,
        was: bytes,
        group: Group,
        player: str,
        unknown: Unknown | None = None,
        *,
        capped: bool = True,
    ) -> bool:
        most = self._settings.groups_per_player if capped else sys.maxsize
        outcome = await self._store.run(
            _SAVE,
            [keys.group(group.id), keys.groups_of(player)],
            *(was, _JSON.write(group, unknown) if group.members else b""),
            *(group.id, int(player in group.members), most),
        )
        if outcome == b"too many":
            raise Refused(Reason.TOO_MANY_GROUPS, f"at most {most}")
        return bool(outcome == b"saved")
