"""A real release, taken from git and run in processes of its own.

`old_python`, `old_sdk` and `start_old_node` in tests/conftest.py hand the previous one to tests.
"""

import asyncio
import io
import itertools
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from kabal_client import Refused
from tests.support.servers import PATIENCE

COMMITS = {"1.0.0": "8a8d301", "1.1.0": "1db000b", "2.0.0": "d3a71ae"}
PREVIOUS = "1.1.0"
"""The release before this checkout's own version. It moves on when the version does."""
ROOT = Path(__file__).parents[2]
_PACKAGES = ("protocol/kabal_protocol", "server/kabal_server", "client/kabal_client")


def extract(release, folder, *paths):
    """Put these files and folders of the release in `folder`."""
    try:
        git = ["git", "archive", COMMITS[release], *paths]
        archive = subprocess.run(git, cwd=ROOT, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        why = f"{release} needs git and commit {COMMITS[release]}: try `git fetch --unshallow`"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(why)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")


def unpack(release, folder):
    """Put the release in `folder`, and return the command for a Python that imports it."""
    extract(release, folder, *_PACKAGES)
    # A server reads its version from its package's metadata, which would otherwise be today's.
    metadata = folder / "server" / f"kabal-{release}.dist-info" / "METADATA"
    metadata.parent.mkdir()
    metadata.write_text(f"Name: kabal\nVersion: {release}\n")
    paths = os.pathsep.join(str((folder / package).parent) for package in _PACKAGES)
    python = ("env", f"PYTHONPATH={paths}", sys.executable, "-P")
    where = [*python, "-c", "import kabal_protocol; print(kabal_protocol.__file__)"]
    assert subprocess.check_output(where, text=True).startswith(str(folder))
    return python


class OldSdk:
    """The process in which the old SDK runs. Its other end is `sdk_process.py`."""

    def __init__(self, python):
        self._command = *python, Path(__file__).with_name("sdk_process.py")
        self._ids = itertools.count()
        self._answers = {}
        self._players = []

    async def __aenter__(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "limit": 2**24}
        self._process = await asyncio.create_subprocess_exec(*self._command, **pipes)
        self._reading = asyncio.create_task(self._read())
        return self

    async def __aexit__(self, *_):
        try:
            for player in self._players:
                assert await self.ask(["failure"], [player], {}) is None
        finally:
            self._process.kill()
            await self._process.wait()
            await self._reading

    async def connect(self, server, name=None, **options):
        self._players.append(await self.ask(["connect"], [server.url, name], options))
        return Remote(self, ["players", self._players[-1]])

    async def ask(self, path, arguments=None, options=None):
        answer = self._answers[id := next(self._ids)] = asyncio.get_running_loop().create_future()
        self._process.stdin.write(json.dumps([id, path, arguments, options]).encode() + b"\n")
        outcome, value = await asyncio.wait_for(answer, PATIENCE)
        if outcome == "refused":
            raise Refused(*value)
        assert outcome == "done", f"the old SDK failed in {path[-1]}: {value}"
        return value

    async def _read(self):
        async for line in self._process.stdout:
            id, *answer = json.loads(line, object_hook=lambda fields: SimpleNamespace(**fields))
            if not self._answers[id].done():
                self._answers[id].set_result(answer)


class Remote:
    """An old `Player`, or a part of one: `await old.join(code)`, `(await old.room).kind`."""

    def __init__(self, sdk, path):
        self._sdk, self._path = sdk, path

    def __getattr__(self, name):
        return Remote(self._sdk, [*self._path, name])

    def __call__(self, *arguments, **options):
        return self._sdk.ask(self._path, arguments, options)

    def __await__(self):
        return self._sdk.ask(self._path).__await__()
