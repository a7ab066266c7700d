"""`kabal board`."""

import asyncio
import json
import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kabal_server.cli.play import Language, Server, local_server
from kabal_server.cli.running import faults_in_one_line
from kabal_server.runtime.loop import run

if TYPE_CHECKING:
    from kabal_protocol.api.boards import BoardPage


def board(
    name: Annotated[
        Literal["wins", "fastest", "rating", "daily"], typer.Argument(help="Which board.")
    ],
    server: Server = None,
    period: Annotated[
        Literal["today", "week", "all"] | None,
        typer.Option(help="For wins and fastest.", show_default="all"),
    ] = None,
    day: Annotated[
        str | None,
        typer.Option(help="For daily: 2026-12-24, 24.12.2026 or yesterday.", show_default="today"),
    ] = None,
    draw: Annotated[
        Literal["1", "3"] | None,
        typer.Option(help="For fastest: cards in a draw.", show_default="3"),
    ] = None,
    limit: Annotated[int, typer.Option(min=1, max=500, help="Entries to print.")] = 20,
    offset: Annotated[int, typer.Option(min=0, help="Entries to pass over first.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    language: Language = None,
) -> None:
    """Print a leaderboard as a table, JSON or CSV."""
    # Imported here, so that the other commands start without loading a client.
    from rich.console import Console

    from kabal_client.api import Api, invite_for
    from kabal_client.servers import open_server
    from kabal_client.terminal.board_table import board_table
    from kabal_client.terminal.links import reaching, read_server
    from kabal_client.terminal.look import look_of_terminal, printable
    from kabal_client.terminal.remembered import known_players
    from kabal_client.terminal.trouble import trouble_in_one_line
    from kabal_client.wording import speak
    from kabal_protocol.reasons import Reason, Refused
    from kabal_server.results.boards.spreadsheet import csv_of

    draws: dict[str | None, Literal[1, 3]] = {"1": 1, "3": 3}

    async def fetch(link: str) -> "BoardPage":
        async with reaching(link), asyncio.timeout(10), open_server(link) as (http, url):

            async def as_player(token: str | None) -> "BoardPage":
                api = Api(http, url, token, invite=invite_for(server or "", None))
                return await api.board(
                    name, period=period, draw=draws.get(draw), day=day, offset=offset, limit=limit
                )

            try:
                return await as_player(None)
            except Refused as refusal:
                tokens = (known.token for known in known_players() if known.server == url)
                if refusal.reason == Reason.NOT_INVITED and (token := next(tokens, None)):
                    return await as_player(token)
                raise

    if as_json and as_csv:
        raise typer.BadParameter("choose --json or --csv, not both")
    speak(language)
    with faults_in_one_line(), trouble_in_one_line():
        page = run(fetch(read_server(server) if server else local_server()))
    if as_json:
        # In ASCII, so that every control character is written as an escape.
        print(json.dumps(page.model_dump(), indent=2))
    elif as_csv:
        sys.stdout.buffer.write(csv_of(page, clean=printable).encode())
    else:
        console = Console()
        with console.capture() as table:
            console.print(board_table(page))
        print(look_of_terminal().fit(table.get()), end="")
