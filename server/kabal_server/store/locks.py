"""Locks on files, which the system lets go of however their holder ends."""

from typing import IO


def try_lock(file: IO[str]) -> bool:
    """False at once if another process holds it."""
    import fcntl  # Not on Windows, where the rest of the server does run.

    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
