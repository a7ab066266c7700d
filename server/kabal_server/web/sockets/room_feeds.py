"""Keeping every feed on this node in step with its room in Redis."""

import asyncio

from kabal_protocol.reasons import Refused
from kabal_protocol.wire.events import CloseCode
from kabal_server.play.rooms.pubsub import Message, RoomChanged
from kabal_server.play.rooms.room import Room
from kabal_server.runtime import metrics
from kabal_server.runtime.tasks import RETRY_SECONDS
from kabal_server.store import STORE_FAULTS
from kabal_server.web.floors import Floors
from kabal_server.web.sockets.room_feed import RoomFeed, Subscriber


class RoomFeeds:
    def __init__(self, floors: Floors) -> None:
        self._floors = floors
        self._by_code: dict[str, RoomFeed] = {}
        self._is_stale: dict[str, bool] = {}
        """The rooms that are being read, and whether each must then be read again."""
        self._resyncing: set[str] = set()
        floors.play.rooms.on_read.append(self._room_changed)
        metrics.ROOMS.set_function(lambda: len(self._by_code))

    def of(self, room: Room) -> RoomFeed:
        if room.code not in self._by_code:
            self._by_code[room.code] = RoomFeed(self._floors, room)
        return self._by_code[room.code]

    def unsubscribe(self, subscriber: Subscriber, feed: RoomFeed) -> None:
        feed.unsubscribe(subscriber)
        if not feed.subscribers:
            del self._by_code[feed.room.code]

    def deliver(self, message: Message) -> None:
        if isinstance(message, RoomChanged):
            self.refresh(message.code)
        elif feed := self._by_code.get(message.code):
            feed.receive(message.message)

    def refresh(self, code: str) -> None:
        """Read a room soon. Many calls at once cost one or two readings."""
        if code not in self._is_stale:
            self._floors.tasks.spawn(self._read_until_fresh(code))
        self._is_stale[code] = True

    def resync(self) -> None:
        """Each room comes before its games, or a lost win would be refused as won already."""
        self._resyncing.update(self._by_code)
        for code in self._by_code:
            self.refresh(code)

    def refresh_where_presence_is_wrong(self) -> None:
        presence = self._floors.play.presence
        for code, feed in self._by_code.items():
            members = feed.room.members.values()
            if any(m.is_here and presence.is_connected(code, m) is False for m in members):
                self.refresh(code)

    async def refresh_for_tvs(self) -> None:
        """A TV never asks, and nothing tells it that a room expired."""
        for code, feed in self._by_code.items():
            if feed.tvs:
                self.refresh(code)

    async def _read_until_fresh(self, code: str) -> None:
        try:
            while self._is_stale[code]:
                self._is_stale[code] = False
                try:
                    await self._floors.play.rooms.refresh(code)
                except STORE_FAULTS:
                    self._is_stale[code] = True
                    await asyncio.sleep(RETRY_SECONDS)
            if code in self._resyncing and code in self._by_code:
                self._by_code[code].resync()
        except Refused:
            # The room is gone, as each client learns when it tries to join again.
            feed = self._by_code.get(code)
            for subscriber in feed.subscribers if feed else ():
                subscriber.sender.close(CloseCode.RECONNECT)
        finally:
            del self._is_stale[code]
            self._resyncing.discard(code)

    def _room_changed(self, room: Room) -> None:
        if feed := self._by_code.get(room.code):
            feed.room_changed(room)
