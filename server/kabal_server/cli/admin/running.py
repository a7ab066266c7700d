"""What every `kabal admin` command does: open the store, do its work, and print lines.

A stored name has passed `check_name`, so it holds nothing that a terminal would obey. It comes
last in its line, so that it cannot pass for another column or turn one around.
"""

import inspect
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kabal_server.cli.running import DataDir, RedisUrl, faults_in_one_line
from kabal_server.runtime.loop import run

if TYPE_CHECKING:
    from kabal_protocol.api.operator import ListedPlayer

BY = ""
"""Who acts, for the action log: no device."""

_WHERE_TO_LOOK = {
    "no_such_player": "give a player's id, which `kabal admin find NAME` prints",
    "no_such_race": "give the id that ends a replay's link",
    "no_such_request": "`kabal admin requests` lists those that are waiting",
}
"""For the refusals that come with no detail of their own."""

Work = Callable[..., Awaitable[list[str]]]
PlayerId = Annotated[str, typer.Argument(help="A player's id, from `find` or their page's link.")]


_WHERE = [
    inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=flag)
    for name, flag in (("data_dir", DataDir), ("redis_url", RedisUrl))
]
"""The flags that every command has."""


class Commands(typer.Typer):
    def add(self, work: Work) -> Work:
        """Make a command of a function that takes the floors first, and returns lines to print."""
        _, *own = inspect.signature(work).parameters.values()

        @wraps(work)
        def command(data_dir: Path | None, redis_url: str | None, **given: Any) -> None:
            flags = {"data_dir": data_dir, "redis_url": redis_url}
            with faults_in_one_line():
                typer.echo("\n".join(run(_in_store(work, given, flags))))

        command.__signature__ = inspect.Signature([*own, *_WHERE])  # type: ignore[attr-defined]
        command.__annotations__ = {it.name: it.annotation for it in (*own, *_WHERE)}
        self.command(work.__name__.rstrip("_"))(command)
        return work


async def _in_store(work: Work, given: dict[str, Any], flags: dict[str, Any]) -> list[str]:
    # Imported here, so that the other commands start without loading a server.
    from kabal_protocol.reasons import Reason, Refused
    from kabal_server.hosting.migrations import bring_up_to_date
    from kabal_server.settings import read_settings
    from kabal_server.store import STORE_FAULTS, CommandFailed
    from kabal_server.store.opening import open_existing_store
    from kabal_server.web.floors import Floors

    settings = read_settings(public_url=given.get("public_url"), **flags)
    try:
        async with open_existing_store(settings) as store:
            floors = Floors(store, settings)
            await bring_up_to_date(floors, is_alone=False)
            return await work(floors, **given)
    except Refused as refusal:
        refusal.detail = refusal.detail or _WHERE_TO_LOOK.get(refusal.reason, "")
        raise
    except CommandFailed as fault:
        raise Refused(Reason.SERVER_FAULT, f"Redis refused a command: {fault}") from None
    except STORE_FAULTS:
        raise Refused(Reason.STORE_AWAY, "run the command again when Redis is back") from None


def moment(at: int) -> str:
    return f"{datetime.fromtimestamp(at // 1000, UTC):%Y-%m-%d %H:%M} UTC"


def player_line(player: "ListedPlayer") -> str:
    since = datetime.fromtimestamp(player.created_at // 1000, UTC).date()
    standing = "banned" if player.banned else "bot" if player.bot else "player"
    visit = moment(player.last_visit) if player.last_visit else "unknown"
    played = f"games {player.games:<4} streak {player.streak:<3} groups {len(player.groups):<2}"
    return (
        f"{player.id}  since {since}  {standing:6}  {played}  last visit {visit:20}  {player.name}"
    )
