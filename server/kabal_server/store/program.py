"""Finding a Valkey or Redis program to run, and fetching one when there is none."""

import re
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import platformdirs

from kabal_server.settings import SetupError

OLDEST_VERSION = 7

_INSTALL = (
    "install your system's own (`apt install valkey-server` or `redis-server`, "
    "`brew install valkey`), or give --redis-url"
)


async def store_program() -> Path:
    for name in ("valkey-server", "redis-server"):
        if (found := shutil.which(name)) and _why_unfit(found) is None:
            return Path(found)
    folder = platformdirs.user_cache_path("kabal") / "valkey"
    fetched = folder / "bin" / "valkey-server"
    if not fetched.exists():
        await _fetch_valkey(folder)
    if cause := _why_unfit(str(fetched)):
        raise SetupError(
            f"The Valkey that was fetched to {folder} cannot run ({cause}): {_INSTALL}"
        )
    return fetched


def _why_unfit(program: str) -> str | None:
    try:
        ran = subprocess.run([program, "--version"], capture_output=True, text=True)
    except OSError as fault:
        return str(fault.strerror)
    if "page size" in ran.stderr:
        return "it was built for smaller memory pages than this machine has, as on a Raspberry Pi 5"
    if version := re.search(r"v=(\d+)", ran.stdout):
        return None if int(version[1]) >= OLDEST_VERSION else "it is too old"
    killed_by = signal.strsignal(-ran.returncode) if ran.returncode < 0 else None
    return ran.stderr.strip().partition("\n")[0] or killed_by or "it gave no version"


async def _fetch_valkey(folder: Path) -> None:
    import rattler  # Slow to import, and needed only once on a machine.

    print("Fetching Valkey from conda-forge, once…", file=sys.stderr, flush=True)
    try:
        packages = await rattler.solve(
            ["conda-forge"], ["valkey-server 9.*"], virtual_packages=rattler.VirtualPackage.detect()
        )
        folder.parent.mkdir(parents=True, exist_ok=True)
        # Installed aside and linked into place, so that nobody ever runs half a download.
        aside = Path(tempfile.mkdtemp(prefix="valkey-", dir=folder.parent))
        await rattler.install(packages, aside, show_progress=False)
        link = aside / "link"
        link.symlink_to(aside)
        link.replace(folder)
    except Exception as fault:  # rattler's errors share no base class.
        cause = str(fault).partition("\n")[0]
        raise SetupError(f"Cannot fetch Valkey ({cause}): {_INSTALL}") from None
