"""How many decks the solver decides in 10 ms, 100 ms and a second, on one core.

    python -m benchmarks.solver [--decks 1000] [--draw 3] [--judged FILE] [--referee FILE]

FILE for --judged holds JSON lines with "deck" and another solver's "winnable".
FILE for --referee is a Python module with `wins(deck, line, draw)`. A verdict against
the first, or a line that the second refuses, ends the run with an error.
"""

import argparse
import json
import resource
import runpy
import statistics
import sys
import time
from pathlib import Path
from typing import NamedTuple, get_args

from kabal_protocol import Card, deal, parse_deck
from kabal_protocol.rules import Draw
from kabal_protocol.wire.shapes import Rules
from kabal_server.play.deals.solver import Solution, solve

LIMITS = (0.01, 0.1, 1.0)


class Run(NamedTuple):
    solution: Solution
    seconds: float
    winnable: bool | None
    """According to the other solver."""


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--decks", type=int, default=1000)
    parser.add_argument("--draw", type=int, choices=get_args(Draw), default=3)
    parser.add_argument("--judged", type=Path)
    parser.add_argument("--referee")
    options = parser.parse_args()
    wins = runpy.run_path(options.referee)["wins"] if options.referee else None

    runs = []
    for number, (deck, winnable) in enumerate(decks(options.judged, options.decks), start=1):
        began = time.process_time()
        solution = solve(deck, rules=Rules(draw=options.draw), seconds=LIMITS[-1])
        runs.append(Run(solution, time.process_time() - began, winnable))
        if (solution.verdict, winnable) in {("winnable", False), ("unwinnable", True)}:
            sys.exit(f"deck {number}: {solution.verdict} is against the other solver's verdict")
        if wins and solution.line and not wins(deck, solution.line, options.draw):
            sys.exit(f"deck {number}: the line does not win under the referee")
    report(runs)


def decks(judged: Path | None, count: int) -> list[tuple[list[Card], bool | None]]:
    if judged is None:
        return [(deal(f"solver-benchmark-{number}"), None) for number in range(count)]
    rows = map(json.loads, judged.read_text().splitlines()[:count])
    return [(parse_deck(row["deck"]), row["winnable"]) for row in rows]


def report(runs: list[Run]) -> None:
    groups = {
        "all decks": runs,
        "winnable decks": [run for run in runs if run.winnable],
        "unwinnable decks": [run for run in runs if run.winnable is False],
    }
    print(f"{'Decided within':<24}", *(f"{limit * 1000:>5.0f} ms" for limit in LIMITS))
    for name, group in groups.items():
        if group:
            times = [run.seconds for run in group if run.solution.verdict != "unknown"]
            shares = (sum(took <= limit for took in times) / len(group) for limit in LIMITS)
            print(f"{f'{len(group)} {name}':<24}", *(f"{share:>8.1%}" for share in shares))
    lines = [len(run.solution.line) for run in runs if run.solution.line]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"Proved winnable: {len(lines)}, in {statistics.median(lines or [0]):.0f} moves (median)")
    print(f"CPU a deck: {statistics.median(run.seconds for run in runs) * 1000:.1f} ms (median)")
    print(f"Peak memory: {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")


if __name__ == "__main__":
    main()
