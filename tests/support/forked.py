"""`kabal` in a process that is forked from one which has imported it already.

Importing takes over a second, and the tests run Kabal hundreds of times. The shared server,
and the tests about starting up or being installed, run the whole command.
"""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["kabal_server.cli.main", "kabal_server.hosting.host"])


class Forked:
    """What the tests use of `subprocess.Popen`, with files for streams and a new session."""

    def __init__(self, arguments, *, env, cwd, stdin=os.devnull, stdout, stderr):
        self.args = [str(argument) for argument in arguments]
        streams = stdin, stdout, stderr
        self._process = _FORKS.Process(target=_run, args=(self.args, env, cwd, streams))
        self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(arguments, env, cwd, streams):
    from kabal_server.cli.main import app

    os.setsid()
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    time.tzset()
    for number, (path, mode) in enumerate(zip(streams, "raa", strict=True)):
        with Path(path).open(mode) as file:
            os.dup2(file.fileno(), number)
    sys.stdin = sys.__stdin__ = os.fdopen(0)  # multiprocessing has closed the one that was.
    app(arguments, prog_name="kabal")
