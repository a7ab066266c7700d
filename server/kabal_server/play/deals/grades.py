"""How hard a deal is for someone who cannot see the hidden cards.

The measure is a program, not people: how often the quick tips player wins it.
"""

from collections.abc import Sequence
from functools import partial
from random import Random

from kabal_protocol.tips import quick_player, wins
from kabal_protocol.wire.shapes import STANDARD_RULES, Grade, Rules

_GAMES = 32
_WINS_FOR_EASY = 19
_WINS_FOR_MEDIUM = 3
_CLEAR_STREAK = 12
"""So many losses or wins from the start settle it. That halves the cost of most hard deals."""


def grade(deck: Sequence[str], rng: Random, *, rules: Rules = STANDARD_RULES) -> Grade:
    """Grade a deck, playing no more games than it takes. One that cannot be won is hard."""
    player = partial(quick_player, rng=rng)
    won = 0
    for played in range(1, _GAMES + 1):
        won += wins(deck, player, rules=rules)
        if played == _CLEAR_STREAK and won in (0, played):
            return "easy" if won else "hard"
        if _grade_for(won) == _grade_for(won + _GAMES - played):
            break
    return _grade_for(won)


def _grade_for(won: int) -> Grade:
    if won >= _WINS_FOR_EASY:
        return "easy"
    return "medium" if won >= _WINS_FOR_MEDIUM else "hard"
