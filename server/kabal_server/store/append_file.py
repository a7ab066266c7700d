"""The embedded store's append-only file, after a power cut."""

import logging
import os
import shutil
from datetime import UTC, datetime
from pathlib import Path

log = logging.getLogger(__name__)

FOLDER = "appendonlydir"

_CHUNK_BYTES = 1 << 16


def mend_tail(data_dir: Path) -> None:
    """Cut zeros off the end, which the store would refuse. Call it only while no store runs.

    A file system can record a file's new length before the bytes themselves. Those were never
    synced, and so never acknowledged. The store drops half a command before them by itself.
    """
    for file in (data_dir / FOLDER).glob("*.incr.aof"):
        size, good = file.stat().st_size, _size_without_zeros(file)
        if good == size:  # Every command ends with a line break.
            continue
        copy = data_dir / f"damaged-{datetime.now(UTC):%Y-%m-%dT%H%M%SZ}-{file.name}"
        try:
            shutil.copy(file, copy)
        except OSError:
            copy.unlink(missing_ok=True)
            raise
        os.truncate(file, good)
        # In the message itself, since `kabal backup` prints no fields.
        log.warning(
            "Cut %d zero bytes off the end of the store's file, as a power cut leaves them. "
            "A copy is kept in %s",
            *(size - good, copy),
        )


def _size_without_zeros(path: Path) -> int:
    with path.open("rb") as file:
        end = file.seek(0, os.SEEK_END)
        while end:
            start = file.seek(max(0, end - _CHUNK_BYTES))
            if kept := len(file.read(end - start).rstrip(b"\0")):
                return start + kept
            end = start
    return 0
