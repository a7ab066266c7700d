"""A restore takes the games back in time, but not who may get in.

That is noted in the store before it is erased, under a key that no restore erases. So it outlasts
an interruption, and a restore of the wrong file: an older one, or another server's.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import msgpack
from pydantic_core import from_json

from kabal_server.admin import keys
from kabal_server.admin.backups.file import Heading
from kabal_server.admin.backups.pieces import Piece, read_keys
from kabal_server.groups import keys as groups
from kabal_server.groups.group import MOST_LINKS, Group
from kabal_server.groups.stored import StoredGroups
from kabal_server.news import keys as news
from kabal_server.play import keys as play
from kabal_server.players import keys as players
from kabal_server.players.credentials import is_credential
from kabal_server.players.players import Player, Players
from kabal_server.profiles.changes import PlayerChanges
from kabal_server.results import log_copy
from kabal_server.store import Store

_SECRETS = (
    *(keys.INVITATION, keys.OPERATOR_DEVICES, keys.OPERATOR_LINKS),
    *(groups.CALENDAR_SECRETS, groups.CALENDAR_HOLDERS, news.CHATS, news.PUSH_KEY),
    play.TICKET_KEY,  # Or an older backup would void the games that wait on devices.
)
"""Keys that stay as the store has them."""
_LONGEST_DELETION_MS = 3_600_000


@dataclass(frozen=True, slots=True)
class Access:
    store: Store
    players: Players
    groups: StoredGroups
    changes: PlayerChanges

    async def is_behind(self, heading: Heading) -> bool:
        """A backup that is newer than any taken here is from where the server has moved since."""
        newest = await self.store.call("ZSCORE", keys.NEWEST_BACKUP, heading.installation)
        return newest is not None and heading.taken_at > newest

    async def give_way(self, heading: Heading) -> None:
        """To such a backup, in all but the deletions."""
        await self.store.call("DEL", keys.noted_access(heading.installation))

    async def note(self) -> None:
        """Before the store is erased."""
        store = self.store
        await store.call("ZADD", keys.NEWEST_BACKUP, "GT", store.now(), store.installation)
        merged = await self._merged()
        async for found in store.scan(players.player("*")):
            notes: dict[str, Any] = {}
            for id, fields in (await self._fields(found)).items():
                ids = [id, *merged.get(id, ())]
                credentials = {name: it for name, it in fields.items() if is_credential(name)}
                note = {"ids": ids, "banned": bool(fields.get("banned")), "has": credentials}
                notes |= dict.fromkeys(map(players.player, ids), note)
            await self._note(notes)
        for id in await log_copy.banned_for_good(store):
            await self._note({players.player(id): {"ids": [id], "banned": True, "has": {}}})
        async for found in store.scan(groups.group("*")):
            stored = map(from_json, await store.for_each("GET", found))
            await self._note(
                {
                    key: {name: group.get(name, []) for name in ("links", "removed")}
                    for key, group in zip(found, stored, strict=True)
                }
            )
        await self._note({key: [it async for it in read_keys(store, [key])] for key in _SECRETS})
        for id in await log_copy.deleted(store):
            await store.call(
                "SADD", keys.noted_deletions(store.installation), id, *merged.get(id, ())
            )

    async def uphold(self, heading: Heading) -> None:
        """Once the backup is in the store, and in today's format. A rebuild is then owed."""
        store = self.store
        await self._uphold_secrets()
        await self._uphold_groups()
        await self._uphold_players()
        await store.call("ZADD", keys.NEWEST_BACKUP, "GT", heading.taken_at, heading.installation)

        noted = await store.call("SMEMBERS", keys.noted_deletions(heading.installation))
        since = heading.taken_at - _LONGEST_DELETION_MS
        under_way = await store.call("ZRANGE", players.DELETIONS, since, "+inf", "BYSCORE")
        later = {*map(bytes.decode, noted)} - await log_copy.deleted(store)
        for id in later | {*map(bytes.decode, under_way)}:
            await self.changes.delete(Player(id, "", bot=False))

    async def _uphold_secrets(self) -> None:
        for key, pieces in (await self._noted(_SECRETS)).items():
            writes = [command for piece in pieces for command in Piece(*piece).commands()]
            await self.store.call_each([("DEL", key), *writes])

    async def _uphold_groups(self) -> None:
        for group in [group async for group in self.groups.every()]:
            for note in (await self._noted([groups.group(group.id)])).values():
                links = tuple(dict.fromkeys([*group.links, *note["links"]]))[-MOST_LINKS:]
                await self.groups.change(group.id, group.owner, partial(replace, links=links))
                for player in set(note["removed"]) - set(group.removed):
                    await self.groups.change(group.id, player, partial(_shut_out, player=player))

    async def _uphold_players(self) -> None:
        merged = await self._merged()
        async for found in self.store.scan(players.player("*")):
            restored = await self._fields(found)
            ids_of = {id: [id, *merged.get(id, ())] for id in restored}
            noted = await self._noted(players.player(id) for ids in ids_of.values() for id in ids)
            for id, ids in ids_of.items():
                if players.player(id) in noted:
                    notes = [noted[key] for key in map(players.player, ids[::-1]) if key in noted]
                    await self._uphold_player(ids, restored[id], notes)

    async def _uphold_player(
        self, ids: list[str], fields: dict[str, str], notes: list[Any]
    ) -> None:
        """`notes` is of each id that the backup has as this player, and ends with their own."""
        id, was_banned, is_banned = ids[0], bool(fields.get("banned")), notes[-1]["banned"]
        had = {name: value for name, value in fields.items() if is_credential(name)}
        has = {name: value for note in notes for name, value in note["has"].items()}
        if any(set(note["ids"]) - set(ids) for note in notes):
            # The restore undoes a merge, and nothing tells whose the newer devices are.
            # A merged player's link has become a field of its own.
            has = {
                name: it for name, it in had.items() if has.get(name) == it or f"{name}:{it}" in has
            }
            is_banned |= was_banned
        if revoked := had.keys() - has.keys():
            await self.store.call("HDEL", players.player(id), *revoked)
        if has.items() - had.items():
            await self.players.update(id, **has)
        if is_banned != was_banned:
            await self.changes.ban(await self.players.profile(id), banned=is_banned)

    async def _note(self, by_key: dict[str, Any]) -> None:
        if pairs := [part for key, note in by_key.items() for part in (key, msgpack.packb(note))]:
            await self.store.call("HSET", keys.noted_access(self.store.installation), *pairs)

    async def _noted(self, about: Iterable[str]) -> dict[str, Any]:
        asked = list(about)
        notes = await self.store.call("HMGET", keys.noted_access(self.store.installation), *asked)
        return {key: msgpack.unpackb(it) for key, it in zip(asked, notes, strict=True) if it}

    async def _fields(self, found: list[str]) -> dict[str, dict[str, str]]:
        """By id, for these players' keys."""
        rows = await self.store.call_each([("HGETALL", key) for key in found])
        return {
            key.rpartition(":")[2]: {name.decode(): value.decode() for name, value in row.items()}
            for key, row in zip(found, rows, strict=True)
        }

    async def _merged(self) -> dict[str, list[str]]:
        """By kept player, the ids that were merged into them."""
        merged: dict[str, list[str]] = {}
        for id, keep in (await self.store.call("HGETALL", players.MERGED)).items():
            merged.setdefault(keep.decode(), []).append(id.decode())
        return merged


def _shut_out(group: Group, player: str) -> Group:
    """Unless nobody else would be left in it."""
    if group.members == (player,):
        return group
    return replace(group.left_by(player), removed=(*group.removed, player))
