"""From results to a season's points, with no store and no clock.

A member's places are one string with a sign a day. So a year of them is stored, counted and sent
at little more than the cost of a week.
"""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Self

from kabal_protocol.places import ranks_of
from kabal_server.groups.seasons.season import Season

NO_PLACE = "-"
_PLACES = "123456789"


@dataclass(frozen=True, slots=True)
class Sheet:
    """The places in a row of contests, such as a season's dailies."""

    length: int = 0
    places: dict[str, str] = field(default_factory=dict)
    """By player, for those who have one: a sign for each contest."""

    def of(self, player: str) -> str:
        return self.places.get(player) or NO_PLACE * self.length

    def extended(self, contests: Sequence[Mapping[str, int]], lowest: int) -> Self:
        """Each contest has a score for each player, and the lowest is best."""
        signs = [_signs(scores, lowest) for scores in contests]
        players = dict.fromkeys([*self.places, *(id for scores in contests for id in scores)])
        places = {
            id: self.of(id) + "".join([placed.get(id, NO_PLACE) for placed in signs])
            for id in players
        }
        return type(self)(self.length + len(contests), places)


@dataclass(frozen=True, slots=True)
class Results:
    """Of a season's first days."""

    dailies: Sheet = field(default_factory=Sheet)
    matches: Sheet = field(default_factory=Sheet)
    match_days: tuple[tuple[str, date], ...] = ()
    """Each match's id and day."""

    def points(self, season: Season) -> dict[str, int]:
        """By player, for those who have any."""
        scale, best = season.series.scale, season.best_dailies
        return {
            id: points_of(self.dailies.of(id), scale, best) + points_of(self.matches.of(id), scale)
            for id in self.dailies.places | self.matches.places
        }

    def points_after(self, days: Iterable[int], player: str, season: Season) -> list[int]:
        scale, best = season.series.scale, season.best_dailies
        dailies, matches = self.dailies.of(player), self.matches.of(player)
        played_on = [(day - season.first_day).days for _, day in self.match_days]
        return [
            points_of(dailies[:count], scale, best)
            + points_of(matches[: bisect_left(played_on, count)], scale)
            for count in days
        ]


def points_of(places: str, scale: Sequence[int], best: int | None = None) -> int:
    """For the `best` of these places, or for all."""
    left = min(best or len(places), len(places) - places.count(NO_PLACE))
    points = 0
    for sign, worth in zip(_PLACES, scale[:-1], strict=False):
        if not left:
            break
        counted = min(left, places.count(sign))
        points += counted * worth
        left -= counted
    return points + left * scale[-1]


def points_by_sign(scale: Sequence[int]) -> dict[str, int]:
    return dict(zip(_PLACES, scale, strict=False))


def _signs(scores: Mapping[str, int], lowest: int) -> dict[str, str]:
    ranks = ranks_of(scores)
    return {player: _PLACES[min(rank, lowest) - 1] for player, rank in ranks.items()}
