"""How well a winner's lane tracks the clock. matches.py runs it on the races of its matches."""

from bisect import bisect_right
from collections.abc import Iterable
from statistics import quantiles

from benchmarks.bot_runs import Played
from kabal_protocol import Game, deal
from kabal_protocol.progress import share_done

MOMENTS = (0.25, 0.5, 0.75, 0.9)
"""Shares of the winner's time."""


def winners_lane(race: Played) -> list[float]:
    """At each of the moments. Empty when nobody got every card up."""
    wins = [run for run in race.runs.values() if run.finish == "won"]
    if not wins:
        return []
    run = min(wins, key=lambda run: run.times_ms[-1])
    made = (bisect_right(run.times_ms, share * run.times_ms[-1]) for share in MOMENTS)
    games = (Game(deal(race.seed), run.moves[:moves]) for moves in made)
    return [share_done(game.cards_up, sum(game.hidden)) for game in games]


def report_lanes(races: Iterable[Played]) -> None:
    winners = [lane for race in races if (lane := winners_lane(race))]
    print(f"The winner's lane, in the {len(winners)} races that someone finished")
    for share, lanes in zip(MOMENTS, zip(*winners, strict=True), strict=True):
        low, median, high = quantiles(lanes)
        print(
            f"with {share:.0%} of their time gone: {median:.0%} (quartiles {low:.0%}, {high:.0%})"
        )
