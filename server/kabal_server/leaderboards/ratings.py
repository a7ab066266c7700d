"""Ratings by openskill's Plackett-Luce model."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """A level that the player is very likely above, scaled so that a newcomer has 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


def skills_after(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    return [Skill(new.mu, new.sigma) for (new,) in _MODEL.rate(teams, ranks=list(places))]
