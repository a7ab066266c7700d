"""Whether upgrading a long history takes longer than restoring it from a backup.

Run: python -m benchmarks.migration [--races 100000]

The last release's own code, from git, fills an embedded store with ranked races of four. That is
upgraded as `kabal serve` does it, with the backup first. A backup of the result, which needs no
migration, is then restored into an empty folder as `kabal restore` does it. It is restored once
more over that data, which like an upgrade must first load the store and back it up.
"""

import argparse
import os
import subprocess
import time
from collections.abc import Coroutine
from pathlib import Path
from tempfile import TemporaryDirectory

from kabal_server.admin.backups.file import open_backup
from kabal_server.admin.backups.taking import back_up
from kabal_server.hosting.restoring import restore_backup
from kabal_server.hosting.upkeep import upkeep
from kabal_server.runtime.loop import run
from kabal_server.settings import Settings
from kabal_server.store.embedded import store_url
from tests.released.from_git import ROOT, unpack

FEW, MOST = 1000, 200_000


async def upgrade(settings: Settings) -> None:
    async with store_url(settings) as url, upkeep(settings, url):
        assert any(settings.data_dir.glob("backups/upgrade-*"))


async def restore(settings: Settings, file: Path, *, replace: bool) -> None:
    with open_backup(file) as backup:
        await restore_backup(settings, backup, replace=replace)


def timed(work: Coroutine[None, None, None]) -> tuple[float, float]:
    """Seconds on the clock, and of CPU with the store's, which is a child that has ended."""
    start, cpu = time.monotonic(), sum(os.times()[:4])
    run(work)
    return time.monotonic() - start, sum(os.times()[:4]) - cpu


def main(races: int, folder: Path) -> None:
    old, empty = (Settings(data_dir=folder / name, redis_url=None) for name in ("old", "empty"))
    python = unpack("1.1.0", folder / "release")
    subprocess.check_call(
        [*python, ROOT / "tests/released/long_history.py", old.data_dir, str(races)]
    )
    upgrading = timed(upgrade(old))
    run(back_up(old, file := folder / "backup"))
    print(f"{races:,} races, whose backup has {file.stat().st_size / 1e6:.0f} MB")
    for way, replace in (("restore", False), ("restore --replace", True)):
        restoring = timed(restore(empty, file, replace=replace))
        for name, up, back in zip(("Clock", "CPU"), upgrading, restoring, strict=True):
            print(f"{name:5} upgrade {up:5.1f} s, {way} {back:5.1f} s, ratio {up / back:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=100_000)
    races = parser.parse_args().races
    if not FEW <= races <= MOST:
        parser.error(f"--races must be from {FEW:,} to {MOST:,}")
    with TemporaryDirectory() as scratch:
        main(races, Path(scratch))
