"""All the websockets of one node: accepting them, keeping them alive, and draining them."""

import asyncio
import time
from collections import Counter

from aiohttp import web

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.events import Clock, CloseCode, StoreState
from kabal_server.runtime import metrics
from kabal_server.runtime.open_files import is_out_of_files, refusal_when_full
from kabal_server.web.addresses import Caller
from kabal_server.web.floors import Floors
from kabal_server.web.sockets.connection import Connection
from kabal_server.web.sockets.room_feeds import RoomFeeds
from kabal_server.web.sockets.sender import Sender, frame_of
from kabal_server.web.sockets.websocket import WebSocket

_MOST_SILENT_BEATS = 6
_SOCKETS_AT_A_TIME = 20
_DRAIN_SECONDS = 3


class Connections:
    def __init__(self, floors: Floors) -> None:
        self._floors = floors
        self.feeds = RoomFeeds(floors)
        self._connections: dict[Connection, None] = {}
        """In order of arrival, so that each keeps its place in the round of heartbeats."""
        self._serving: set[asyncio.Task[object]] = set()
        self._per_address = Counter[str]()
        self._missed_beats: set[str] = set()
        self._told_at = 0.0
        metrics.SOCKETS.set_function(lambda: floors.play.presence.open_sockets)

    def accept(self, request: web.Request, caller: Caller, page: str | None) -> None:
        floors, settings = self._floors, self._floors.settings
        if floors.play.presence.is_leaving:
            raise Refused(Reason.BUSY, "this node is stopping")
        socket = WebSocket(request, settings.max_frame_bytes)
        sender = Sender(socket, settings.max_send_buffer_bytes)
        connection = Connection(floors, self.feeds, sender, caller, page)
        serving = floors.tasks.spawn(self._see_through(connection, socket, caller.address))
        self._serving.add(serving)
        serving.add_done_callback(self._serving.remove)

    async def _see_through(self, connection: Connection, socket: WebSocket, address: str) -> None:
        settings = self._floors.settings
        most = settings.connections_per_address
        try:
            if is_out_of_files(socket.transport):
                connection.end(refusal_when_full())
            elif settings.rate_limits and self._per_address[address] >= most:
                refusal = Refused(Reason.TOO_MANY_CONNECTIONS, f"at most {most}")
                connection.end(refusal, CloseCode.REFUSED)  # Clients know it by this code.
            else:
                await self._serve(connection, socket, address)
            connection.sender.close(CloseCode.RECONNECT)
            await socket.wait_closed()
        finally:
            connection.sender.abort()

    async def _serve(self, connection: Connection, socket: WebSocket, address: str) -> None:
        presence = self._floors.play.presence
        self._connections[connection] = None
        self._per_address[address] += 1
        presence.open_sockets += 1
        try:
            await connection.serve(socket)
        finally:
            del self._connections[connection]
            self._per_address[address] -= 1
            if not self._per_address[address]:
                del self._per_address[address]
            presence.open_sockets -= 1
            if connection.greeted:
                connection.greeted.detach(notify=not presence.is_leaving)

    async def heartbeat(self) -> None:
        """Hidden tabs cannot keep time, so the server is the one that pings."""
        connections = list(self._connections)
        # Spread over the whole beat, since pinging all at once would hold up moves.
        starts = range(0, len(connections) or 1, _SOCKETS_AT_A_TIME)
        for start in starts:
            clock = frame_of(Clock(now=self._floors.store.now()))
            for connection in connections[start : start + _SOCKETS_AT_A_TIME]:
                connection.silent_beats += 1
                if connection.silent_beats > _MOST_SILENT_BEATS:
                    connection.sender.abort()
                elif connection.greeted:
                    connection.link.beat(clock, is_silent=connection.silent_beats > 1)
            await asyncio.sleep(self._floors.settings.heartbeat_seconds / len(starts))

    async def tell_of_store(self) -> None:
        """Each second of an outage, and as it ends. A cluster's master stops only its rooms."""
        store, missed = self._floors.store, self._floors.clock.missed_beats()
        if not missed and not self._missed_beats:
            return
        if missed == self._missed_beats and time.monotonic() < self._told_at + 1:
            return
        self._missed_beats, self._told_at = missed, time.monotonic()
        frames = {away: frame_of(StoreState(away=away)) for away in (False, True)}
        for connection in self._connections:
            if greeted := connection.greeted:
                shard = store.shards.of_room(greeted.feed.room.code) if greeted.feed else None
                is_away = bool(missed) if shard is None else store.beat_of(shard) in missed
                connection.sender.write(frames[is_away])

    def after_step(self) -> None:
        """The clock has taken a step, and every running game has moved with it."""
        self._broadcast(frame_of(Clock(now=self._floors.store.now())))
        self.feeds.resync()

    def _broadcast(self, frame: bytes) -> None:
        for connection in self._connections:
            if connection.greeted:
                connection.sender.write(frame)

    def after_gap(self) -> None:
        """Messages may have been lost and, in a failover, moves too: read everything again."""
        self.feeds.resync()

    async def drain(self) -> None:
        """Send every client to another node. Each resends whatever was not acknowledged."""
        self._floors.play.presence.is_leaving = True
        self._broadcast(frame_of(StoreState(away=True)))  # In case there is no other.
        for connection in self._connections:
            connection.sender.close(CloseCode.RECONNECT)
        if self._serving:
            await asyncio.wait(self._serving, timeout=_DRAIN_SECONDS)
