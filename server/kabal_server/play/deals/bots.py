"""Bots: a whole run worked out ahead, to be played back at a person's pace.

A run is plain data, so any node can play it back and it outlives the one that
made it. The strategies behind it see only the cards that they turn.
"""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from kabal_protocol.moves import DRAW, Move
from kabal_protocol.progress import HIDDEN_AT_START
from kabal_protocol.tips import Strategy, finishing_moves, play, quick_player, strong_player
from kabal_protocol.wire.shapes import STANDARD_RULES, BotLevel, Finish, Rules


class BotRun(NamedTuple):
    moves: list[Move]
    times_ms: list[int]
    """When each move is made, from the start of the race. Strictly rising."""
    finish: Finish | None
    """How the run ends, at its last move, or None when the time limit cuts it."""


_BEAT_MS: dict[BotLevel, int] = {"beginner": 3400, "regular": 2600, "expert": 1300}
"""The usual time for moving a card. Every other pause is a multiple of it."""
USUAL_WIN_MS: dict[BotLevel, int] = {"beginner": 400_000, "regular": 255_000, "expert": 160_000}
"""The middle time of a win at that beat, on an easy deal of draw three."""
_LONGER_WITH_DRAW_ONE: dict[BotLevel, float] = {"beginner": 1.07, "regular": 1.04, "expert": 1.2}
"""A win then takes more draws, and most for the expert, who goes back for the cards it wants."""
FASTEST_WIN_MS = 60_000
"""A very good player's, and the least that a bot is asked for."""
_DRAW_BEATS = 0.45
_BEATS_AFTER_A_TURN = 0.8
_BEATS_FOR_A_FIRST_LOOK = 1.5
_FINISHING_MOVE_MS = 120
_UNEVENNESS = 0.4
"""The spread of a pause's logarithm: most pauses are short, and a few are long."""
_OVERLOOKS = {"beginner": 0.45, "regular": 0.05}
"""The chance of missing a move. An expert misses none, and remembers the stock."""


def bot_run(
    deck: Sequence[str],
    level: BotLevel,
    rng: Random,
    time_limit_ms: int,
    win_ms: int | None = None,
    *,
    rules: Rules = STANDARD_RULES,
) -> BotRun:
    """Play a deal as a bot of this level would, with no undo and no restart.

    With `win_ms` it plays as well, but at the speed at which its usual win takes that long.
    """
    usual_ms = USUAL_WIN_MS[level] * (_LONGER_WITH_DRAW_ONE[level] if rules.draw == 1 else 1)
    beat_ms = _BEAT_MS[level] * (win_ms / usual_ms if win_ms else 1)
    moves: list[Move] = []
    times_ms: list[int] = []
    now, thinking = 0, _BEATS_FOR_A_FIRST_LOOK
    hidden, finishing, won = HIDDEN_AT_START, False, False
    for view in play(deck, _strategy(level, rng), rules=rules):
        move = view.record[-1]
        beats = thinking + (_DRAW_BEATS if move is DRAW else 1)
        pause = beats * beat_ms * rng.lognormvariate(0, _UNEVENNESS)
        now += _FINISHING_MOVE_MS if finishing else max(_FINISHING_MOVE_MS, round(pause))
        if now >= time_limit_ms:
            return BotRun(moves, times_ms, None)
        moves.append(move)
        times_ms.append(now)
        thinking = _BEATS_AFTER_A_TURN if sum(view.hidden) < hidden else 0
        hidden, won = sum(view.hidden), view.won
        finishing = finishing or finishing_moves(view) is not None
    return BotRun(moves, times_ms, "won" if won else "gave_up")


def _strategy(level: BotLevel, rng: Random) -> Strategy:
    if level == "expert":
        return partial(strong_player, ways_weighed=1)
    return partial(quick_player, rng=rng, overlooks=_OVERLOOKS[level])
