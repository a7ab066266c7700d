"""Whose socket is open. One lease vouches for all of a node's sockets."""

import itertools
import secrets

from kabal_server.rooms.room import Member
from kabal_server.settings import Settings
from kabal_server.store import keys
from kabal_server.store.scripts import Script
from kabal_server.store.store import Store

_RENEW = Script(__file__, "renew")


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
        self.is_leaving = False
        """A leaving node's players are on their way to another. Its lease runs out if not."""

    def new_socket(self) -> str:
        return f"{self.node}:{next(self._numbers)}"

    def enter(self, socket: str, code: str) -> None:
        self._in_rooms.add((socket, code))

    def exit(self, socket: str, code: str) -> None:
        self._in_rooms.discard((socket, code))

    def is_connected(self, code: str, member: Member) -> bool | None:
        """None when the member's own node is alive, and so will say."""
        if member.node == self.node:
            return None if self.is_leaving else (member.socket, code) in self._in_rooms
        if self._listed_at < self._trusts_list_from:
            return None
        # A node that started after the list was read is missing from it too.
        if member.node not in self._living and member.joined_at < self._listed_at:
            return False
        return None

    async def renew(self) -> None:
        now, living = await self._store.run(_RENEW, [keys.NODES], self.node, self._lease_ms)
        self._store.set_clock(now)
        if now - self._listed_at > self._lease_ms // 2:
            # Redis may have been away for all, and the others need a moment to renew too.
            self._trusts_list_from = now + self._lease_ms // 2
        self._living = {node.decode() for node in living}
        self._listed_at = now
