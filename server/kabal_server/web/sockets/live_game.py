"""One racer's game on the node that holds the socket: the I/O around its `Sequencer`."""

import asyncio
from collections.abc import Callable
from typing import Any

from kabal_protocol import Game
from kabal_protocol.cards import CARDS
from kabal_protocol.wire.events import CloseCode, MoveRefused, TableState
from kabal_protocol.wire.shapes import Millis
from kabal_server.play.races.played import fingerprint
from kabal_server.play.races.verdict import Verdict
from kabal_server.play.rooms.room import Race
from kabal_server.play.rooms.sequencer import AckFields, Reply, Sequencer
from kabal_server.play.rooms.stored import seat_field
from kabal_server.runtime import metrics
from kabal_server.web.floors import Floors
from kabal_server.web.sockets.link import Link
from kabal_server.web.sockets.room_feed import RoomFeed
from kabal_server.web.sockets.sender import Sender, frame_of_fields

_STORED = Verdict.STORED.value  # Looking a member up is slow.


class LiveGame:
    def __init__(
        self,
        floors: Floors,
        sender: Sender,
        link: Link,
        socket: str,
        feed: RoomFeed,
        race: Race,
        seat: int,
        on_win: Callable[[str], None],
    ) -> None:
        self._floors = floors
        self._sender = sender
        self._link = link
        self._feed = feed
        self._on_win = on_win
        self.seat = seat
        self._sequencer = Sequencer(race, seat, floors.settings.max_moves)

        shards = floors.store.shards
        self._committer = floors.play.committers[shards.of_race(race.id)]
        self._race_id = race.id
        self._keys = shards.room(feed.room.code).encode(), shards.record(race.id, seat).encode()
        self._checks = seat_field(race.id, seat), socket

        self._lock = asyncio.Lock()
        self._idle: asyncio.Future[None] | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def race(self) -> Race:
        return self._sequencer.race

    @property
    def moves_stored(self) -> int:
        return self._sequencer.standing.moves

    def update(self, race: Race) -> None:
        self._sequencer.update(race)

    def try_fast_move(self, fields: dict[str, Any]) -> bool:
        """Take the usual frame, the next move and a legal one, without building a model of it."""
        if len(fields) != 4 or fields.get("type") != "move" or fields.get("race") != self._race_id:
            return False
        number, move, sequencer = fields.get("number"), fields.get("move"), self._sequencer
        if type(number) is not int or type(move) is not str or not sequencer.try_next(number, move):
            return False
        if len(sequencer.queued) == 1:
            self._committer.add(self)
        return True

    async def play(self, number: int, move: str) -> None:
        """The slow way, for every other move."""
        async with self._lock:
            await self._catch_up_with_clock()
            self._send(self._sequencer.take(number, move, self._floors.store.now()))
            if self._sequencer.queued:
                self._committer.add(self)

    def add_to_batch(self, keys: list[str | bytes], values: list[object]) -> int:
        acks, batch = self._sequencer.queued, self._sequencer.next_batch()
        if batch is None:
            return 0
        first, moves, wins = batch
        keys += self._keys
        if wins:
            shards = self._floors.store.shards
            keys.append(shards.due(shards.of_race(self._race_id)))
        is_quick = not (self._link.round_trip_ms or self._sequencer.waits.owed_ms)
        checks = self._checks if is_quick else (*self._checks, *self._count_waits(acks))
        values += checks, first, moves, wins and self._feed.room.code
        return len(moves)

    def _count_waits(self, acks: list[AckFields]) -> tuple[int, int]:
        waits, now = self._sequencer.waits, self._link.now()
        waits.moved(now)
        if any(ack["cards"] for ack in acks):
            waits.cards_sent(now, self._link.round_trip_ms)
        return waits.waited_ms, waits.owed_ms

    def committed(self, verdict: int, now: Millis) -> None:
        sequencer = self._sequencer
        if verdict == _STORED:
            if acks := sequencer.stored(now):
                self._sender.write(b"".join(map(frame_of_fields, acks)))
                self._sender.is_moving = True
            self._feed.moved(self._race_id, sequencer.standing)
            if sequencer.standing.cards_up == len(CARDS):
                self._on_win(self._feed.room.code)
        elif (remedy := sequencer.refused(Verdict(verdict))) == "reconnect":
            self._sender.close(CloseCode.RECONNECT)
        elif remedy == "load":
            self.send_snapshot_soon()
        if self._idle:
            self._wake_if_idle()

    async def stored_game(self) -> Game:
        """The game as stored, for a racer who may still play it."""
        async with self._lock:
            await self._catch_up_with_clock()
            return self._sequencer.open_game(self._floors.store.now())

    async def send_snapshot(self) -> None:
        """Unless the client has it: now if the seat is open, or else when it opens."""
        if self._sender.is_closed:
            return
        async with self._lock:
            try:
                await self._catch_up_with_store()
            except Exception:
                self._sender.close(CloseCode.TRY_LATER)
                raise
            if self._sequencer.game is None:
                wait_ms = self.race.seats[self.seat].opens_at - self._floors.store.now()
                self.cancel_timer()
                loop = asyncio.get_running_loop()
                self._timer = loop.call_later(max(wait_ms, 2) / 1000, self.send_snapshot_soon)

    def send_snapshot_soon(self) -> None:
        self._floors.tasks.spawn(self.send_snapshot())

    def resync(self) -> None:
        """Forget the cached game, and send what is stored. The client resends the rest."""
        self._sequencer.forget()
        self._wake_if_idle()
        self.send_snapshot_soon()

    def cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    async def all_stored(self) -> None:
        while not self._sequencer.is_idle:
            self._idle = self._idle or asyncio.get_running_loop().create_future()
            await asyncio.shield(self._idle)

    def _wake_if_idle(self) -> None:
        if self._idle and self._sequencer.is_idle:
            self._idle.set_result(None)
            self._idle = None

    async def _catch_up_with_clock(self) -> None:
        """It may have taken a step, also during the wait for the store, and moved the race."""
        await self._catch_up_with_store()
        if not self.race.starts_at <= self._floors.store.now() < self.race.ends_at:
            await self._floors.play.rooms.refresh(self._feed.room.code)
            await self._catch_up_with_store()

    async def _catch_up_with_store(self) -> None:
        await self.all_stored()
        if self._sequencer.game is None:
            await self._note_chosen_deal()
            (run,), now = await self._floors.play.archive.runs(self._race_id, [self.seat])
            self._send(self._sequencer.load(run, now))
            if self._sequencer.game and not run.moves:
                self._sequencer.waits.cards_sent(self._link.now(), self._link.round_trip_ms)

    async def _note_chosen_deal(self) -> None:
        """Before a card is sent: it may be some rival's deal, and the log learns of it too late."""
        race = self.race
        if not (race.fresh_deal or race.kind.is_contest):
            player = race.seats[self.seat].player
            await self._floors.play.played.add([(player, fingerprint(race.deal))])

    def _send(self, replies: list[Reply]) -> None:
        for reply in replies:
            if isinstance(reply, TableState):
                self._feed.catch_up(self._sender)
            send_reply(self._sender, reply)


def send_reply(sender: Sender, reply: Reply) -> None:
    if isinstance(reply, MoveRefused):
        metrics.REFUSALS.labels(reply.reason).inc()
    sender.send(reply)
