"""Runs the embedded store for exactly as long as the server lives.

The server holds the other end of this process's standard input, so even
`kill -9` on the server ends the store. A store that crashes is started again.
Usage: python guard.py LOCK_DESCRIPTOR PROGRAM ARGUMENT...
"""

import select
import subprocess
import sys
import time

_SETTLED_SECONDS = 2


def guard(lock: int, command: list[str]) -> int:
    while True:
        started = time.monotonic()
        store = subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=[lock])
        while store.poll() is None:
            if select.select([sys.stdin], [], [], 0.2)[0]:
                store.terminate()
                return store.wait()
        # A store that refuses to start would only refuse again; one that was killed would not.
        if store.returncode >= 0 and time.monotonic() - started < _SETTLED_SECONDS:
            return store.returncode


if __name__ == "__main__":
    sys.exit(guard(int(sys.argv[1]), sys.argv[2:]))
