"""Debian's packages, for the programs that tests need."""

import os
import shutil
import subprocess
from pathlib import Path

from hatch_build import one_at_a_time

_APT_GET = ["apt-get", "-qq", "-y", "-o", "DPkg::Lock::Timeout=120", "-o", "Acquire::Retries=3"]


def apt_install(*packages):
    apt_get("install", "--no-install-recommends", *packages)


def apt_get(*arguments, cwd=None):
    """Does nothing without apt or root, and may fail: the caller looks for its program after."""
    program = shutil.which("apt-get")
    if not program or os.geteuid() != 0:
        return
    quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    # apt can wait for another install, but not for another update or download. Every checkout on
    # the machine has the program in common, so the program is the lock.
    with one_at_a_time(Path(program)):
        for step in (["update"], arguments):
            subprocess.run([*_APT_GET, *step], cwd=cwd, env=quietly, stdout=subprocess.DEVNULL)
