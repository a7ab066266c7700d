"""A match's table, as a pure function of its races' results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, zip_longest
from typing import NamedTuple

from kabal_protocol.api.matches import MatchScore, TieBreak
from kabal_protocol.places import Score, places_of, points_for

Results = Mapping[str, Score]
"""One race, by player."""
Places = Mapping[str, int | None]

_TIE_BREAKS: tuple[TieBreak | None, ...] = (None, "firsts", "cards", "time")
"""For each of `Totals`, why a line is ahead when that is the first to differ."""


class Totals(NamedTuple):
    points: int = 0
    firsts: int = 0
    cards: int = 0
    time_ms: int = 0

    @property
    def order(self) -> tuple[int, ...]:
        """The best is lowest."""
        return -self.points, -self.firsts, -self.cards, self.time_ms


@dataclass(frozen=True, slots=True)
class Line:
    player: str
    rank: int
    totals: Totals
    plain_points: int
    scores: tuple[MatchScore | None, ...]
    tie_break: TieBreak | None = None
    rose: int = 0


def plain_places(race: Results) -> Places:
    return dict(zip(race, places_of(list(race.values())), strict=True))


def table_of(races: Sequence[Results], adjusted: Sequence[Places] | None = None) -> list[Line]:
    """Best first. With handicaps, `adjusted` has the places that score in each race."""
    plain = [plain_places(race) for race in races]
    scored = [_score(*pair) for pair in zip(adjusted or plain, plain, strict=True)]
    ranks_before = _ranks(_totals(races[:-1], scored[:-1]))
    totals = _totals(races, scored)
    lines = [
        Line(
            player=player,
            rank=rank,
            totals=totals[player],
            plain_points=sum(points_for(p[player], p.values()) for p in plain if player in p),
            scores=tuple(scores.get(player) for scores in scored),
            rose=ranks_before.get(player, rank) - rank,
        )
        for player, rank in _ranks(totals).items()
    ]
    levels = [list(level) for _, level in groupby(lines, lambda line: line.rank)]
    return [
        replace(line, tie_break=_tie_break(line.totals, below[0].totals) if below else None)
        for level, below in zip_longest(levels, levels[1:])
        for line in level
    ]


def _score(places: Places, plain: Places) -> dict[str, MatchScore]:
    return {
        player: MatchScore(
            place=place, points=points_for(place, places.values()), plain_place=plain[player]
        )
        for player, place in places.items()
    }


def _totals(races: Sequence[Results], scored: Sequence[dict[str, MatchScore]]) -> dict[str, Totals]:
    totals: dict[str, Totals] = {}
    for race, scores in zip(races, scored, strict=True):
        for player, result in race.items():
            so_far = totals.get(player, Totals())
            totals[player] = Totals(
                points=so_far.points + scores[player].points,
                firsts=so_far.firsts + (scores[player].place == 1),
                cards=so_far.cards + result.cards,
                time_ms=so_far.time_ms + (result.time_ms or 0),
            )
    return totals


def _ranks(totals: Mapping[str, Totals]) -> dict[str, int]:
    """Best first, running 1, 1, 3."""
    ranks: dict[str, int] = {}
    for _, level in groupby(sorted(totals, key=lambda id: totals[id].order), totals.get):
        ranks |= dict.fromkeys(level, len(ranks) + 1)
    return ranks


def _tie_break(ahead: Totals, behind: Totals) -> TieBreak | None:
    return next(why for why, a, b in zip(_TIE_BREAKS, ahead, behind, strict=True) if a != b)
