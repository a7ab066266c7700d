"""Handicaps: a race is scored, and each racer gets a bonus for how far their level is from the top.

Pure, so that benchmarks/matches.py, which tuned the numbers here, measures the real thing.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from kabal_protocol.cards import CARDS
from kabal_protocol.places import Score, ranks_of
from kabal_protocol.wire.shapes import Difficulty, Rules

REMEMBERED = 100
"""How many results a level follows from, and so about how many a cheat must throw."""

_WINDOW = 40
_SMALLEST_PAST_WINDOW = 15
_WINDOW_STEP = 5
_SPEED_WEIGHT = 50
_USUAL_LIMIT_SECONDS = 600
_FASTEST_SECONDS = 30
_NEWCOMERS_LEVEL = 100
"""A win in about six minutes: so high that a new name is no way to a large bonus."""
_HARDNESS: dict[Difficulty, int] = {"easy": 0, "medium": 1, "hard": 2, "any": 2}


class Evened(NamedTuple):
    place: int | None
    score: int
    bonus: int


def score_of(result: Score) -> int:
    """A point a card, and for a win more the faster it is: 35 in ten minutes, 90 in two."""
    if result.cards < len(CARDS) or result.time_ms is None:
        return result.cards
    seconds = max(result.time_ms / 1000, _FASTEST_SECONDS)
    return result.cards + round(_SPEED_WEIGHT * math.log(1 + _USUAL_LIMIT_SECONDS / seconds))


def level_of(scores: Iterable[int]) -> float:
    """How well someone usually does, from their scores, oldest first.

    It is the best that they have lately kept up, so a run of bad games does not lower it.
    A game with no card up says nothing, and the very first is a warm-up once there is another.
    """
    played = [score for score in scores if score][-REMEMBERED:]
    played = played[1:] or played
    if not played:
        return _NEWCOMERS_LEVEL
    ends = {len(played), *range(len(played), _SMALLEST_PAST_WINDOW - 1, -_WINDOW_STEP)}
    return max(_better_half(played[:end][-_WINDOW:]) for end in ends)


def _better_half(scores: Sequence[int]) -> float:
    return fmean(sorted(scores)[len(scores) // 2 :])


def is_comparable(earlier: Rules, match: Rules) -> bool:
    """Harder deals or less time would make a player look weaker than they are.

    The other draw is another game.
    """
    if earlier.draw != match.draw:
        return False
    enough_time = earlier.time_limit >= min(match.time_limit, _USUAL_LIMIT_SECONDS)
    return enough_time and _HARDNESS[earlier.difficulty] <= _HARDNESS[match.difficulty]


def even_out(
    races: Sequence[Mapping[str, Score]], earlier: Mapping[str, Sequence[int]]
) -> list[dict[str, Evened]]:
    """Each race's adjusted result. A bonus follows from `earlier` and the races before its own."""
    scores = {player: list(earlier.get(player, ())) for race in races for player in race}
    evened = []
    for race in races:
        evened.append(_even_out(race, {player: level_of(scores[player]) for player in race}))
        for player, result in race.items():
            scores[player].append(score_of(result))
    return evened


def _even_out(race: Mapping[str, Score], levels: Mapping[str, float]) -> dict[str, Evened]:
    top = max(levels.values(), default=0)
    bonuses = {player: round(top - level) for player, level in levels.items()}
    # As in a plain race, it takes a card up to get a place. Level totals keep their plain order.
    keys = {
        player: (-score_of(result) - bonuses[player], -result.cards, result.time_ms or 0)
        for player, result in race.items()
        if result.cards
    }
    places = ranks_of(keys)
    return {
        player: Evened(places.get(player), score_of(result), bonuses[player])
        for player, result in race.items()
    }
