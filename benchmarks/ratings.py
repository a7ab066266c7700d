"""How well the rating orders simulated players of known skill, beside openskill's Plackett-Luce.

Run: python -m benchmarks.ratings [--seeds 30]

A player's result is their skill plus luck, both drawn from normal distributions. The measure is
Spearman's correlation between skills and ratings. The constants were chosen on other seeds.
"""

import argparse
from collections.abc import Sequence
from itertools import product
from random import Random
from statistics import correlation, fmean, stdev

from openskill.models import PlackettLuce

from kabal_server.results.boards.ratings import Skill, skills_after

PLAYERS = 60
FIRST_SEED = 1000
FIELDS = (2, 4, 30)
RACES_EACH = (5, 20, 60)
LUCKS = (0.5, 1, 2)
"""Beside a spread in skill of 1. The seeds take each in turn."""


def ranks(values: Sequence[float]) -> list[float]:
    return [sum((other < own) + (other == own) / 2 for other in values) for own in values]


def simulate(field: int, luck: float, is_even: bool, rng: Random) -> list[tuple[float, float]]:
    """Kabal's and openskill's correlation, after each of `RACES_EACH` races a player."""
    skills = [rng.gauss(0, 1) for _ in range(PLAYERS)]
    keenness = [1 if is_even else rng.lognormvariate(0, 1) for _ in skills]
    model = PlackettLuce()
    ours, theirs = [Skill()] * PLAYERS, [model.rating() for _ in skills]
    found = []
    for race in range(1, RACES_EACH[-1] * PLAYERS // field + 1):
        racers = sorted(range(PLAYERS), key=lambda n: rng.expovariate(keenness[n]))[:field]
        racers.sort(key=lambda n: -rng.gauss(skills[n], luck))
        our_new = skills_after([ours[n] for n in racers], range(field))
        their_new = model.rate([[theirs[n]] for n in racers])
        for n, our, (their,) in zip(racers, our_new, their_new, strict=True):
            ours[n], theirs[n] = our, their
        if race * field / PLAYERS in RACES_EACH:
            shown = [it.rating for it in ours], [it.ordinal() for it in theirs]
            kabal, openskill = (correlation(ranks(skills), ranks(it)) for it in shown)
            found.append((kabal, openskill))
    return found


def main(seeds: int) -> None:
    print("Attendance  Field  Races each  Kabal  openskill  Difference, with its standard error")
    for is_even, field in product((True, False), FIELDS):
        runs = [
            simulate(field, LUCKS[seed % len(LUCKS)], is_even, Random(seed))
            for seed in range(FIRST_SEED, FIRST_SEED + seeds)
        ]
        for races, pairs in zip(RACES_EACH, zip(*runs, strict=True), strict=True):
            kabal, openskill = map(fmean, zip(*pairs, strict=True))
            error = stdev(ours - theirs for ours, theirs in pairs) / seeds**0.5
            print(
                f"{'even' if is_even else 'uneven':10}  {field:5}  {races:10}  {kabal:.3f}"
                f"  {openskill:9.3f}  {kabal - openskill:+.3f} ± {error:.3f}"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=30, choices=range(2, 301), metavar="2-300")
    main(parser.parse_args().seeds)
