"""Finding a Valkey or Redis program to run, and fetching one when there is none."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import platformdirs

from kabal_server.settings import SetupError

OLDEST_VERSION = 7


async def store_program() -> Path:
    fetched = platformdirs.user_cache_path("kabal") / "valkey"
    for folder in (None, fetched / "bin"):
        for name in ("valkey-server", "redis-server"):
            found = shutil.which(name, path=folder)
            if found and _is_new_enough(found):
                return Path(found)
    await _fetch_valkey(fetched)
    return fetched / "bin" / "valkey-server"


def _is_new_enough(program: str) -> bool:
    try:
        said = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    except OSError:
        return False
    version = re.search(r"v=(\d+)", said)
    return version is not None and int(version[1]) >= OLDEST_VERSION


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
        raise SetupError(
            f"Cannot fetch Valkey ({str(fault).splitlines()[0]}): "
            "install valkey-server or redis-server, or give --redis-url"
        ) from None
