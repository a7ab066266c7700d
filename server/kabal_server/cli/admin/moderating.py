"""The commands that change players and results."""

from typing import TYPE_CHECKING, Annotated

import typer

from kabal_server.cli.admin.running import BY, Commands, PlayerId, player_line

if TYPE_CHECKING:
    from kabal_server.web.floors import Floors

commands = Commands()

_REPLACE_IT = (
    "The invitation still lets them in under another name."
    " To replace it, which signs nobody out: kabal admin invite --replace"
)


@commands.add
async def rename(
    floors: "Floors", player: PlayerId, name: Annotated[str, typer.Argument(help="The new name.")]
) -> list[str]:
    """Give a player another name."""
    return [player_line(await floors.admin.moderation.rename(BY, player, name))]


@commands.add
async def ban(floors: "Floors", player: PlayerId) -> list[str]:
    """Shut a player out, and take them off the boards."""
    lines = await _ban(floors, player, banned=True)
    return [*lines, _REPLACE_IT] if await floors.last_start.is_private() else lines


@commands.add
async def unban(floors: "Floors", player: PlayerId) -> list[str]:
    """Let a banned player back in, with all their results."""
    return await _ban(floors, player, banned=False)


@commands.add
async def merge(
    floors: "Floors",
    keep: Annotated[str, typer.Argument(help="The id of the player whose name and page stay.")],
    other: Annotated[str, typer.Argument(help="The id of the player who becomes part of them.")],
) -> list[str]:
    """Make one player of two, with the results, groups and devices of both. It backs up first."""
    kept = await floors.admin.moderation.merge(BY, keep, other)
    saved = [f"Saved a backup from before it in {kept.backup}"] if kept.backup else []
    return [player_line(kept), f"Merged {other} into {kept.id}, and rebuilt the boards.", *saved]


@commands.add
async def strike(
    floors: "Floors",
    race: Annotated[str, typer.Argument(help="A race's id, from its replay's link.")],
    seat: Annotated[
        int | None, typer.Option(help="Only this seat's result.", show_default="every seat")
    ] = None,
    restore: Annotated[bool, typer.Option("--restore", help="Count it again.")] = False,
) -> list[str]:
    """Take a result off the boards, and place the others without it."""
    await floors.admin.moderation.strike(BY, race, seat, struck=not restore)
    which = "every seat" if seat is None else f"seat {seat}"
    typer.echo(f"{'Restored' if restore else 'Struck'} {which} of {race}.")
    return [_rebuilt(await floors.results.ledger.rebuild())]


@commands.add
async def rebuild(floors: "Floors") -> list[str]:
    """Work out every board again from the stored results."""
    return [_rebuilt(await floors.admin.moderation.rebuild(BY))]


async def _ban(floors: "Floors", player: str, *, banned: bool) -> list[str]:
    # Said at once, since it holds at once, and a long history takes a while to rebuild.
    typer.echo(player_line(await floors.admin.moderation.ban(BY, player, banned=banned)))
    return [_rebuilt(await floors.results.ledger.rebuild())]


def _rebuilt(entries: int) -> str:
    return f"Rebuilt the boards. Entries in the log: {entries}"
