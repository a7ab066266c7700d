"""Keeping every audience on this node in step with its room in Redis."""

import asyncio

from kabal_protocol.reasons import Refused
from kabal_protocol.wire.events import CloseCode
from kabal_server.nodes import metrics
from kabal_server.nodes.mail import Letter, RoomChanged
from kabal_server.nodes.services import Services
from kabal_server.nodes.tasks import RETRY_SECONDS
from kabal_server.rooms.room import Room
from kabal_server.sockets.audience import Audience, Listener
from kabal_server.store.store import STORE_FAULTS


class Audiences:
    def __init__(self, node: Services) -> None:
        self._node = node
        self._by_code: dict[str, Audience] = {}
        self._is_stale: dict[str, bool] = {}
        """The rooms that are being read, and whether each must then be read again."""
        self._starting_over: set[str] = set()
        node.rooms.on_read.append(self._show)
        metrics.ROOMS.set_function(lambda: len(self._by_code))

    def of(self, room: Room) -> Audience:
        if room.code not in self._by_code:
            self._by_code[room.code] = Audience(self._node, room)
        return self._by_code[room.code]

    def dismiss(self, listener: Listener, audience: Audience) -> None:
        audience.listeners.remove(listener)
        if not audience.listeners:
            del self._by_code[audience.room.code]

    def deliver(self, letter: Letter) -> None:
        if isinstance(letter, RoomChanged):
            self.refresh(letter.code)
        elif audience := self._by_code.get(letter.code):
            audience.hear(letter.message)

    def refresh(self, code: str) -> None:
        """Read a room soon. Many calls at once cost one or two readings."""
        if code not in self._is_stale:
            self._node.tasks.spawn(self._read_until_fresh(code))
        self._is_stale[code] = True

    def start_over(self) -> None:
        """Each room comes before its tables, or a lost win would be refused as won already."""
        self._starting_over.update(self._by_code)
        for code in self._by_code:
            self.refresh(code)

    def refresh_where_presence_is_wrong(self) -> None:
        presence = self._node.presence
        for code, audience in self._by_code.items():
            members = audience.room.members.values()
            if any(m.is_here and presence.is_connected(code, m) is False for m in members):
                self.refresh(code)

    async def _read_until_fresh(self, code: str) -> None:
        try:
            while self._is_stale[code]:
                self._is_stale[code] = False
                try:
                    await self._node.rooms.refresh(code)
                except STORE_FAULTS:
                    self._is_stale[code] = True
                    await asyncio.sleep(RETRY_SECONDS)
            if code in self._starting_over and code in self._by_code:
                self._by_code[code].start_over()
        except Refused:
            # The room is gone, as each client learns when it tries to join again.
            audience = self._by_code.get(code)
            for listener in audience.listeners if audience else ():
                listener.outlet.close(CloseCode.RECONNECT)
        finally:
            del self._is_stale[code]
            self._starting_over.discard(code)

    def _show(self, room: Room) -> None:
        if audience := self._by_code.get(room.code):
            audience.show(room)
