"""Kabal beside Colyseus and a bare echo, turn about: python benchmarks/peer.py [--turns 5]

Colyseus carries the same traffic, but checks no move and stores nothing. The first run installs it.
A whole race is finding an easy deal, and four players' moves on the node and in its store.
"""

import argparse
import json
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import IO, NamedTuple

import psutil

from kabal_server.cli.bench.measuring import Load, measure_echo, measure_kabal
from kabal_server.cli.bench.servers import Server
from kabal_server.hosting.loopback import free_port
from kabal_server.play.deals.finding import find_seed
from kabal_server.runtime.loop import run

PEER = Path(__file__).parent / "colyseus"
MOVES_A_RACE = 4 * 165
DEALS_A_TURN = 100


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


def measure_deal_us() -> float:
    began = time.process_time()
    for _ in range(DEALS_A_TURN):
        find_seed("easy")
    return 1e6 * (time.process_time() - began) / DEALS_A_TURN


def one_turn(load: Load) -> dict[str, float]:
    echo, colyseus, node = run(measure_echo(load)), measure_colyseus(load), run(measure_kabal(load))
    deal_us = measure_deal_us()
    race_us = deal_us + MOVES_A_RACE * (node.cpu_us_a_move + node.redis_cpu_us_a_move)
    return {
        "CPU a move on the echo, µs": echo.cpu_us_a_move,
        "on Colyseus": colyseus.cpu_us_a_move,
        "on a node": node.cpu_us_a_move,
        "in its store": node.redis_cpu_us_a_move,
        "CPU for a deal, ms": deal_us / 1000,
        "for a whole race": race_us / 1000,
        "Memory a connection, KB": node.kb_a_connection,
        "p99, ms": node.p99_ms,
        "A whole race / Colyseus's moves": race_us / (MOVES_A_RACE * colyseus.cpu_us_a_move),
        "A move on a node / on Colyseus": node.cpu_us_a_move / colyseus.cpu_us_a_move,
        "p99 - Colyseus's, ms": node.p99_ms - colyseus.p99_ms,
        "Memory / the echo's": node.kb_a_connection / echo.kb_a_connection,
    }


def main(load: Load, count: int) -> None:
    if not (PEER / "node_modules").exists():
        install = ["npm", "install", "--no-package-lock", "--no-audit", "--no-fund", "--silent"]
        subprocess.run(install, cwd=PEER, check=True)
    print(f"{load}\nThe median of {count} turns, and then each turn", flush=True)
    turns = [one_turn(load) for _ in range(count)]
    for name in turns[0]:
        figures = [turn[name] for turn in turns]
        print(f"{name:>32} {median(figures):7.2f}  ", *(f"{each:7.2f}" for each in figures))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=2000)
    parser.add_argument("--rate", type=float, default=2, help="moves a second; 0 is flat out")
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--turns", type=int, default=5)
    given = parser.parse_args()
    main(Load(given.players, 4, given.rate, given.seconds), given.turns)
