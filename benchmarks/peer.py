"""Kabal beside Colyseus and a bare echo, turn about: python benchmarks/peer.py [--turns 5]

Colyseus carries the same traffic, but checks no move and stores nothing. The first run installs it.
"""

import argparse
import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import IO, NamedTuple

import psutil

from kabal_server.cli.bench.measuring import Load, measure_echo, measure_kabal
from kabal_server.cli.bench.servers import Server
from kabal_server.hosting.loopback import free_port
from kabal_server.runtime.loop import run

PEER = Path(__file__).parent / "colyseus"


class Cost(NamedTuple):
    cpu_us_a_move: float
    p99_ms: float


@contextmanager
def script(name: str, *arguments: object) -> Iterator[tuple[int, IO[str]]]:
    """A Node program's process id and output, once it has printed its first line."""
    command = ["node", name, *map(str, arguments)]
    with subprocess.Popen(command, cwd=PEER, stdout=subprocess.PIPE, text=True) as process:
        try:
            if not (process.stdout and process.stdout.readline()):
                raise SystemExit(f"{name} did not start")
            yield process.pid, process.stdout
        finally:
            process.kill()


def measure_colyseus(load: Load) -> Cost:
    port = free_port()
    with (
        script("server.js", port) as (pid, _),
        script("racers.js", port, load.players, load.rate, load.seconds) as (_, output),
    ):
        server = Server("", psutil.Process(pid))
        before = server.cpu_seconds()
        waits = sorted(json.loads(output.readline()))
        cpu = server.cpu_seconds() - before
    return Cost(1e6 * cpu / len(waits), waits[int(len(waits) * 0.99)])


def main(load: Load, turns: int) -> None:
    if not (PEER / "node_modules").exists():
        install = ["npm", "install", "--no-package-lock", "--no-audit", "--no-fund", "--silent"]
        subprocess.run(install, cwd=PEER, check=True)
    print(f"{load}\nCPU a move in µs, then p99 in ms, for the echo, Colyseus and Kabal")
    ratios = []
    for _ in range(turns):
        costs = run(measure_echo(load)), measure_colyseus(load), run(measure_kabal(load))
        echo, colyseus, kabal = (cost.cpu_us_a_move for cost in costs)
        ratios.append((kabal / echo, kabal / colyseus))
        tails = (f"{cost.p99_ms:6.1f}" for cost in costs)
        print(f"{echo:6.1f} {colyseus:6.1f} {kabal:6.1f}  ", *tails, flush=True)
    to_echo, to_colyseus = map(median, zip(*ratios, strict=True))
    print(f"Kabal's median CPU: {to_echo:.2f} of the echo's, {to_colyseus:.2f} of Colyseus's")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=2000)
    parser.add_argument("--rate", type=float, default=2, help="moves a second; 0 is flat out")
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--turns", type=int, default=5)
    given = parser.parse_args()
    main(Load(given.players, 4, given.rate, given.seconds), given.turns)
