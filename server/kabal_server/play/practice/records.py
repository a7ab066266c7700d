"""Checking a record that a client has made alone, and the ended race that it becomes."""

from itertools import pairwise

from kabal_protocol import Game
from kabal_protocol.api.practice import Position, PracticeRecord
from kabal_protocol.api.statistics import Untimed
from kabal_protocol.cards import CARDS
from kabal_protocol.moves import RESTART, UNDO
from kabal_protocol.places import places_of, play_out
from kabal_protocol.reasons import IllegalMove, Reason, Refused
from kabal_protocol.wire.shapes import Millis
from kabal_server.play.kinds import Practice
from kabal_server.play.practice.tickets import Ticket
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.play.races.outcomes import Racer
from kabal_server.play.races.runs import Run
from kabal_server.players.players import Player


def game_at(ticket: Ticket, position: Position, most_moves: int) -> Game:
    if len(position.moves) > most_moves:
        raise Refused(Reason.TOO_MANY_MOVES, f"a record has at most {most_moves} moves")
    game = ticket.rules.game(ticket.deal.deck)
    for number, move in enumerate(position.moves, start=1):
        if game.won:
            raise Refused(Reason.ALREADY_FINISHED, f"move {number} comes after the win")
        try:
            game.play(move)
        except IllegalMove as fault:
            raise Refused(fault.reason, f"move {number}, {move!r}, is not allowed") from None
    return game


def check_times(record: PracticeRecord) -> None:
    if len(record.times_ms) != len(record.moves):
        raise Refused(Reason.BAD_MESSAGE, "times_ms needs one time for each move")
    if any(later < earlier for earlier, later in pairwise([*record.times_ms, record.played_ms])):
        raise Refused(Reason.BAD_MESSAGE, "times_ms may not fall, nor pass played_ms")


def ended_race(
    ticket: Ticket, record: PracticeRecord, player: Player, untimed: Untimed | None, now: Millis
) -> ArchivedRace:
    """It ends as it is handed in, since a device's own date is not to be trusted."""
    rules, moves = ticket.rules, record.moves
    # As in a room, no move lies past the time limit. Here the clock stops there, and the game not.
    times_ms = [min(ms, 1000 * rules.time_limit - 1) for ms in record.times_ms]
    score = play_out(rules.game(ticket.deal.deck), moves, times_ms)
    if times_ms != record.times_ms:
        untimed = untimed or "offline"
    racer = Racer(
        seat=0,
        player=player.id,
        bot_name=None,
        kind="bot" if player.bot else "person",
        late=False,
        opens_ms=0,
        hints=True,
        unaided=untimed is None,
        untimed=untimed,
        finish="won" if score.cards == len(CARDS) else "gave_up",
        place=places_of([score])[0],
        cards=score.cards,
        time_ms=score.time_ms,
        moves=len(moves),
        undos=moves.count(UNDO),
        restarts=moves.count(RESTART),
        too_fast=False,
    )
    return ArchivedRace(
        id=ticket.race,
        kind=Practice(was_held=True),
        group=None,
        match=None,
        rules=rules,
        started_at=now - times_ms[-1],
        duration_ms=times_ms[-1],
        racers=(racer,),
        deal=ticket.deal,
        runs=(Run(moves, times_ms),),
        shortest_ms=0,
    )
