"""How hard a deal is for someone who cannot see the hidden cards."""

from collections.abc import Sequence
from functools import partial
from random import Random

from kabal_protocol.tips import quick_player, wins
from kabal_protocol.wire.shapes import Grade

GAMES = 20
EASY_WINS = 12
MEDIUM_WINS = 2


def grade(deck: Sequence[str], rng: Random) -> Grade:
    """Grade a deck by how many of its games the quick player wins."""
    player = partial(quick_player, rng=rng)
    won = sum(wins(deck, player) for _ in range(GAMES))
    if won >= EASY_WINS:
        return "easy"
    return "medium" if won >= MEDIUM_WINS else "hard"
