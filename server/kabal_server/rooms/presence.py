"""Whose socket is open. One lease vouches for all of a node's sockets."""

import asyncio
import itertools
import secrets

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import Millis
from kabal_server.rooms.room import Member, Room, node_of
from kabal_server.settings import Settings
from kabal_server.store import keys
from kabal_server.store.scripts import Script
from kabal_server.store.store import Store

_RENEW = Script(__file__, "renew")
_GENERATION = 2
"""Ends a node's id. A node of 1.0.0 has none. Raise it when older nodes would harm new state."""


def is_older(node: str) -> bool:
    return int(node.partition("-")[2] or 1) < _GENERATION


def members_here(room: Room, serving: set[str]) -> list[Member]:
    """For a look from outside: nobody is marked as away in a room that no node has open."""
    return [one for one in room.members.values() if one.is_here and one.node in serving]


class Presence:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.node = f"{secrets.token_hex(4)}-{_GENERATION}"
        self._store = store
        self._lease_ms = round(settings.lease_seconds * 1000)
        self._numbers = itertools.count(1)
        self._in_rooms: set[tuple[str, str]] = set()
        self._living: set[str] = set()
        self._listed_at = 0
        self._trusts_list_from = 0
        self.is_leaving = False
        """A leaving node's players are on their way to another. Its lease runs out if not."""

    def new_socket(self) -> str:
        return f"{self.node}:{next(self._numbers)}"

    def enter(self, socket: str, code: str) -> None:
        self._in_rooms.add((socket, code))

    def exit(self, socket: str, code: str) -> None:
        self._in_rooms.discard((socket, code))

    def is_connected(self, code: str, member: Member) -> bool | None:
        return self.is_open(code, member.socket, member.joined_at)

    def is_open(self, code: str, socket: str, joined_at: Millis) -> bool | None:
        """None when the socket's own node is alive, and so will say."""
        node = node_of(socket)
        if node == self.node:
            return None if self.is_leaving else (socket, code) in self._in_rooms
        if self._listed_at < self._trusts_list_from:
            return None
        # A node that started after the list was read is missing from it too.
        if node not in self._living and joined_at < self._listed_at:
            return False
        return None

    async def wait_for_older_nodes(self, *, at_once: bool = False) -> None:
        """Before storing in a room or a group what an older node would drop or get wrong."""
        # A node that has just stopped keeps its lease for a while.
        give_up_at = self._store.now() + 1.5 * self._lease_ms
        while any(map(is_older, await self.serving_nodes())):
            if at_once or self._store.now() > give_up_at:
                raise Refused(Reason.BUSY, "an older Kabal still serves this store: upgrade it")
            await asyncio.sleep(0.1)

    async def serving_nodes(self) -> set[str]:
        leases = await self._store.call("ZRANGEBYSCORE", keys.NODES, self._store.now(), "+inf")
        return {node.decode() for node in leases}

    async def renew(self) -> None:
        now, living = await self._store.run(_RENEW, [keys.NODES], self.node, self._lease_ms)
        self._store.set_clock(now)
        if now - self._listed_at > self._lease_ms // 2:
            # Redis may have been away for all, and the others need a moment to renew too.
            self._trusts_list_from = now + self._lease_ms // 2
        self._living = {node.decode() for node in living}
        self._listed_at = now
