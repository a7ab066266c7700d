"""How often the tips players win random deals, and what a hint and the notice cost.

Run: python -m benchmarks.tips [--deals 1000] [--draw 3]
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from math import sqrt
from random import Random
from statistics import mean, median, quantiles
from time import process_time
from typing import get_args

from kabal_protocol import deal
from kabal_protocol.rules import Draw, View
from kabal_protocol.tips import Strategy, hint, is_stuck, quick_player, strong_player, wins
from kabal_protocol.wire.shapes import Hint, Rules

Z_95 = 1.96


def share(won: int, games: int) -> str:
    """A win rate with its 95% Wilson interval."""
    middle = (won + Z_95**2 / 2) / (games + Z_95**2)
    margin = Z_95 * sqrt(won * (games - won) / games + Z_95**2 / 4) / (games + Z_95**2)
    return f"{won / games:.1%} ({middle - margin:.1%} to {middle + margin:.1%})"


class Stopwatch:
    """The CPU time of each call made through it."""

    def __init__(self) -> None:
        self.ms: list[float] = []

    def time(self, call: Callable, *arguments: object):
        start = process_time()
        result = call(*arguments)
        self.ms.append(1000 * (process_time() - start))
        return result

    def __str__(self) -> str:
        p99 = quantiles(self.ms, n=100, method="inclusive")[-1]
        return (
            f"CPU ms: mean {mean(self.ms):.2f}, median {median(self.ms):.2f}, "
            f"p99 {p99:.2f}, most {max(self.ms):.2f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--draw", type=int, choices=get_args(Draw), default=3)
    options = parser.parse_args()
    decks = [deal(f"tips benchmark {number}") for number in range(options.deals)]
    play = partial(wins, rules=Rules(draw=options.draw))
    hints, notices = Stopwatch(), Stopwatch()

    def follows_hints(view: View) -> Iterator[Hint]:
        while not notices.time(is_stuck, view) and (advice := hints.time(hint, view)):
            yield advice

    players: dict[str, Strategy] = {
        "quick": partial(quick_player, rng=Random(1)),
        "following hints": follows_hints,
        "strongest": strong_player,
    }
    for name, player in players.items():
        games = Stopwatch()
        won = sum(games.time(play, deck, player) for deck in decks)
        print(f"{name:16} wins {share(won, len(decks))}; a game, {games}", flush=True)
    print(f"{len(hints.ms)} hints, {hints}")
    print(f"{len(notices.ms)} checks for the notice, {notices}")


if __name__ == "__main__":
    main()
