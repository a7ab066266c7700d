"""The commands for the backups that Kabal keeps."""

from pathlib import Path
from typing import TYPE_CHECKING

from kabal_server.cli.admin.running import BY, Commands, moment

if TYPE_CHECKING:
    from kabal_protocol.api.operator import KeptBackups
    from kabal_server.web.floors import Floors

commands = Commands()


@commands.add
async def backup(floors: "Floors") -> list[str]:
    """Back up now, into the data folder."""
    from kabal_server.settings import SetupError

    state = await floors.admin.backups.take_now(BY)
    if state.failure:
        raise SetupError(state.failure)
    return _lines(state)


@commands.add
async def backups(floors: "Floors") -> list[str]:
    """List the backups that Kabal keeps, the latest last."""
    return _lines(await floors.admin.backups.state())


def _lines(state: "KeptBackups") -> list[str]:
    lines = [
        f"{moment(one.taken_at)}  {one.bytes:13,} bytes  {Path(state.folder, one.file)}"
        for one in reversed(state.backups)
    ]
    failed = [f"The last backup failed: {state.failure}"] if state.failure else []
    return [*(lines or ["There is no backup yet."]), *failed]
