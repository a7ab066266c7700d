"""The `kabal` command and its subcommands."""

import atexit
from importlib.metadata import version
from typing import Annotated

import typer

from kabal_server.cli.admin import admin
from kabal_server.cli.backup import backup, restore
from kabal_server.cli.bench.command import bench
from kabal_server.cli.board import board
from kabal_server.cli.deal import deal
from kabal_server.cli.doctor.command import doctor
from kabal_server.cli.play import play
from kabal_server.cli.serve import serve
from kabal_server.cli.solve import solve
from kabal_server.cli.verify import verify
from kabal_server.runtime.loop import collect_rarely

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"kabal {version('kabal')}")
        raise typer.Exit


@app.callback()
def kabal(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Race your friends on the same deal of Klondike solitaire."""
    collect_rarely()
    atexit.register(collect_rarely)  # Or Python would look through all of it as it ends.
    # `serve` logs them, in the format that it is asked for.
    if context.invoked_subcommand in ("admin", "backup", "restore"):
        from kabal_server.hosting.near_misses import near_misses

        for line in near_misses():
            typer.echo(line, err=True)


app.command()(serve)
app.command()(play)
app.command()(board)
app.command(context_settings={"ignore_unknown_options": True})(deal)
app.command()(solve)
app.command()(verify)
app.command()(doctor)
app.command()(bench)
app.add_typer(admin, name="admin")
app.command()(backup)
app.command()(restore)
