"""Ratings: Elo's chances, summed over a field so that beating more people never gains less.

Each player whom you beat adds their chance of beating you to `won`. Each who beats you adds your
chance of beating them to `lost`. A tie adds nothing. The rating then moves by

    step * (won - lost) / (won + lost + 1)

which rises with `won` and falls with `lost`, while the step does not depend on the field. Dividing
by the number of players instead would let an easy win water down a hard one.
"""

from collections.abc import Sequence
from typing import NamedTuple

_TEN_TO_ONE = 400
"""The lead in rating at which a player is expected to win ten times for each loss."""
_FIRST_STEP = 120
_RACES_TO_HALVE_IT = 10
_RACES_TO_SETTLE = 100
"""The step shrinks no further, so that a rating still follows a player who improves."""


class Skill(NamedTuple):
    level: float = 1000
    races: int = 0

    @property
    def rating(self) -> int:
        return round(self.level)


def skills_after(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    strengths = [10 ** (level / _TEN_TO_ONE) for level, _ in skills]
    field = [*zip(strengths, places, strict=True)]
    after = []
    for (level, races), (own, own_place) in zip(skills, field, strict=True):
        won = lost = 0.0
        for other, place in field:
            if place > own_place:
                won += other / (own + other)
            elif place < own_place:
                lost += own / (own + other)
        step = _FIRST_STEP / (1 + min(races, _RACES_TO_SETTLE) / _RACES_TO_HALVE_IT)
        after.append(Skill(level + step * (won - lost) / (won + lost + 1), races + 1))
    return after
