"""Who counts: the one rule for whose result may reach a board, and what clients are told of it."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from kabal_protocol.wire.shapes import Counting, CountsFor, RacerKind
from kabal_server.play.kinds import Kind, Try
from kabal_server.play.races.match import Match
from kabal_server.play.races.outcomes import Racer

FEWEST_FOR_PLACES = 2
"""Wins and ratings need so many who count."""


class Entrant(NamedTuple):
    """A racer who has no result yet."""

    player: str
    kind: RacerKind
    late: bool = False
    too_fast: bool = False


def is_ranked(kind: Kind, racer: Entrant | Racer) -> bool:
    """Unless the operator says otherwise: see results/barred.py."""
    return kind.unranked is None and racer.kind == "person" and not (racer.late or racer.too_fast)


def counting_of(
    kind: Kind,
    racers: Sequence[Entrant | Racer],
    match: Match | None = None,
    barred: Container[Entrant | Racer] = (),
) -> Counting:
    for_season = match is not None and match.is_for_season
    ranked = {racer.player for racer in racers if is_ranked(kind, racer) and racer not in barred}
    if not ranked:
        return Counting(counts_for="none", left_out=[], for_season=for_season)
    in_a_room: CountsFor = "all" if len(ranked) >= FEWEST_FOR_PLACES else "time"
    return Counting(
        counts_for=kind.name if isinstance(kind, Try) else in_a_room,
        left_out=[racer.player for racer in racers if racer.player not in ranked],
        for_season=for_season,
    )
