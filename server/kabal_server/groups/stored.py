"""Groups in the store, changed by compare-and-set.

The changes that wait on one group share a load and a save, which halves the CPU of a join when a
class of 30 joins at once.
"""

import re
import sys
from collections.abc import AsyncIterator, Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date

from pydantic import TypeAdapter

from kabal_protocol.reasons import Reason, Refused
from kabal_server.groups import keys
from kabal_server.groups.group import Group
from kabal_server.groups.stays import following
from kabal_server.players.players import Players
from kabal_server.results.days import day_at
from kabal_server.settings import Settings
from kabal_server.store import Batches, Script, SharedReads, Store, retry_on_conflict

_SAVE = Script(__file__, "save")
_JSON = TypeAdapter(Group)
_ID = re.compile(r"[0-9a-f]{24}")


@dataclass(slots=True)
class _Request:
    player: str
    transition: Callable[[Group], Group]
    capped: bool
    has_played: bool
    refusal: Refused | None = None
    """Set once the store has said that the player is in too many groups."""


class StoredGroups:
    def __init__(self, store: Store, settings: Settings, players: Players) -> None:
        self._store = store
        self._settings = settings
        self._players = players
        self._changes = Batches[str, _Request, Group](self._change_together)
        self._reads = SharedReads[Group]()

    def today(self) -> date:
        return day_at(self._store.now(), self._settings.timezone)

    async def get(self, id: str) -> Group:
        return await self._reads.get(id, lambda: self._get(id))

    async def _get(self, id: str) -> Group:
        return _JSON.validate_json(await self._load(id))

    async def id_behind(self, link: str) -> str:
        """What is not a link may be an id."""
        id = _ID.fullmatch(link) and await self._store.call("GET", keys.group_link(link))
        return id.decode() if id else link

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
        group = replace(group, stays=following((), group.members, self.today()))
        request = _Request(group.owner, lambda it: it, capped=True, has_played=True)
        await self._save(b"", group, [request])
        if request.refusal:
            raise request.refusal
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
        return await self._changes.submit(id, _Request(player, transition, capped, has_played))

    async def _change_together(self, id: str, requests: list[_Request]) -> list[Group | Exception]:
        async def attempt() -> tuple[Group, Group, list[Refused | None]] | None:
            was = await self._load(id)
            group, refusals = _apply(requests, before := _JSON.validate_json(was))
            applied = [it for it, refusal in zip(requests, refusals, strict=False) if not refusal]
            if not applied:
                return before, group, refusals
            has_played = applied[0].has_played
            stays = following(group.stays, group.members, self.today(), has_played=has_played)
            group = await self._with_able_owner(replace(group, stays=stays))
            for link in set(group.links) - set(before.links):  # It opens nothing before the save.
                await self._store.call("SET", keys.group_link(link), id)
            return (before, group, refusals) if await self._save(was, group, applied) else None

        before, group, refusals = await retry_on_conflict(attempt)
        unused = set(before.links) - set(group.links if group.members else ())
        await self._store.for_each("DEL", [*map(keys.group_link, unused)])
        if not group.members:
            had_left = {keys.groups_left_by(stay.player) for stay in group.stays}
            await self._store.for_each("SREM", [*had_left], id)
        return [refusal or group for refusal in refusals]

    async def _with_able_owner(self, group: Group) -> Group:
        """After any change, since a banned member can also inherit a group, or be left alone."""
        if await self._players.banned_among(group.members[:1]):
            return group.passed_on(await self._players.banned_among(group.members))
        return group

    async def _each(self, ids: Iterable[str]) -> list[Group]:
        stored = await self._store.read_each("GET", [*map(keys.group, ids)])
        return [*map(_JSON.validate_json, filter(None, stored))]

    async def _load(self, id: str) -> bytes:
        stored: bytes | None = _ID.fullmatch(id) and await self._store.call("GET", keys.group(id))
        if not stored:
            raise Refused(Reason.NO_SUCH_GROUP)
        return stored

    async def _save(self, was: bytes, group: Group, requests: list[_Request]) -> bool:
        most = self._settings.groups_per_player if requests[0].capped else sys.maxsize
        players = [request.player for request in requests]
        standings = {stay.player: "left" for stay in group.stays}
        standings |= dict.fromkeys(group.members, "member")
        outcome = await self._store.run(
            _SAVE,
            [
                *(keys.group(group.id), keys.seasons(group.id)),
                *(key for id in players for key in (keys.groups_of(id), keys.groups_left_by(id))),
            ],
            *(was, _JSON.dump_json(group) if group.members else b"", group.id, most),
            *(standings.get(id, "stranger") for id in players),
        )
        for number in outcome if isinstance(outcome, list) else ():
            requests[number].refusal = Refused(Reason.TOO_MANY_GROUPS, f"at most {most}")
        return bool(outcome == b"saved")


def _apply(requests: list[_Request], group: Group) -> tuple[Group, list[Refused | None]]:
    """As many as one save can hold: each player once, on the same terms, and an ending alone."""
    first, players = requests[0], set()
    refusals: list[Refused | None] = []
    for request in requests:
        is_alike = (request.capped, request.has_played) == (first.capped, first.has_played)
        if request.player in players or not is_alike or not group.members:
            break
        players.add(request.player)
        try:
            after = group if request.refusal else request.transition(group)
        except Refused as refusal:
            refusals.append(refusal)
            continue
        if refusals and not after.members:
            break
        group = after
        refusals.append(request.refusal)
    return group, refusals
