"""Finding WebKit, Firefox and their drivers, and installing what is missing."""

import asyncio
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import platformdirs
import pytest

from hatch_build import one_at_a_time
from tests.support.apt import apt_install

# Debian has no geckodriver.
_FETCHED = platformdirs.user_cache_path("kabal") / "geckodriver"
_PACKAGES = {
    "WebKitWebDriver": ["webkit2gtk-driver", "libgl1-mesa-dri", "fonts-dejavu-core"],
    "Xvfb": ["xvfb"],
    "firefox": ["firefox-esr"],
}


class Missing(Exception):
    """Names the programs that are not here, and where to get them."""


def programs_or_skip():
    try:
        return programs()
    except Missing as missing:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(missing))


def programs():
    """Each program's path, by its name."""
    with one_at_a_time(Path(__file__)):
        found = _at_hand()
        if wanted := [each for name in _PACKAGES if not found[name] for each in _PACKAGES[name]]:
            apt_install(*wanted)
        found = _at_hand()
        if found["firefox"] and not found["geckodriver"]:
            # In a thread of its own, since the caller may be inside an event loop.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(asyncio.run, _fetch_geckodriver()).result()
        found = _at_hand()
    if missing := [name for name, path in found.items() if not path]:
        raise Missing(
            f"WebKit and Firefox are not tested: there is no {', '.join(missing)}. On Debian:"
            f" sudo apt install {' '.join(each for some in _PACKAGES.values() for each in some)}"
        )
    return found


def _at_hand():
    return {
        "WebKitWebDriver": shutil.which("WebKitWebDriver"),
        "MiniBrowser": max(
            map(str, Path("/usr").glob("lib*/*/webkit2gtk-*/MiniBrowser")), default=None
        ),
        "Xvfb": shutil.which("Xvfb"),
        "firefox": shutil.which("firefox-esr") or shutil.which("firefox"),
        "geckodriver": shutil.which("geckodriver") or shutil.which(_FETCHED / "bin/geckodriver"),
    }


async def _fetch_geckodriver():
    import rattler

    try:
        packages = await rattler.solve(
            ["conda-forge"], ["geckodriver"], virtual_packages=rattler.VirtualPackage.detect()
        )
        await rattler.install(packages, _FETCHED, show_progress=False)
    except Exception as fault:  # rattler's errors share no base class.
        print(f"Cannot fetch geckodriver from conda-forge: {fault}", file=sys.stderr)


if __name__ == "__main__":
    try:
        print("WebKit and Firefox:", *programs().values())
    except Missing as missing:
        print(missing)
