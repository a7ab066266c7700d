"""A match's table, as a pure function of its races' results."""

from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby, zip_longest
from typing import NamedTuple

from kabal_protocol.api.matches import MatchScore, TeamStanding, TieBreak
from kabal_protocol.places import Score, places_of, points_for, ranks_of
from kabal_server.contests.matches.handicaps import Evened, even_out

Results = Mapping[str, Score]
"""One race, by player."""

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
    gained: int = 0
    filled_in: int = 0


def table_of(
    races: Sequence[Results],
    earlier: Mapping[str, Sequence[int]] | None = None,
    sat_out: Container[tuple[int, str]] = (),
    on_time: Sequence[Collection[str]] | None = None,
) -> list[Line]:
    """Best first. For a match with handicaps, `earlier` has the scores that players brought.

    `sat_out` has a race's number and a player, for each seat that earns no point for racing.
    With `on_time`, by race, anyone else gets at least its average, and so costs their team nothing.
    """
    scored = plain = [
        _plain_scores(race, {player for player in race if (number, player) in sat_out})
        for number, race in enumerate(races)
    ]
    if earlier is not None:
        scored = list(map(_evened_scores, even_out(races, earlier), plain))
    everyone = {player for race in races for player in race}
    filled = [_filled_in(*race, everyone) for race in zip(scored, on_time or (), strict=False)]
    before = _totals(races[:-1], scored[:-1], filled[:-1])
    ranks_before, totals = _ranks(before), _totals(races, scored, filled)
    lines = [
        Line(
            player=player,
            rank=rank,
            totals=totals[player],
            plain_points=sum(scores[player].points for scores in plain if player in scores),
            scores=tuple(scores.get(player) for scores in scored),
            rose=ranks_before.get(player, rank) - rank,
            gained=sum(race[player].points for race in scored[-1:] if player in race)
            + sum(race.get(player, 0) for race in filled[-1:]),
            filled_in=sum(race.get(player, 0) for race in filled),
        )
        for player, rank in _ranks(totals).items()
    ]
    levels = [list(level) for _, level in groupby(lines, lambda line: line.rank)]
    return [
        replace(line, tie_break=_tie_break(line.totals, below[0].totals) if below else None)
        for level, below in zip_longest(levels, levels[1:])
        for line in level
    ]


def teams_in(lines: Sequence[Line], team_of: Mapping[str, int]) -> list[TeamStanding]:
    """Best first."""
    points: dict[int, list[int]] = {}
    for line in lines:
        if line.player in team_of:
            points.setdefault(team_of[line.player], []).append(line.totals.points)
    means = {team: Fraction(sum(own), len(own)) for team, own in points.items()}
    teams = (
        TeamStanding(team=team, rank=1 + sum(it > own for it in means.values()), points=float(own))
        for team, own in means.items()
    )
    return sorted(teams, key=lambda it: (it.rank, it.team))


def _filled_in(
    race: Mapping[str, MatchScore], on_time: Collection[str], everyone: Collection[str]
) -> dict[str, int]:
    """What each of the others lacks to reach the average of those who were on time."""
    average = sum(race[player].points for player in on_time) // max(len(on_time), 1)
    return {
        player: max(0, average - race[player].points) if player in race else average
        for player in everyone
        if player not in on_time
    }


def _plain_scores(race: Results, sat_out: Container[str]) -> dict[str, MatchScore]:
    places = places_of(list(race.values()))
    return {
        player: MatchScore(
            place=place,
            points=0 if player in sat_out else points_for(place, places),
            plain_place=place,
        )
        for player, place in zip(race, places, strict=True)
    }


def _evened_scores(race: dict[str, Evened], plain: dict[str, MatchScore]) -> dict[str, MatchScore]:
    places = [evened.place for evened in race.values()]
    return {
        player: MatchScore(
            points=plain[player].points and points_for(evened.place, places),
            plain_place=plain[player].place,
            **evened._asdict(),
        )
        for player, evened in race.items()
    }


def _totals(
    races: Sequence[Results],
    scored: Sequence[dict[str, MatchScore]],
    filled: Sequence[dict[str, int]],
) -> dict[str, Totals]:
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
    return {
        player: own._replace(points=own.points + sum(race.get(player, 0) for race in filled))
        for player, own in totals.items()
    }


def _ranks(totals: Mapping[str, Totals]) -> dict[str, int]:
    """Best first."""
    best_first = sorted(totals.items(), key=lambda item: item[1].order)
    return ranks_of({player: own.order for player, own in best_first})


def _tie_break(ahead: Totals, behind: Totals) -> TieBreak | None:
    return next(why for why, a, b in zip(_TIE_BREAKS, ahead, behind, strict=True) if a != b)
