"""How hard a deal is for someone who cannot see the hidden cards.

The measure is a program, not people: how the quick tips player does in a few games. There is always
another shuffle, so one is dropped at the first game that speaks against it. A won game proves that
the deal can be won, so only a hard one needs the solver.
"""

from collections.abc import Sequence
from itertools import count, islice
from random import Random

from kabal_protocol import Game
from kabal_protocol.tips import quick_player
from kabal_protocol.wire.shapes import STANDARD_RULES, Grade, Rules
from kabal_server.play.deals.solver import solve

_WINS_FOR_EASY = 3
_GAMES_FOR_MEDIUM = 4
_LOSSES_FOR_HARD = 10
_SECONDS_TO_PROVE = 0.05  # Most winnable deals are proved in far less.


def has_grade(
    deck: Sequence[str], grade: Grade, rng: Random, *, rules: Rules = STANDARD_RULES
) -> bool:
    games = (quick_player_wins(rules.game(deck), rng) for _ in count())
    match grade:
        case "easy":
            return all(islice(games, _WINS_FOR_EASY))
        case "medium":
            # The first `any` stops at a win, and the second looks for another in the rest.
            few = islice(games, _GAMES_FOR_MEDIUM)
            return any(few) and not any(few)
        case "hard":
            if any(islice(games, _LOSSES_FOR_HARD)):
                return False
            return solve(deck, rules=rules, seconds=_SECONDS_TO_PROVE).verdict == "winnable"


def quick_player_wins(game: Game, rng: Random) -> bool:
    """A game is a view too. `tips.wins` keeps a second one beside it, which costs a third more."""
    for hint in quick_player(game, rng):
        game.play(hint.move)
    return game.won
