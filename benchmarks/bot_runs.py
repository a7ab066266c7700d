"""Easy deals with a run of each bot level, kept in a file since they take long to make."""

import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple, get_args

from kabal_protocol import deal
from kabal_protocol.wire.shapes import BotLevel
from kabal_server.play.deals.bots import BotRun, bot_run
from kabal_server.play.deals.grades import has_grade

LEVELS: tuple[BotLevel, ...] = get_args(BotLevel)
TIME_LIMIT_MS = 600_000


class Played(NamedTuple):
    seed: str
    runs: dict[BotLevel, BotRun]


def easy_deals(name: str, deals: int, folder: Path) -> list[Played]:
    """The first deals of the set with this name. No two sets share a deal."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / f"{name}.jsonl").open("a+", buffering=1) as cache:
        cache.seek(0)
        found = [
            Played(seed, {level: BotRun(*run) for level, run in runs.items()})
            for seed, runs in map(json.loads, cache)
        ]
        more = _play(name, first=int(found[-1].seed.split()[-1]) + 1 if found else 0)
        while len(found) < deals:
            found.append(next(more))
            print(json.dumps(found[-1]), file=cache)
    return found[:deals]


def _play(name: str, first: int) -> Iterator[Played]:
    for number in count(first):
        seed = f"matches benchmark {name} {number}"
        deck, rng = deal(seed), Random(seed)
        if has_grade(deck, "easy", rng):
            yield Played(seed, {by: bot_run(deck, by, rng, TIME_LIMIT_MS) for by in LEVELS})
