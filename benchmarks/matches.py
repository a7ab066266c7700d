"""Who wins five-race matches among the three bot levels, with and without handicaps,
and how well the lane of each race's winner tracks the clock.

Run: python -m benchmarks.matches [--matches 1000] [--deals 1000] [--set unseen] [--cache FOLDER]

The handicaps were tuned on the sets `tuning` and `report`, which share no deal with `unseen`.
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

from benchmarks.bot_runs import LEVELS, Played, easy_deals
from benchmarks.lanes import report_lanes
from kabal_protocol import Game, deal
from kabal_protocol.places import Score, play_out
from kabal_server.contests.matches.handicaps import REMEMBERED, score_of
from kabal_server.contests.matches.standings import table_of

RACES = 5
USUAL_GAMES = 20
GIVEN_UP = Score(0, None)
DISGUISED = Score(2, 60_000)
"""A thrown game that cannot be told from bad luck."""

Race = dict[str, Score]
Deal = TypeVar("Deal")


class Throw(NamedTuple):
    level: str
    result: Score
    first_race: bool = False
    earlier_games: int = 0


def scores_of(played: Played) -> Race:
    deck = deal(played.seed)
    return {by: play_out(Game(deck), run.moves, run.times_ms) for by, run in played.runs.items()}


def draw(deals: list[Deal], match: int) -> list[Deal]:
    """A match's deals and then its earlier games' deals, the same for every row."""
    return Random(match).sample(deals, RACES + REMEMBERED)


def shares_won(
    deals: list[Race], matches: int, games: int | None, throw: Throw | None = None
) -> dict[str, float]:
    """`games` is how many each bot has played before, or None for no handicaps."""
    won = Counter[str]()
    for number in range(matches):
        drawn = draw(deals, number)
        races, before = drawn[:RACES], drawn[RACES : RACES + (games or 0)]
        earlier: dict[str, list[int]] = {by: [score_of(r[by]) for r in before] for by in LEVELS}
        if throw:
            earlier[throw.level] += [score_of(throw.result)] * throw.earlier_games
            if throw.first_race:
                races[0] = races[0] | {throw.level: throw.result}
        won[table_of(races, None if games is None else earlier)[0].player] += 1
    return {level: won[level] / matches for level in LEVELS}


def row(title: str, shares: dict[str, float]) -> None:
    print(f"{title:52}", *(f"{shares[level]:9.1%}" for level in LEVELS))


def report_handicaps(deals: list[Race], matches: int) -> None:
    def throwing(games: int, result: Score, first_race: bool, earlier: int) -> dict[str, float]:
        return {
            by: shares_won(deals, matches, games, Throw(by, result, first_race, earlier))[by]
            for by in LEVELS
        }

    print(f"{'Matches won':52}", *(f"{level:>9}" for level in LEVELS))
    row("no handicaps", shares_won(deals, matches, None))
    for games in (REMEMBERED, USUAL_GAMES, 3, 0):
        row(f"handicaps, after {games} games", shares_won(deals, matches, games))
    print("Matches won by the one bot that throws")
    for games in (USUAL_GAMES, 3, 0):
        for how, result in (("at once", GIVEN_UP), ("in disguise", DISGUISED)):
            row(f"the first race {how}, after {games} games", throwing(games, result, True, 0))
    row("40 more earlier games at once", throwing(USUAL_GAMES, GIVEN_UP, False, 40))
    for thrown in (20, 80, REMEMBERED):
        shares = throwing(USUAL_GAMES, DISGUISED, False, thrown)
        row(f"{thrown} more earlier games in disguise", shares)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--set", default="unseen")
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "kabal-bot-runs"))
    options = parser.parse_args()
    if options.deals < RACES + REMEMBERED:
        parser.error(f"--deals must be at least {RACES + REMEMBERED}")

    played = easy_deals(options.set, options.deals, options.cache)
    report_handicaps([scores_of(each) for each in played], options.matches)
    report_lanes(race for match in range(options.matches) for race in draw(played, match)[:RACES])


if __name__ == "__main__":
    main()
