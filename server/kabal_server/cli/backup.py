"""`kabal backup` and `kabal restore`."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from kabal_server.cli.running import DataDir, RedisUrl, faults_in_one_line
from kabal_server.runtime.loop import run


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write.", readable=False)],
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
) -> None:
    """Copy players, races, boards and rooms to a file. People may go on playing."""
    from kabal_server.admin.backups.taking import back_up
    from kabal_server.settings import read_settings

    with faults_in_one_line():
        run(back_up(read_settings(data_dir=data_dir, redis_url=redis_url), file))
    print(f"Wrote {file} ({file.stat().st_size:,} bytes)")


def restore(
    file: Annotated[Path, typer.Argument(help="A file that backup wrote.", readable=False)],
    replace: Annotated[
        bool, typer.Option("--replace", help="Back up the store's Kabal data, and erase it.")
    ] = False,
    shards: Annotated[
        int | None, typer.Option(help="Spread rooms over this many.", show_default="as before")
    ] = None,
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
) -> None:
    """Put a backup into a store. Stop every node first."""
    from kabal_server.admin.backups.file import open_backup
    from kabal_server.hosting.restoring import restore_backup
    from kabal_server.settings import read_settings

    with faults_in_one_line():
        settings = read_settings(shards=shards, data_dir=data_dir, redis_url=redis_url)
        with open_backup(file) as whole:
            run(restore_backup(settings, whole, replace=replace, on_saved=_say_saved))
    taken = datetime.fromtimestamp(whole.heading.taken_at / 1000, UTC)
    print(f"Restored the backup of {taken:%Y-%m-%d %H:%M:%S} UTC")


def _say_saved(path: Path) -> None:
    print(f"Saved what the store held in {path}", flush=True)
