"""Whose socket is open. One lease vouches for all of a node's sockets."""

import itertools
import secrets

from kabal_protocol.wire.shapes import Millis
from kabal_server.play.rooms.room import Member, Room, node_of
from kabal_server.settings import Settings
from kabal_server.store import Script, Store, keys

_RENEW = Script(__file__, "renew")
_CROWDED = 250


def members_here(room: Room, serving: set[str]) -> list[Member]:
    """For a look from outside: nobody is marked as away in a room that no node has open."""
    return [one for one in room.members.values() if one.is_here and one.node in serving]


class Presence:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.node = secrets.token_hex(4)
        self._store = store
        self._lease_ms = round(settings.lease_seconds * 1000)
        self._numbers = itertools.count(1)
        self._in_rooms: set[tuple[str, str]] = set()
        self._living: set[str] = set()
        self._listed_at = 0
        self._trusts_list_from = 0
        self.open_sockets = 0
        self.is_leaving = False
        """A leaving node's players are on their way to another. Its lease runs out if not."""

    @property
    def is_crowded(self) -> bool:
        """Whether work is worth holding back a little, to be done in bulk."""
        return self.open_sockets > _CROWDED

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
