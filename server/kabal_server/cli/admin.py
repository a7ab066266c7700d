"""`kabal admin`: what the operator can do, beside a running server or without one."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated

import typer

from kabal_server.cli.running import DataDir, RedisUrl, faults_in_one_line
from kabal_server.nodes.loop import run

if TYPE_CHECKING:
    from kabal_server.accounts.moderation import Moderation

admin = typer.Typer(no_args_is_help=True, help="Look after the players and the boards.")

PlayerId = Annotated[str, typer.Argument(help="A player's id, from `find` or their page's link.")]


@admin.command()
def find(
    name: Annotated[str, typer.Argument(help="Any part of a name, in any case.")],
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
) -> None:
    """List the players with a name, and their ids."""
    _moderate(lambda moderation: moderation.find(name), data_dir, redis_url)


@admin.command()
def rename(
    player: PlayerId,
    name: Annotated[str, typer.Argument(help="The new name.")],
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
) -> None:
    """Give a player another name."""
    _moderate(lambda moderation: moderation.rename(player, name), data_dir, redis_url)


@admin.command()
def ban(player: PlayerId, data_dir: DataDir = None, redis_url: RedisUrl = None) -> None:
    """Shut a player out, and rebuild the boards without them."""
    _moderate(lambda moderation: moderation.ban(player, banned=True), data_dir, redis_url)


@admin.command()
def unban(player: PlayerId, data_dir: DataDir = None, redis_url: RedisUrl = None) -> None:
    """Let a banned player back in, with all their results."""
    _moderate(lambda moderation: moderation.ban(player, banned=False), data_dir, redis_url)


@admin.command()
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
    _moderate(
        lambda moderation: moderation.strike(race, seat, struck=not restore), data_dir, redis_url
    )


@admin.command()
def rebuild(data_dir: DataDir = None, redis_url: RedisUrl = None) -> None:
    """Work out every board again from the stored results."""
    _moderate(lambda moderation: moderation.rebuild(), data_dir, redis_url)


def _moderate(
    work: Callable[["Moderation"], Awaitable[list[str]]], data_dir: DataDir, redis_url: RedisUrl
) -> None:
    # Imported here, so that the other commands start without loading a server.
    from kabal_protocol.reasons import Reason, Refused
    from kabal_server.services import Services
    from kabal_server.settings import Settings, SetupError, read_settings
    from kabal_server.store.opening import open_store
    from kabal_server.store.store import STORE_FAULTS

    async def in_store(settings: Settings) -> list[str]:
        # A mistyped folder would otherwise become a new, empty Kabal.
        if not settings.redis_url and not settings.data_dir.expanduser().is_dir():
            raise SetupError(
                f"There is no data folder {settings.data_dir}: name it with --data-dir"
            )
        try:
            async with open_store(settings) as store:
                return await work(Services(store, settings).moderation)
        except STORE_FAULTS:
            raise Refused(Reason.STORE_AWAY, "run the command again when Redis is back") from None

    with faults_in_one_line():
        lines = run(in_store(read_settings(data_dir=data_dir, redis_url=redis_url)))
    typer.echo("\n".join(lines))
