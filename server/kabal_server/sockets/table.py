"""One racer's game on the node that holds the socket: the path of a move.

The game here is only a cache, which runs ahead of Redis by the moves that wait
to be stored. Nothing that it has turned is sent until those are stored.
"""

import asyncio
from collections.abc import Callable
from typing import Any

from kabal_protocol import Game, IllegalMove
from kabal_protocol.notation import parse_move
from kabal_protocol.places import play_out
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.events import Ack, CloseCode, MoveRefused, TableState
from kabal_protocol.wire.shapes import Millis, Standing
from kabal_server.nodes import metrics
from kabal_server.nodes.services import Services
from kabal_server.races.committer import Verdict
from kabal_server.races.runs import standing_of
from kabal_server.rooms.room import Race
from kabal_server.rooms.stored import gate_of
from kabal_server.sockets.audience import Audience
from kabal_server.sockets.outlet import Outlet, frame_of_fields
from kabal_server.store.store import STORE_FAULTS


class Table:
    def __init__(
        self,
        node: Services,
        outlet: Outlet,
        socket: str,
        audience: Audience,
        race: Race,
        seat: int,
        on_win: Callable[[str], None],
    ) -> None:
        self._node = node
        self._outlet = outlet
        self._audience = audience
        self._on_win = on_win
        self.seat = seat
        self.follow(race)

        shards = node.store.shards
        self._committer = node.committers[shards.of_race(race.id)]
        self._race_id = race.id
        self._keys = shards.room(audience.room.code).encode(), shards.record(race.id, seat).encode()
        self._pass = gate_of(race.id, seat), socket, race.starts_at, race.seats[seat].opens_at

        self._game: Game | None = None
        self._acks: list[bytes] = []
        """One for each move that is played here and not yet handed to the committer."""
        self._handed_in: tuple[Game, list[bytes], Standing] | None = None
        self._standing = Standing(seat, 0, 0, 0, 0, 0)
        self._is_dropping = False
        """After a refusal or a snapshot, moves that were already on their way mean nothing."""
        self._doubtful: tuple[int, str, Refused] | None = None
        """A move that the script refused, though a try whose reply was lost may have stored it."""
        self._turn = asyncio.Lock()
        self._all_stored: asyncio.Future[None] | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def moves_stored(self) -> int:
        return self._standing.moves

    def follow(self, race: Race) -> None:
        self.race = race
        self._last_number = 0 if race.seats[self.seat].finish else self._node.settings.max_moves

    def play_at_once(self, fields: dict[str, Any]) -> bool:
        """Take the usual frame, the next move and a legal one, without building a model of it."""
        game = self._game
        if game is None or len(fields) != 4 or fields.get("type") != "move":
            return False
        number, move = fields.get("number"), fields.get("move")
        if type(number) is not int or type(move) is not str or fields.get("race") != self._race_id:
            return False
        if number != len(game.record) + 1 or number > self._last_number or game.won:
            return False
        try:
            self._play(game, move)
        except IllegalMove:
            return False
        return True

    def _play(self, game: Game, move: str) -> None:
        known = len(game.seen)
        game.play(move)
        cards = game.cards_seen(known) if len(game.seen) > known else ()
        ack = {"type": "ack", "race": self._race_id, "number": len(game.record), "cards": cards}
        if not self._acks:
            self._committer.add(self)
        self._acks.append(frame_of_fields(ack))
        self._is_dropping = False

    def hand_in(self, keys: list[str | bytes], values: list[object]) -> int:
        game, acks = self._game, self._acks
        if game is None or not acks:
            return 0
        self._acks = []
        self._handed_in = game, acks, standing_of(self.seat, game, self._standing.most_up_ms)
        first = len(game.record) - len(acks)
        moves = "".join([move.ljust(4) for move in game.record[first:]])
        winner = game.won and self._audience.room.code
        keys += self._keys
        if winner:
            shards = self._node.store.shards
            keys.append(shards.due(shards.of_race(self._race_id)))
        values += *self._pass, first + 1, moves, winner
        return len(acks)

    def committed(self, verdict: int, now: Millis) -> None:
        assert self._handed_in
        (game, acks, standing), self._handed_in = self._handed_in, None
        if verdict == Verdict.STORED:
            if game is self._game:
                self._outlet.write(b"".join(acks))
            if standing.most_up > self._standing.most_up:
                standing = Standing(*standing[:-1], now - self.race.starts_at)
            self._standing = standing
            self._audience.moved(self._race_id, standing)
            if standing.cards_up == len(game.faces):
                self._on_win(self._audience.room.code)
        elif game is self._game:
            self._refused_by_store(Verdict(verdict), game, standing.moves - len(acks) + 1)
        if self._all_stored:
            self._wake_if_all_stored()

    async def play(self, number: int, move: str) -> None:
        """Take a move that may be a repeat, early, late or illegal."""
        async with self._turn:
            await self.all_stored()
            try:
                game = self._game or await self._load()
                self._judge(game, number, move)
            except Refused as refusal:
                refuse_move(self._outlet, self.race.id, number, move, refusal)
                if self._game:
                    self._is_dropping = True
                    self._send_snapshot(self._game, resend=refusal.reason == Reason.OUT_OF_TURN)

    async def game(self) -> Game:
        """The game as stored, for a racer who may still play it."""
        async with self._turn:
            await self.all_stored()
            game = self._game or await self._load()
            self._check_open(game)
            return game

    async def deal(self) -> None:
        """Send the snapshot: now if the seat is open, or else when it opens."""
        async with self._turn:
            await self.all_stored()
            try:
                if self._game is None and not self._outlet.is_closed:
                    await self._load()
            except Refused:
                wait_ms = self.race.seats[self.seat].opens_at - self._node.store.now()
                self.stop_waiting_to_deal()
                loop = asyncio.get_running_loop()
                self._timer = loop.call_later(max(wait_ms, 2) / 1000, self.deal_soon)
            except STORE_FAULTS:
                self._outlet.close(CloseCode.TRY_LATER)

    def deal_soon(self) -> None:
        self._node.tasks.spawn(self.deal())

    def start_over(self) -> None:
        """Forget the cached game, and send what is stored. The client resends the rest."""
        self._is_dropping |= self._game is not None
        self._game, self._acks = None, []
        self._wake_if_all_stored()
        self.deal_soon()

    def stop_waiting_to_deal(self) -> None:
        if self._timer:
            self._timer.cancel()

    async def all_stored(self) -> None:
        while self._acks or self._handed_in:
            self._all_stored = self._all_stored or asyncio.get_running_loop().create_future()
            await asyncio.shield(self._all_stored)

    def _wake_if_all_stored(self) -> None:
        if self._all_stored and not self._acks and not self._handed_in:
            self._all_stored.set_result(None)
            self._all_stored = None

    def _judge(self, game: Game, number: int, move: str) -> None:
        count = len(game.record)
        if number <= count and _is_same_move(move, game.record[number - 1]):
            self._outlet.send(Ack(race=self.race.id, number=number, cards=[*game.cards_seen()]))
            return
        if number > count + 1 and self._is_dropping:
            return
        self._check_open(game)
        if number != count + 1:
            raise Refused(Reason.OUT_OF_TURN, f"the next move is number {count + 1}")
        if number > self._node.settings.max_moves:
            raise Refused(Reason.TOO_MANY_MOVES, f"at most {self._node.settings.max_moves}")
        self._play(game, move)

    def _check_open(self, game: Game) -> None:
        if self.race.closed_at is not None or self._node.store.now() >= self.race.ends_at:
            raise Refused(Reason.RACE_OVER)
        if game.won or self.race.seats[self.seat].finish:
            raise Refused(Reason.ALREADY_FINISHED)

    def _refused_by_store(self, verdict: Verdict, game: Game, number: int) -> None:
        if verdict in (Verdict.SEAT_CLOSED, Verdict.OUT_OF_STEP):
            # Another tab or a failover. Joining again sorts out either.
            self._game, self._acks = None, []
            self._outlet.close(CloseCode.RECONNECT)
        else:
            self._doubtful = number, game.record[number - 1], Refused(Reason[verdict.name])
            self.start_over()

    async def _load(self) -> Game:
        race = self.race
        (run,), now = await self._node.archive.runs(race.id, [self.seat])
        doubtful, self._doubtful = self._doubtful, None
        is_refused = doubtful is not None and doubtful[0] > len(run.moves)
        if doubtful and is_refused:
            refuse_move(self._outlet, race.id, *doubtful)
        if now < race.seats[self.seat].opens_at:
            raise Refused(Reason.NOT_STARTED)
        game = self._game = Game(race.deal.deck, undo=race.rules.undo)
        score = play_out(game, run.moves, run.times_ms)
        self._standing = standing_of(self.seat, game, score.time_ms or 0)
        self._send_snapshot(game, resend=not is_refused)
        return game

    def _send_snapshot(self, game: Game, *, resend: bool) -> None:
        self._audience.catch_up(self._outlet)
        self._outlet.send(snapshot_of(game, self.race.id, self.seat, resend=resend))


def snapshot_of(game: Game, race: str, seat: int, *, resend: bool) -> TableState:
    cards = game.cards_seen()
    return TableState(race=race, seat=seat, moves=[*game.record], cards=[*cards], resend=resend)


def refuse_move(outlet: Outlet, race: str, number: int, move: str, refusal: Refused) -> None:
    reason, detail = refusal.reason, refusal.detail
    metrics.REFUSALS.labels(reason).inc()
    outlet.send(MoveRefused(race=race, number=number, move=move, reason=reason, detail=detail))


def _is_same_move(sent: str, stored: str) -> bool:
    try:
        return sent == stored or parse_move(sent) == stored
    except ValueError:
        return False
