"""`kabal solve`: whether decks can be won, and how."""

import json
import os
import signal
import sys
import time
from collections.abc import Generator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn, cast

import typer

from kabal_protocol import Card
from kabal_protocol.rules import Draw
from kabal_server.cli.deal import deck_of
from kabal_server.cli.deck_files import BadDeckFile, draw_of_race, read_decks

if TYPE_CHECKING:
    from kabal_server.play.deals.solver import Solution

# Room for half a million decks. A wrong file is refused before it fills the memory.
_LARGEST_FILE = 100 * 2**20
_MOST_FAULTS_SHOWN = 10


def solve(
    file: Annotated[
        Path | None,
        typer.Argument(help="One deck or many, as text or JSON. - or none is standard input."),
    ] = None,
    seed: Annotated[str | None, typer.Option(help="Solve this seed's deal instead.")] = None,
    draw: Annotated[
        int | None,
        typer.Option(help="Cards that a draw turns, 1 or 3. Without it: a saved race's own, or 3."),
    ] = None,
    seconds: Annotated[float, typer.Option(help="CPU time for each deck.")] = 10,
    positions: Annotated[
        int | None,
        typer.Option(min=1, help="Positions to keep for each deck, which bounds the memory."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a deck.")] = False,
) -> None:
    """Say whether a deal can be won with every card known, and give a winning line."""
    if not seconds > 0:
        _refuse(f"--seconds must be more than 0, and is {seconds:g}")
    if draw not in (None, 1, 3):
        _refuse(f"--draw must be 1 or 3, and is {draw}")
    if seed is not None and file is not None:
        _refuse("give a file or --seed, not both")
    decks, saved_draw = _read(file) if seed is None else ([deck_of(seed)], 3)
    with closing(
        _solutions(decks, cast("Draw", draw or saved_draw), seconds, positions)
    ) as solutions:
        for number, solution in enumerate(solutions, start=1):
            if as_json:
                typer.echo(json.dumps(solution._asdict()))
            else:
                typer.echo((f"deck {number}: " if len(decks) > 1 else "") + _in_words(solution))


def _read(file: Path | None) -> tuple[list[list[Card]], Draw]:
    if file is None or file == Path("-"):
        name = "standard input"
        if sys.stdin.isatty():
            typer.echo("Paste a deck, then press Ctrl-D.", err=True)
        data = sys.stdin.buffer.read(_LARGEST_FILE + 1)
    else:
        name = str(file) if str(file).isprintable() else ascii(str(file))
        try:
            with file.open("rb") as opened:
                data = opened.read(_LARGEST_FILE + 1)
        except OSError as fault:
            _refuse(f"cannot read {name}: {fault.strerror}")
    if len(data) > _LARGEST_FILE:
        _refuse(f"{name} is larger than {_LARGEST_FILE >> 20} MB; split it")
    try:
        return read_decks(data), draw_of_race(data)
    except BadDeckFile as bad:
        faults = [f"{name}: {fault}" for fault in bad.args[:_MOST_FAULTS_SHOWN]]
        if more := len(bad.args) - len(faults):
            faults.append(f"{name}: and {more} more")
        _refuse("\n".join(faults))


def _refuse(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(2)


def _solutions(
    decks: list[list[Card]], draw: Draw, seconds: float, positions: int | None
) -> Generator["Solution", None, None]:
    """Solutions in the decks' order, worked out in other processes while this one reports."""
    # Imported here, so that the other commands start without them.
    import multiprocessing

    from kabal_protocol.wire.shapes import Rules
    from kabal_server.play.deals import solver

    positions = positions or solver.MOST_POSITIONS
    work = partial(solver.solve, rules=Rules(draw=draw), seconds=seconds, positions=positions)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    progress = _Progress(len(decks))
    # Workers ignore Ctrl-C. It reaches this process, which ends them as it leaves the pool.
    with (
        multiprocessing.Pool(
            min(cores or 1, len(decks)), signal.signal, (signal.SIGINT, signal.SIG_IGN)
        ) as pool,
        closing(progress),
    ):
        results = pool.imap(work, [list(map(str, deck)) for deck in decks])
        done = 0
        while done < len(decks):
            progress.show(done)
            try:
                solution = results.next(timeout=0.5)
            except multiprocessing.TimeoutError:
                continue
            progress.close()
            done += 1
            yield solution


class _Progress:
    """On standard error: a line that is rewritten in a terminal, and repeated in a log."""

    _QUIET_SECONDS = 1
    _SECONDS_BETWEEN_LOG_LINES = 5

    def __init__(self, decks: int) -> None:
        self._decks = decks
        self._began = time.monotonic()
        self._due = float(self._QUIET_SECONDS)
        self._width = 0

    def show(self, done: int) -> None:
        elapsed = time.monotonic() - self._began
        if elapsed < self._due:
            return
        count = f"{done} of {self._decks} decks done, " if self._decks > 1 else ""
        text = f"Solving: {count}{elapsed:.0f} s"
        if sys.stderr.isatty():
            typer.echo(f"\r{text}", err=True, nl=False)
            self._width = len(text)
        else:
            typer.echo(text, err=True)
            self._due = elapsed + self._SECONDS_BETWEEN_LOG_LINES

    def close(self) -> None:
        """Wipe the line, so that a result can take its place."""
        if self._width:
            typer.echo(f"\r{' ' * self._width}\r", err=True, nl=False)
            self._width = 0


def _in_words(solution: "Solution") -> str:
    if solution.line is not None:
        return f"winnable in {len(solution.line)} moves: {' '.join(solution.line)}"
    if solution.verdict == "unknown":
        return "unknown: not decided in time; raise --seconds, and then --positions"
    return "unwinnable: no line of play wins"
