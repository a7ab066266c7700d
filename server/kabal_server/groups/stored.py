"""Groups in the store, each with its roster, changed by compare-and-set."""

import re
import sys
from collections.abc import AsyncIterator, Callable, Iterable
from dataclasses import replace
from datetime import date

from kabal_protocol.reasons import Reason, Refused
from kabal_server.groups.group import Group
from kabal_server.groups.roster import Roster, Stay
from kabal_server.leaderboards.days import day_at
from kabal_server.settings import Settings
from kabal_server.store import keys
from kabal_server.store.contention import retry_on_conflict
from kabal_server.store.scripts import Script
from kabal_server.store.store import Store
from kabal_server.store.stored_json import StoredJson

_SAVE = Script(__file__, "save")
_GROUP = StoredJson(Group)
_ROSTER = StoredJson(Roster, "player")
_ID = re.compile(r"[0-9a-f]{24}")

_Pair = tuple[bytes, bytes]
"""A group and its roster as they are stored, or empty."""


class StoredGroups:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._settings = settings

    def today(self) -> date:
        return day_at(self._store.now(), self._settings.timezone)

    async def get(self, id: str) -> Group:
        group = _read(stored := await self._load(id))
        if stored[1] and group.roster.following(group.members, self.today()) is group.roster:
            return group
        # A 1.0.0 node has made it, or has let somebody in or out. Unnoted, the day would drift.
        return await self.change(id, group.owner, lambda it: it, capped=False)

    async def id_behind(self, link: str) -> str:
        """What is not a link may be an id."""
        id = _ID.fullmatch(link) and await self._store.call("GET", keys.group_link(link))
        return id.decode() if id else link

    async def add_link(self, link: str, id: str) -> None:
        """It opens nothing until the group's roster has it too."""
        await self._store.call("SET", keys.group_link(link), id)

    async def of(self, player: str, *, ever: bool = False) -> list[Group]:
        sets = [keys.groups_of(player), *([keys.groups_left_by(player)] if ever else [])]
        found = await self._store.for_each("SMEMBERS", sets)
        return await self._each({id.decode() for ids in found for id in ids})

    async def every(self) -> AsyncIterator[Group]:
        async for found in self._store.scan(keys.group("*")):
            for group in await self._each(key.rpartition(":")[2] for key in found):
                yield group

    async def forget(self, player: str) -> None:
        """Which groups a player is or was in."""
        await self._store.for_each("DEL", [keys.groups_of(player), keys.groups_left_by(player)])

    async def add(self, group: Group) -> Group:
        group = replace(group, roster=group.roster.following(group.members, self.today()))
        await self._save((b"", b""), group, group.owner, capped=True)
        return group

    async def change(
        self,
        id: str,
        player: str,
        transition: Callable[[Group], Group],
        *,
        capped: bool = True,
        has_played: bool = True,
    ) -> Group:
        """Apply a transition that changes nobody's membership but this player's."""

        async def attempt() -> tuple[Group, Group] | None:
            was = await self._load(id)
            group = transition(before := _read(was))
            roster = group.roster.following(group.members, self.today(), has_played=has_played)
            group = replace(group, roster=roster)
            return (before, group) if await self._save(was, group, player, capped=capped) else None

        before, group = await retry_on_conflict(attempt)
        unused = set(before.roster.links) - set(group.roster.links if group.members else ())
        await self._store.for_each("DEL", [*map(keys.group_link, unused)])
        if not group.members:
            had_left = {keys.groups_left_by(stay.player) for stay in group.roster.stays}
            await self._store.for_each("SREM", [*had_left], id)
        return group

    async def _each(self, ids: Iterable[str]) -> list[Group]:
        names = [key for id in ids for key in (keys.group(id), keys.roster(id))]
        stored = await self._store.for_each("GET", names)
        return [_read(pair) for pair in zip(stored[::2], stored[1::2], strict=True) if pair[0]]

    async def _load(self, id: str) -> _Pair:
        if _ID.fullmatch(id):
            group, roster = await self._store.call("MGET", keys.group(id), keys.roster(id))
            if group:
                return group, roster or b""
        raise Refused(Reason.NO_SUCH_GROUP)

    async def _save(self, was: _Pair, group: Group, player: str, *, capped: bool) -> bool:
        most = self._settings.groups_per_player if capped else sys.maxsize
        has_stayed = any(stay.player == player for stay in group.roster.stays)
        standing = "member" if player in group.members else "left" if has_stayed else "stranger"
        outcome = await self._store.run(
            _SAVE,
            [
                *(keys.group(group.id), keys.roster(group.id), keys.seasons(group.id)),
                *(keys.groups_of(player), keys.groups_left_by(player)),
            ],
            *(*was, *_written(group, was), group.id, standing, most),
        )
        if outcome == b"too many":
            raise Refused(Reason.TOO_MANY_GROUPS, f"at most {most}")
        return bool(outcome == b"saved")


def _read(stored: _Pair) -> Group:
    group = _GROUP.read(stored[0])[0]
    if stored[1]:
        return replace(group, roster=_ROSTER.read(stored[1])[0])
    return replace(group, roster=Roster(stays=tuple(Stay(player=id) for id in group.members)))


def _written(group: Group, was: _Pair) -> _Pair:
    if not group.members:
        return b"", b""
    return (
        _GROUP.write(group, _GROUP.read(was[0])[1] if was[0] else None),
        _ROSTER.write(group.roster, _ROSTER.read(was[1])[1] if was[1] else None),
    )
