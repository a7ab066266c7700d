"""`kabal bench`."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from kabal_server.cli.running import faults_in_one_line
from kabal_server.runtime.loop import run

_ROWS = {
    "moves_a_second": "Moves a second",
    "cpu_us_a_move": "Server CPU a move, µs",
    "redis_cpu_us_a_move": "Redis CPU a move, µs",
    "p50_ms": "Acknowledgement, median ms",
    "p99_ms": "Acknowledgement, p99 ms",
    "kb_a_connection": "Memory a connection, KB",
    "races": "Races settled",
}


def bench(
    players: Annotated[int, typer.Option(min=1, max=20_000, help="How many race at once.")] = 400,
    room_size: Annotated[int, typer.Option(min=1, max=100, help="Players in a room.")] = 4,
    rate: Annotated[
        float, typer.Option(min=0, help="Moves a second for each player. 0 is flat out.")
    ] = 0,
    seconds: Annotated[float, typer.Option(min=1, max=600, help="For each server.")] = 10,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Race on a throwaway node on this machine, and compare it with a bare echo server."""
    from kabal_server.cli.bench.measuring import Load, measure_echo, measure_kabal

    load = Load(players, room_size, rate, seconds)
    with faults_in_one_line():
        echo, kabal = asdict(run(measure_echo(load))), asdict(run(measure_kabal(load)))
    if as_json:
        print(json.dumps({"load": asdict(load), "echo": echo, "kabal": kabal}))
        return
    print(f"{'':28}{'echo':>10}{'Kabal':>10}{'ratio':>8}")
    for name, title in _ROWS.items():
        if echo[name]:
            print(f"{title:28}{echo[name]:10.1f}{kabal[name]:10.1f}{kabal[name] / echo[name]:8.2f}")
        else:
            print(f"{title:28}{'':10}{round(kabal[name], 1):10}")
