"""Runs a program for exactly as long as its owner lives.

A server guards its embedded store and its tunnel with it, and `kabal play` its private server.
The owner holds the other end of this process's standard input, so even
`kill -9` on the owner ends the program. A program that crashes is started again,
unless the owner does that itself, and says --once. It holds any lock that the guard
was handed, and what it writes is for its user alone.
"""

import select
import subprocess
import sys
import time

_SETTLED_SECONDS = 2


def guarded(*arguments: str) -> list[str]:
    """The command for `[--once] PROGRAM ARGUMENT...`."""
    return [sys.executable, "-I", __file__, *arguments]


def guard(command: list[str], *, once: bool) -> int:
    while True:
        started = time.monotonic()
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, close_fds=False, umask=0o077)
        while child.poll() is None:
            if select.select([sys.stdin], [], [], 0.2)[0]:
                child.terminate()
                return child.wait()
        # A program that refuses to start would only refuse again; one that was killed would not.
        if once or (child.returncode >= 0 and time.monotonic() - started < _SETTLED_SECONDS):
            return child.returncode


if __name__ == "__main__":
    once = sys.argv[1] == "--once"
    sys.exit(guard(sys.argv[1 + once :], once=once))
