"""What a deal of each grade costs to find, and how the players do on it.

Run: python -m benchmarks.grades [--deals 500]
"""

import argparse
import time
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
from kabal_server.play.deals.grades import has_grade

TIME_LIMIT_MS = 600_000


def decks_of(grade: Grade) -> Iterator[list[Card]]:
    decks, rng = (deal(f"grades benchmark {grade} {number}") for number in count()), Random(grade)
    return (deck for deck in decks if has_grade(deck, grade, rng))


def report_bot(level: BotLevel, decks: list[list[Card]], rng: Random) -> None:
    watch = Stopwatch()
    runs = [watch.time(bot_run, deck, level, rng, TIME_LIMIT_MS) for deck in decks]
    minutes = [run.times_ms[-1] / 60_000 for run in runs if run.finish == "won"]
    print(f"  {level:9} wins {share(len(minutes), len(runs))}; {watch}")
    if len(minutes) > 1:
        print("    minutes a win, quartiles:", *(f"{q:.1f}" for q in quantiles(minutes)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=500)
    deals = parser.parse_args().deals

    fresh = Random("fresh")
    for grade in get_args(Grade):
        started = time.process_time()
        decks = [*islice(decks_of(grade), deals)]
        print(f"{grade}: {1000 * (time.process_time() - started) / deals:.0f} ms of CPU a deal")
        won = sum(wins(deck, partial(quick_player, rng=fresh)) for deck in decks)
        print(f"  quick     wins {share(won, deals)}")
        for level in get_args(BotLevel):
            report_bot(level, decks, fresh)


if __name__ == "__main__":
    main()
