"""The commands for the backups that Kabal keeps of its embedded store."""

from pathlib import Path
from typing import TYPE_CHECKING

import typer

from kabal_server.cli.admin.running import BY, moment, with_floors
from kabal_server.cli.running import DataDir, RedisUrl

if TYPE_CHECKING:
    from kabal_protocol.api.operator import KeptBackups
    from kabal_server.web.floors import Floors

commands = typer.Typer()


@commands.command()
def backup(data_dir: DataDir = None, redis_url: RedisUrl = None) -> None:
    """Back up the embedded store now, into its own folder of backups."""
    from kabal_server.settings import SetupError

    async def work(floors: "Floors") -> list[str]:
        state = await floors.admin.backups.take_now(BY)
        if state.failure:
            raise SetupError(state.failure)
        return _lines(state)

    with_floors(work, data_dir, redis_url)


@commands.command()
def backups(data_dir: DataDir = None, redis_url: RedisUrl = None) -> None:
    """List the backups that Kabal keeps, the latest last."""

    async def work(floors: "Floors") -> list[str]:
        return _lines(await floors.admin.backups.state())

    with_floors(work, data_dir, redis_url)


def _lines(state: "KeptBackups") -> list[str]:
    if state.folder is None:
        return ["Kabal keeps no backups of an outside Redis: run `kabal backup FILE`."]
    lines = [
        f"{moment(one.taken_at)}  {one.bytes:13,} bytes  {Path(state.folder, one.file)}"
        for one in reversed(state.backups)
    ]
    failed = [f"The last backup failed: {state.failure}"] if state.failure else []
    return [*(lines or ["There is no backup yet."]), *failed]
