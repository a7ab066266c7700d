"""What a deal of each grade costs to find, and how often each program wins it.

    python -m benchmarks.grades [--deals 500] [--draw 3] [--no-release]

Draw three is set beside the finder of the previous release, which is taken from git. Today's
programs play the deals of both.
"""

import argparse
import json
import subprocess
import time
from functools import partial
from math import sqrt
from pathlib import Path
from random import Random
from statistics import mean, quantiles, stdev
from tempfile import TemporaryDirectory
from typing import NamedTuple, get_args

from benchmarks.tips import Z_95
from kabal_protocol import deal
from kabal_protocol.rules import Draw
from kabal_protocol.tips import quick_player, wins
from kabal_protocol.wire.shapes import BotLevel, Grade, Rules
from kabal_server.play.deals.bots import bot_run
from kabal_server.play.deals.finding import find_seed
from tests.released.from_git import PREVIOUS, unpack

GAMES_A_DEAL = {"quick": 3, "beginner": 3, "regular": 3, "expert": 1}
"""The expert leaves nothing to chance, so a second game would tell no more."""

# That release graded whatever came, so a grade's cost is the time until there are enough of it.
RELEASED_FINDER = """
import json, sys, time
from kabal_server.deals.finding import find_winnable

deals, seeds, found = int(sys.argv[1]), {"easy": [], "medium": [], "hard": []}, {}
began = time.process_time()
while len(found) < len(seeds):
    seed, grade = find_winnable()
    seeds[grade].append(seed)
    if len(seeds[grade]) == deals:
        found[grade] = seeds[grade][:], time.process_time() - began
print(json.dumps(found))
"""


class Found(NamedTuple):
    seeds: list[str]
    seconds: float


def find(grade: Grade, deals: int, rules: Rules) -> Found:
    began = time.process_time()
    seeds = [find_seed(grade, rules=rules) for _ in range(deals)]
    return Found(seeds, time.process_time() - began)


def find_as_released(deals: int) -> dict[Grade, Found]:
    with TemporaryDirectory() as folder:
        python = unpack(PREVIOUS, Path(folder))
        found = json.loads(subprocess.check_output([*python, "-c", RELEASED_FINDER, str(deals)]))
    return {grade: Found(*each) for grade, each in found.items()}


def report(finder: str, found: Found, rules: Rules) -> None:
    print(f"  {finder}: {1000 * found.seconds / len(found.seeds):.1f} ms of CPU a deal")
    rng = Random()
    for player, games in GAMES_A_DEAL.items():
        minutes: list[float] = []
        shares = [
            mean(is_won(deal(seed), player, rules, rng, minutes) for _ in range(games))
            for seed in found.seeds
        ]
        margin = Z_95 * stdev(shares) / sqrt(len(shares))
        line = f"    {player:9} wins {mean(shares):6.1%} ± {100 * margin:.1f}"
        if len(minutes) > 1:
            line += "; minutes a win, quartiles: " + " ".join(
                f"{q:.2f}" for q in quantiles(minutes)
            )
        print(line, flush=True)


def is_won(deck: list, player: str, rules: Rules, rng: Random, minutes: list[float]) -> bool:
    """Plays one game, and adds the time of a bot's win to `minutes`."""
    if player not in get_args(BotLevel):
        return wins(deck, partial(quick_player, rng=rng), rules=rules)
    run = bot_run(deck, player, rng, 1000 * rules.time_limit, rules=rules)
    if run.finish == "won":
        minutes.append(run.times_ms[-1] / 60_000)
    return run.finish == "won"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--draw", type=int, choices=get_args(Draw), default=3)
    parser.add_argument("--release", action=argparse.BooleanOptionalAction, default=True)
    options = parser.parse_args()
    rules = Rules(draw=options.draw)

    released = find_as_released(options.deals) if options.release and rules.draw == 3 else {}
    for grade in get_args(Grade):
        print(grade)
        report("today", found := find(grade, options.deals, rules), rules)
        if old := released.get(grade):
            report(PREVIOUS, old, rules)
            print(f"  CPU: {found.seconds / old.seconds:.3f} of {PREVIOUS}'s")


if __name__ == "__main__":
    main()
