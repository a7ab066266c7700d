"""The order of one seat's moves: repeats, refusals, snapshots, and doubt after a lost reply.

It has no I/O and no clock. Moves, records and the store's verdicts go in, and messages for the
player come out. Its game is only a cache, which runs ahead of the store by the moves that wait.
No card that those have turned comes out until they are stored.
"""

from typing import Any, Literal

from kabal_protocol import Game, IllegalMove
from kabal_protocol.credit import most_credit
from kabal_protocol.moves import Move
from kabal_protocol.notation import parse_move
from kabal_protocol.places import play_out
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.events import Ack, MoveRefused, TableState
from kabal_protocol.wire.shapes import Millis, Standing
from kabal_server.play.races.runs import Run, standing_of
from kabal_server.play.races.verdict import Verdict
from kabal_server.play.races.waits import Waits
from kabal_server.play.rooms.room import Race

Reply = Ack | MoveRefused | TableState
AckFields = dict[str, Any]
"""An `Ack` without its model, since there is one for every move."""
Batch = tuple[int, list[Move], bool]
"""Moves on their way to the store: the first one's number, the moves, and whether the last wins."""


class Sequencer:
    def __init__(self, race: Race, seat: int, most_moves: int) -> None:
        self.seat = seat
        self._most_moves = most_moves
        self.update(race)
        self.game: Game | None = None
        """None until `load`, and after `forget`."""
        self.standing = Standing(seat, 0, 0, 0, 0, 0)
        """As stored."""
        self.waits = Waits()
        self.queued: list[AckFields] = []
        """One for each move that is played here, and is in no batch yet."""
        self._in_flight: tuple[Game, list[AckFields], Standing] | None = None
        """A batch's game and acknowledgements, and the standing after it."""
        self._is_dropping = False
        """After a refusal or a snapshot, moves that were already on their way mean nothing."""
        self._doubtful: MoveRefused | None = None
        """A move that the store refused, though a try whose reply was lost may have stored it."""

    @property
    def is_idle(self) -> bool:
        """Whether every move that was played here has had its verdict."""
        return not self.queued and self._in_flight is None

    def update(self, race: Race) -> None:
        self.race = race
        is_stopped = race.seats[self.seat].finish or race.paused_at is not None
        self._last_number = 0 if is_stopped else self._most_moves

    def load(self, run: Run, now: Millis) -> list[Reply]:
        """Start from what is stored. Before the seat opens, there is still no game."""
        doubtful, self._doubtful = self._doubtful, None
        replies: list[Reply] = [doubtful] if doubtful and doubtful.number > len(run.moves) else []
        if now >= self.race.seats[self.seat].opens_at:
            game = self.game = self.race.game()
            self.waits = Waits(run.owed_ms)
            score = play_out(game, run.moves, run.times_ms)
            self.standing = standing_of(self.seat, game, score.time_ms or 0)
            replies.append(snapshot_of(game, self.race.id, self.seat, resend=not replies))
        return replies

    def forget(self) -> None:
        """Drop the game, with whatever it has turned. The next `load` has the client resend."""
        self._is_dropping |= self.game is not None
        self.game, self.queued = None, []

    def try_next(self, number: int, move: str) -> bool:
        """Queue the usual move: the next one, and a legal one. Any other changes nothing."""
        game = self.game
        if game is None or number != len(game.record) + 1 or number > self._last_number or game.won:
            return False
        try:
            self._play(game, move)
        except IllegalMove:
            return False
        return True

    def take(self, number: int, move: str, now: Millis) -> list[Reply]:
        """A move that may be a repeat, early, late or illegal. Call it only when idle."""
        try:
            return self._judge(number, move, now)
        except Refused as refusal:
            replies: list[Reply] = [refused_move(self.race.id, number, move, refusal)]
            if self.game:
                self._is_dropping = True
                is_early = refusal.reason == Reason.OUT_OF_TURN
                replies.append(snapshot_of(self.game, self.race.id, self.seat, resend=is_early))
            return replies

    def open_game(self, now: Millis) -> Game:
        """The game, if it may be played now."""
        if self.game is None:
            raise Refused(Reason.NOT_STARTED)
        if self.race.closed_at is not None or now >= self.race.ends_at:
            raise Refused(Reason.RACE_OVER)
        if self.game.won or self.race.seats[self.seat].finish:
            raise Refused(Reason.ALREADY_FINISHED)
        return self.game

    def next_batch(self) -> Batch | None:
        """The queued moves. `stored` or `refused` must follow before the next batch."""
        game, acks = self.game, self.queued
        if game is None or not acks:
            return None
        self.queued = []
        self._in_flight = game, acks, standing_of(self.seat, game, self.standing.most_up_ms)
        return acks[0]["number"], game.record[-len(acks) :], game.won

    def stored(self, now: Millis) -> list[AckFields]:
        """The batch is safe. For a game that was forgotten meanwhile, a snapshot will say so."""
        assert self._in_flight
        (game, acks, standing), self._in_flight = self._in_flight, None
        if standing.most_up > self.standing.most_up:
            time_ms = now - self.race.starts_at
            if waited_ms := self.waits.waited_ms:
                time_ms -= min(waited_ms, most_credit(now - self.race.seats[self.seat].opens_at))
            standing = Standing(*standing[:-1], time_ms)
        self.standing = standing
        return acks if game is self.game else []

    def refused(self, verdict: Verdict) -> Literal["load", "reconnect"] | None:
        """The store would not have the batch. Says what must happen next."""
        assert self._in_flight
        (game, acks, _), self._in_flight = self._in_flight, None
        if game is not self.game:
            return None
        self.forget()
        if verdict in (Verdict.SEAT_CLOSED, Verdict.OUT_OF_STEP):
            return "reconnect"  # Another tab or a failover. Joining again sorts out either.
        first, refusal = acks[0]["number"], Refused(Reason[verdict.name])
        self._doubtful = refused_move(self.race.id, first, game.record[first - 1], refusal)
        return "load"

    def _judge(self, number: int, move: str, now: Millis) -> list[Reply]:
        if game := self.game:
            if number <= len(game.record) and _is_same_move(move, game.record[number - 1]):
                return [Ack(race=self.race.id, number=number, cards=[*game.cards_seen()])]
            if number > len(game.record) + 1 and self._is_dropping:
                return []
        game = self.open_game(now)
        if number != len(game.record) + 1:
            raise Refused(Reason.OUT_OF_TURN, f"the next move is number {len(game.record) + 1}")
        if number > self._most_moves:
            raise Refused(Reason.TOO_MANY_MOVES, f"at most {self._most_moves}")
        self._play(game, move)
        return []

    def _play(self, game: Game, move: str) -> None:
        known = len(game.seen)
        game.play(move)
        cards = game.cards_seen(known) if len(game.seen) > known else ()
        self.queued.append(
            {"type": "ack", "race": self.race.id, "number": len(game.record), "cards": cards}
        )
        self._is_dropping = False


def snapshot_of(game: Game, race: str, seat: int, *, resend: bool) -> TableState:
    cards = game.cards_seen()
    return TableState(race=race, seat=seat, moves=[*game.record], cards=[*cards], resend=resend)


def refused_move(race: str, number: int, move: str, refusal: Refused) -> MoveRefused:
    reason, detail = refusal.reason, refusal.detail
    return MoveRefused(race=race, number=number, move=move, reason=reason, detail=detail)


def _is_same_move(sent: str, stored: str) -> bool:
    try:
        return sent == stored or parse_move(sent) == stored
    except ValueError:
        return False
