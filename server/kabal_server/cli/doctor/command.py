"""`kabal doctor`."""

from typing import TYPE_CHECKING, Annotated

import typer

from kabal_server.cli.play import local_server
from kabal_server.cli.running import faults_in_one_line
from kabal_server.runtime.loop import run

if TYPE_CHECKING:
    from kabal_server.cli.doctor.checks import Findings


def doctor(
    url: Annotated[
        str,
        typer.Argument(
            help="The address that players open.", show_default="the one on this computer"
        ),
    ] = "",
) -> None:
    """Try a server as a player's browser would, and name each fault with its remedy."""
    # Imported here, so that the other commands start without loading a client.
    from kabal_client.terminal.look import printable
    from kabal_client.terminal.trouble import trouble_in_one_line

    with faults_in_one_line(), trouble_in_one_line():
        found = run(check_up(url or local_server()))
    for line in found.faults or ["No fault found.", *found.notes]:
        print(printable(line))
    raise typer.Exit(1 if found.faults else 0)


async def check_up(address: str) -> "Findings":
    from yarl import URL

    from kabal_client.servers import session_for, without_password
    from kabal_client.terminal.links import read_server
    from kabal_server.cli.doctor.checks import PATIENCE_SECONDS, examine

    link = read_server(address)
    async with session_for(link, PATIENCE_SECONDS) as http:
        return await examine(http, URL(without_password(link)))
