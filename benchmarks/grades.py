"""Whether grades foretell fresh games, and how the bots do on each grade.

Run: python -m benchmarks.grades [--deals 1000]
"""

import argparse
from collections.abc import Iterator
from functools import partial
from itertools import count, islice
from random import Random
from statistics import quantiles
from typing import get_args

from benchmarks.tips import Stopwatch, share
from kabal_protocol import deal
from kabal_protocol.cards import Card
from kabal_protocol.tips import quick_player, wins
from kabal_protocol.wire.shapes import BotLevel, Grade
from kabal_server.play.deals.bots import bot_run
from kabal_server.play.deals.grades import grade
from kabal_server.play.deals.solver import solve

TIME_LIMIT_MS = 600_000
SOLVER_POSITIONS = 20_000


def winnable_decks() -> Iterator[list[Card]]:
    for number in count():
        deck = deal(f"grades benchmark {number}")
        if solve(deck, seconds=None, positions=SOLVER_POSITIONS).verdict == "winnable":
            yield deck


def report_bot(level: BotLevel, decks: list[list[Card]], rng: Random) -> None:
    watch = Stopwatch()
    runs = [watch.time(bot_run, deck, level, rng, TIME_LIMIT_MS) for deck in decks]
    minutes = [run.times_ms[-1] / 60_000 for run in runs if run.finish == "won"]
    print(f"  {level:9} wins {share(len(minutes), len(runs))}; {watch}")
    if len(minutes) > 1:
        print("    minutes a win, quartiles:", *(f"{q:.1f}" for q in quantiles(minutes)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    deals = parser.parse_args().deals

    graded: dict[Grade, list[list[Card]]] = {name: [] for name in get_args(Grade)}
    watch, grading = Stopwatch(), Random("grading")
    for deck in islice(winnable_decks(), deals):
        graded[watch.time(grade, deck, grading)].append(deck)
    print(f"grading a deal, {watch}")

    fresh = Random("fresh")
    for name, decks in graded.items():
        print(f"{name}: {len(decks)} of {deals} deals")
        if len(decks) > 1:
            won = sum(wins(deck, partial(quick_player, rng=fresh)) for deck in decks)
            print(f"  quick     wins {share(won, len(decks))}")
            for level in get_args(BotLevel):
                report_bot(level, decks, fresh)


if __name__ == "__main__":
    main()
