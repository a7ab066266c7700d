"""Real processes for tests: `kabal serve` and Redis, on loopback."""

import asyncio
import itertools
import json
import os
import random
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import redis

from kabal_server.store.program import store_program
from tests.support.forked import Forked

PATIENCE = 60
"""Seconds to wait for any condition. Long, so that a loaded machine fails no test."""

WHOLE_COMMAND = (sys.executable, "-m", "kabal_server")

QUICK = {
    "countdown_seconds": 0,
    "min_ranked_seconds": 0,
    "rate_limits": "off",
    "pool_size": 0,
    "fsync": "everysec",
    "progress_hz": 20,
}


def _two_zones():
    """A zone in which no day turns during the test, and one in which it is tomorrow."""
    hour = datetime.now(UTC).hour
    offset = next(h for h in range(-12, -9) if 1 <= (hour + h) % 24 <= 22)
    return f"Etc/GMT{-offset:+}", f"Etc/GMT{-offset - 24:+}"


TODAY, TOMORROW = _two_zones()

MACHINE_ZONE = "Etc/GMT+2" if datetime.now(UTC).hour == 23 else "UTC"
"""What the tests make the machine's zone, which a new store takes. No run meets its midnight."""


def wait_for(condition, what="the condition"):
    """Poll until `condition()` is truthy, and return that."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


async def eventually(condition, what="the condition"):
    """As `wait_for`, in async tests. The condition may be a coroutine function."""
    deadline = time.monotonic() + PATIENCE
    while True:
        result = condition()
        if result := (await result if asyncio.iscoroutine(result) else result):
            return result
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        await asyncio.sleep(0.02)


# Each of pytest's workers has a thousand, below those that outgoing connections take.
_FIRST_PORT = 10_000 + 1000 * (int(os.environ.get("PYTEST_XDIST_WORKER", "gw9")[2:]) % 10)
_PORT_NUMBERS = itertools.count(random.randrange(1000))


def free_port():
    """In turn, so that a stopped server's port is still free when it starts again."""
    while True:
        port = _FIRST_PORT + next(_PORT_NUMBERS) % 1000
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)):
                return port


def environment(**settings):
    ours = {f"KABAL_{name.upper()}": str(value) for name, value in settings.items()}
    return {name: value for name, value in os.environ.items() if "KABAL_" not in name} | ours


def kabal(*arguments, stdin=None, **settings):
    """Run a command to its end."""
    with tempfile.TemporaryDirectory() as folder:
        given, out, err = (Path(folder, name) for name in ("stdin", "stdout", "stderr"))
        given.write_text(stdin or "")
        env = environment(**settings)
        process = Forked(arguments, env=env, cwd=Path.cwd(), stdin=given, stdout=out, stderr=err)
        try:
            code = process.wait(PATIENCE)
        finally:
            process.kill()
        return subprocess.CompletedProcess(arguments, code, out.read_text(), err.read_text())


@cache
def redis_program():
    # In a thread of its own, since the caller may be inside an event loop.
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as thread:
        return str(thread.submit(asyncio.run, store_program()).result())


class Kabal:
    """One `kabal serve`, with its embedded store unless `redis_url` is among the settings."""

    def __init__(self, folder, *flags, command=None, **settings):
        folder.mkdir(parents=True, exist_ok=True)
        self.data_dir = folder / "data"
        self.log = folder / "serve.log"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.settings = QUICK | {"data_dir": self.data_dir, "port": self.port} | settings
        self.command = command
        self.arguments = ["serve", *flags]
        self.process = None

    def start(self, *, wait=True, **settings):
        self.settings |= settings
        place = {"env": environment(**self.settings), "cwd": self.log.parent}
        with self.log.open("a") as log:
            if self.command:
                command = [*self.command, *self.arguments]
                self.process = subprocess.Popen(
                    command, **place, stdout=log, stderr=log, start_new_session=True
                )
            else:
                self.process = Forked(self.arguments, **place, stdout=self.log, stderr=self.log)
        if wait:
            wait_for(self.is_ready, "kabal serve")
        return self

    def is_ready(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return self.fetch("/readyz")[0] == 200
        except OSError:
            return False

    def fetch(self, path, *, method="GET", body=None, token=None, headers=None):
        """The status, the headers and the bytes of one reply."""
        headers = (headers or {}) | ({"Authorization": f"Bearer {token}"} if token else {})
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, headers, method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with direct.open(request, timeout=PATIENCE) as reply:
                return reply.status, reply.headers, reply.read()
        except urllib.error.HTTPError as error:
            return error.code, error.headers, error.read()

    def json(self, path, **options):
        return json.loads(self.fetch(path, **options)[2])

    def redis(self):
        """A client for this server's store, when that is one Redis."""
        if url := self.settings.get("redis_url"):
            return redis.Redis.from_url(url)
        log = (self.data_dir / "store.log").read_text()
        short = re.search(r"/tmp/kabal-\S+\.sock", log)
        return redis.Redis(
            unix_socket_path=short[0] if short else str(self.data_dir / "store.sock")
        )

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self, how=signal.SIGTERM):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how)
            try:
                self.process.wait(PATIENCE)
            finally:
                self.process.kill()

    def assert_no_faults(self):
        log = self.log.read_text()
        assert "Traceback" not in log, log


class Redis:
    """One Redis on a TCP port that keeps an append-only file."""

    def __init__(self, folder, *flags):
        folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.folder = folder
        self.flags = flags
        self.process = None

    def start(self):
        self.process = subprocess.Popen(
            [
                *(redis_program(), "--port", str(self.port), "--bind", "127.0.0.1"),
                *("--dir", self.folder, "--appendonly", "yes", "--save", "", *self.flags),
            ],
            stdout=subprocess.DEVNULL,
        )
        wait_for(self._answers, "Redis")
        return self

    def client(self):
        return redis.Redis.from_url(self.url)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def _answers(self):
        assert self.process.poll() is None, "Redis did not start"
        try:
            with self.client() as client:
                return client.ping()
        except redis.AuthenticationError:
            return True
        except redis.ConnectionError:
            return False
