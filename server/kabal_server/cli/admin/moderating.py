"""The commands that change players and results."""

from typing import TYPE_CHECKING, Annotated

import typer

from kabal_server.cli.admin.running import BY, PlayerId, player_line, with_floors
from kabal_server.cli.running import DataDir, RedisUrl

if TYPE_CHECKING:
    from kabal_server.web.floors import Floors

commands = typer.Typer()


@commands.command()
def rename(
    player: PlayerId,
    name: Annotated[str, typer.Argument(help="The new name.")],
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
) -> None:
    """Give a player another name."""

    async def work(floors: "Floors") -> list[str]:
        return [player_line(await floors.admin.moderation.rename(BY, player, name))]

    with_floors(work, data_dir, redis_url)


@commands.command()
def ban(player: PlayerId, data_dir: DataDir = None, redis_url: RedisUrl = None) -> None:
    """Shut a player out, and take them off the boards."""
    with_floors(lambda floors: _ban(floors, player, banned=True), data_dir, redis_url)


@commands.command()
def unban(player: PlayerId, data_dir: DataDir = None, redis_url: RedisUrl = None) -> None:
    """Let a banned player back in, with all their results."""
    with_floors(lambda floors: _ban(floors, player, banned=False), data_dir, redis_url)


@commands.command()
def merge(
    keep: Annotated[str, typer.Argument(help="The id of the player whose name and page stay.")],
    other: Annotated[str, typer.Argument(help="The id of the player who becomes part of them.")],
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
) -> None:
    """Make one player of two, with the results, groups and devices of both. It is for good."""

    async def work(floors: "Floors") -> list[str]:
        kept = await floors.admin.moderation.merge(BY, keep, other)
        return [player_line(kept), f"Merged {other} into {kept.id}, and rebuilt the boards."]

    with_floors(work, data_dir, redis_url)


@commands.command()
def strike(
    race: Annotated[str, typer.Argument(help="A race's id, from its replay's link.")],
    seat: Annotated[
        int | None, typer.Option(help="Only this seat's result.", show_default="every seat")
    ] = None,
    restore: Annotated[bool, typer.Option("--restore", help="Count it again.")] = False,
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
) -> None:
    """Take a result off the boards, and place the others without it."""

    async def work(floors: "Floors") -> list[str]:
        await floors.admin.moderation.strike(BY, race, seat, struck=not restore)
        which = "every seat" if seat is None else f"seat {seat}"
        done = f"{'Restored' if restore else 'Struck'} {which} of {race}."
        return [done, _rebuilt(await floors.results.ledger.rebuild())]

    with_floors(work, data_dir, redis_url)


@commands.command()
def rebuild(data_dir: DataDir = None, redis_url: RedisUrl = None) -> None:
    """Work out every board again from the stored results."""

    async def work(floors: "Floors") -> list[str]:
        return [_rebuilt(await floors.admin.moderation.rebuild(BY))]

    with_floors(work, data_dir, redis_url)


async def _ban(floors: "Floors", player: str, *, banned: bool) -> list[str]:
    line = player_line(await floors.admin.moderation.ban(BY, player, banned=banned))
    return [line, _rebuilt(await floors.results.ledger.rebuild())]


def _rebuilt(entries: int) -> str:
    return f"Rebuilt the boards. Entries in the log: {entries}"
