"""Setting the clock of real stores. Kabal has no other, so this moves all of its time."""

import multiprocessing.forkserver
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest

CAN_BE_SET = sys.platform == "linux" and shutil.which("cc")
WHY_NOT = "setting a store's clock needs Linux and a C compiler"


class StoreClock:
    def __init__(self, file):
        self._file = file
        self.set_back(0)

    def now(self):
        """In milliseconds, as are all moments here."""
        return round(1000 * (time.time() - self._seconds_back))

    def set(self, moment):
        """The clock runs on from there."""
        self.set_back(time.time() - moment / 1000)

    def set_back(self, seconds):
        """From the machine's time."""
        self._seconds_back = seconds
        self._file.with_suffix(".new").write_text(str(round(1000 * seconds)))
        self._file.with_suffix(".new").replace(self._file)


@contextmanager
def store_clock(folder):
    """The clock of every store that is started meanwhile, embedded or not."""
    if not CAN_BE_SET:
        pytest.skip(WHY_NOT)
    library, file = folder / "clock.so", folder / "ms"
    source = Path(__file__).with_name("shifted_clock.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
    clock = StoreClock(file)
    multiprocessing.forkserver.ensure_running()  # It outlives us, so it must not load the library.
    with patch.dict(os.environ, LD_PRELOAD=str(library), MS_BACK=str(file)):
        yield clock
