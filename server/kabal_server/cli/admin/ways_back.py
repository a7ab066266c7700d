"""The commands that answer players who have asked for a way back."""

from typing import TYPE_CHECKING, Annotated

import typer

from kabal_server.cli.admin.running import BY, Commands, moment, player_line

if TYPE_CHECKING:
    from kabal_server.web.floors import Floors

commands = Commands()

Number = Annotated[str, typer.Argument(help="A request's number, which the asker sees too.")]


@commands.add
async def requests(floors: "Floors") -> list[str]:
    """List who has asked for a way back, each with the players who have that name."""
    waiting, lines = await floors.admin.way_back.waiting(), []
    for one in waiting.requests:
        lines.append(f"{one.number}  {moment(one.asked_at)}  {one.system:7}  {one.name}")
        lines += [f"      {player_line(player)}" for player in one.players]
    return [*lines, f"Waiting: {waiting.total}"]


@commands.add
async def approve(
    floors: "Floors",
    number: Number,
    player: Annotated[
        str | None, typer.Argument(help="Their id.", show_default="the only one with that name")
    ] = None,
) -> list[str]:
    """Sign the device that asked in as a player. First check the number with that player."""
    return [player_line(await floors.admin.way_back.approve(BY, number, player))]


@commands.add
async def decline(floors: "Floors", number: Number) -> list[str]:
    """Say no to a request for a way back."""
    await floors.admin.way_back.decline(BY, number)
    return [f"Declined {number}."]
