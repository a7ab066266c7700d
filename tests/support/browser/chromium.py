"""Finding a Chromium for the tests, and installing one when there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from hatch_build import one_at_a_time
from tests.support.apt import apt_install

# The headless shell is the same engine without the browser around it, and starts sooner.
_PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]


def chromium():
    """The program's path, or None for Playwright's own."""
    with one_at_a_time(Path(__file__)):
        if not _at_hand():
            apt_install(_PROGRAMS[0], "fonts-dejavu-core")
        if not _at_hand():
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
        return _at_hand()


def _at_hand():
    on_path = filter(None, map(shutil.which, _PROGRAMS))
    return os.environ.get("KABAL_TEST_CHROMIUM") or next(on_path, None)


if __name__ == "__main__":
    print("Chromium:", chromium() or "Playwright's own")
