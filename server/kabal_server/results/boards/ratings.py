"""Ratings by Weng and Lin's Plackett-Luce update (2011), with openskill's constants.

A test holds it to openskill. The sum is done here because the library's took a fifth of the time
of counting a race, and because a rebuild must give the same ratings whatever is installed.
"""

from collections.abc import Sequence
from math import exp, sqrt
from typing import NamedTuple

_BETA = 25 / 6
"""How much one race's performance varies around a player's skill."""
_TAU = 25 / 300
"""How much a skill may have drifted since the last race."""
_LEAST_VARIANCE_KEPT = 0.0001


class Skill(NamedTuple):
    mu: float = 25
    sigma: float = 25 / 3

    @property
    def rating(self) -> int:
        """A level that the player is very likely above, scaled so that a newcomer has 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


def skills_after(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    variances = [sigma**2 + _TAU**2 for _, sigma in skills]
    spread = sqrt(sum(variances) + len(skills) * _BETA**2)
    strengths = [exp(mu / spread) for mu, _ in skills]
    sharing = {place: places.count(place) for place in places}
    # Each place is a contest among all who got it or a worse one.
    left_at = {
        place: sum(strength for strength, at in zip(strengths, places, strict=True) if at >= place)
        for place in sharing
    }
    after = []
    for (mu, _), variance, strength, own in zip(skills, variances, strengths, places, strict=True):
        chances = [strength / total for place, total in left_at.items() if place <= own]
        surprise = 1 / sharing[own] - sum(chances)
        learnt = sum(p * (1 - p) for p in chances) * (sqrt(variance) / spread) ** 3
        kept = max(1 - learnt, _LEAST_VARIANCE_KEPT)
        after.append(Skill(mu + surprise * variance / spread, sqrt(variance * kept)))
    return after
