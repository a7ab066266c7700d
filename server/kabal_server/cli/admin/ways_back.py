"""The commands that answer players who have asked for a way back."""

from typing import TYPE_CHECKING, Annotated

import typer

from kabal_server.cli.admin.running import BY, moment, player_line, with_floors
from kabal_server.cli.running import DataDir, RedisUrl

if TYPE_CHECKING:
    from kabal_server.web.floors import Floors

commands = typer.Typer()

Number = Annotated[str, typer.Argument(help="A request's number, which the asker sees too.")]


@commands.command()
def requests(data_dir: DataDir = None, redis_url: RedisUrl = None) -> None:
    """List who has asked for a way back, each with the players who have that name."""

    async def work(floors: "Floors") -> list[str]:
        waiting, lines = await floors.admin.way_back.waiting(), []
        for one in waiting.requests:
            lines.append(f"{one.number}  {moment(one.asked_at)}  {one.system:7}  {one.name}")
            lines += [f"      {player_line(player)}" for player in one.players]
        return [*lines, f"Waiting: {waiting.total}"]

    with_floors(work, data_dir, redis_url)


@commands.command()
def approve(
    number: Number,
    player: Annotated[
        str | None, typer.Argument(help="Their id.", show_default="the only one with that name")
    ] = None,
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
) -> None:
    """Sign the device that asked in as a player. First check the number with that player."""

    async def work(floors: "Floors") -> list[str]:
        return [player_line(await floors.admin.way_back.approve(BY, number, player))]

    with_floors(work, data_dir, redis_url)


@commands.command()
def decline(number: Number, data_dir: DataDir = None, redis_url: RedisUrl = None) -> None:
    """Say no to a request for a way back."""

    async def work(floors: "Floors") -> list[str]:
        await floors.admin.way_back.decline(BY, number)
        return [f"Declined {number}."]

    with_floors(work, data_dir, redis_url)
