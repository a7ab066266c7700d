"""What the server has told this client of its room, kept up to date."""

import asyncio
from collections.abc import AsyncIterator, Callable

import aiohttp

from kabal_client.connection import Connection
from kabal_client.seat import Seat
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire import events
from kabal_protocol.wire.requests import Join
from kabal_protocol.wire.shapes import Standing


class RoomMirror:
    def __init__(self, http: aiohttp.ClientSession, url: str, patience: float | None) -> None:
        self.connection = Connection(http, url, self, patience)
        self.room: events.RoomState | None = None
        self.seat: Seat | None = None
        """For the room's latest race, even when we only watch it."""
        self.standings: dict[int, Standing] = {}
        self.is_link_slow = False
        self.outside: Refused = Refused(Reason.NOT_IN_ROOM)
        """Why there is no room."""
        self._changed = asyncio.Event()
        self._readers: list[asyncio.Queue[events.AnyEvent | None]] = []

    async def until(self, holds: Callable[[], object]) -> None:
        while not holds():
            if self.connection.failure:
                raise self.connection.failure
            await self._changed.wait()

    def listen(self) -> AsyncIterator[events.AnyEvent]:
        # Registered before the first step of the iteration, so that nothing is missed.
        queue: asyncio.Queue[events.AnyEvent | None] = asyncio.Queue()
        self._readers.append(queue)
        if self.connection.failure:
            queue.put_nowait(None)

        async def read() -> AsyncIterator[events.AnyEvent]:
            try:
                while event := await queue.get():
                    yield event
            finally:
                self._readers.remove(queue)

        return read()

    def rejoin(self) -> Join | None:
        if self.room is None or self.connection.welcome is None:
            return None
        me = self.connection.welcome.player
        role = next((member.role for member in self.room.members if member.player == me), None)
        # Unchecked, since the role may be one that only a newer server knows.
        return Join(code=self.room.code, reconnect=True).model_copy(update={"role": role})

    def rejoin_refused(self, refusal: Refused) -> None:
        if self.room:
            self.receive(events.Left(code=self.room.code, reason=refusal.reason))

    def connection_changed(self) -> None:
        if self.connection.failure:
            self._drop_waiting(self.connection.failure)
            for queue in self._readers:
                queue.put_nowait(None)
        elif self.connection.is_up:
            if self.seat:
                self.seat.rejoined()
        else:
            self.is_link_slow = False
            if self.seat:
                self.seat.disconnected()
        self._wake()

    def receive(self, event: events.AnyEvent) -> None:
        seat = self.seat
        match event:
            case events.Ack() | events.TableState() | events.MoveRefused():
                if seat and event.race == seat.race:
                    seat.take(event)
            case events.Progress() if seat and event.race == seat.race:
                self.standings |= {standing.seat: standing for standing in event.standings}
            case events.RoomState():
                self._take_room(event)
            case events.Left():
                self.leave(Refused(event.reason))
            case events.LinkState():
                self.is_link_slow = event.slow
        for queue in self._readers:
            queue.put_nowait(event)
        self._wake()

    def leave(self, why: Refused) -> None:
        self.room, self.outside = None, why
        self._drop_waiting(why)
        self._wake()

    def _take_room(self, room: events.RoomState) -> None:
        self.room, race = room, room.race
        if self.seat is None or race is None or race.id != self.seat.race:
            self._drop_waiting(Refused(Reason.RACE_OVER))
            self.seat = Seat(race.id, race.rules, self.connection.send_move) if race else None
            self.standings = {}

    def _drop_waiting(self, why: Exception) -> None:
        if self.seat:
            self.seat.drop_waiting(why)

    def _wake(self) -> None:
        self._changed.set()
        self._changed.clear()
