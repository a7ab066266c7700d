"""A Valkey or Redis of our own, as a child process on a Unix socket."""

import asyncio
import hashlib
import os
import stat
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from kabal_server.settings import Settings, SetupError
from kabal_server.store.append_file import FOLDER
from kabal_server.store.locks import try_lock
from kabal_server.store.process import StoreProcess, ask
from kabal_server.store.program import store_program

_LONGEST_SOCKET_PATH = 100
_PATIENCE_SECONDS = 30


@asynccontextmanager
async def store_url(settings: Settings, *, share: bool = False) -> AsyncIterator[str]:
    """The URL of the outside Redis, or of an embedded store that runs meanwhile.

    With `share`, a store that a running server has started is used as it is.
    """
    if settings.redis_url:
        yield settings.redis_url
        return
    if sys.platform == "win32":
        raise SetupError("The embedded store does not run on Windows: use WSL or --redis-url")

    folder = settings.data_dir.expanduser().resolve()
    with ExitStack() as files:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            server_lock = files.enter_context((folder / "server.lock").open("a"))
            store_lock = files.enter_context((folder / "store.lock").open("a"))
            _close_to_others(folder)
            socket = _socket_for(folder)
        except OSError as fault:
            raise SetupError(
                f"Cannot use the data folder {folder} ({fault.strerror}): "
                "choose another with --data-dir"
            ) from None

        url = f"unix://{quote(str(socket))}"
        if try_lock(server_lock):
            async with _running(folder, socket, store_lock, settings.fsync):
                yield url
        elif share:
            yield url
        else:
            raise SetupError(
                f"Another Kabal is using the data folder {folder}: "
                "stop it, or choose another with --data-dir"
            )


def has_embedded_data(settings: Settings) -> bool:
    with suppress(PermissionError):  # Using the folder will say so.
        return (settings.data_dir.expanduser() / FOLDER).exists()
    return True


def _close_to_others(folder: Path) -> None:
    """What is in it too, since the folder may be another user's, or everyone's as /tmp is."""
    ours = (FOLDER, "backups", "damaged-*", "store.log", "server.lock", "store.lock")
    for path in (folder, *(path for pattern in ours for path in folder.glob(pattern))):
        found = path.stat()
        if found.st_uid == os.getuid() and not found.st_mode & stat.S_ISVTX:
            with suppress(PermissionError):  # A FAT disk has no modes.
                path.chmod(found.st_mode & stat.S_IRWXU)


@asynccontextmanager
async def _running(folder: Path, socket: Path, lock: IO[str], fsync: str) -> AsyncIterator[None]:
    process = StoreProcess(await store_program(), folder, socket, lock, fsync)
    await _stop_earlier_store(socket, lock)
    async with AsyncExitStack() as running:
        running.push_async_callback(process.stop)
        await process.start()
        running.callback(asyncio.create_task(process.keep_running()).cancel)
        yield


async def _stop_earlier_store(socket: Path, lock: IO[str]) -> None:
    """A killed server's store takes a moment to end, and holds the lock until then."""
    for _ in range(_PATIENCE_SECONDS * 20):
        if try_lock(lock):
            return
        await ask(socket, b"SHUTDOWN")
        await asyncio.sleep(0.05)
    raise SetupError(f"An earlier store still holds {lock.name}: end that process")


def _socket_for(folder: Path) -> Path:
    socket = folder / "store.sock"
    if len(bytes(socket)) <= _LONGEST_SOCKET_PATH:
        return socket
    short = Path(f"/tmp/kabal-{os.getuid()}")
    short.mkdir(mode=0o700, exist_ok=True)
    if short.lstat().st_uid != os.getuid():
        raise PermissionError(0, f"its path is long, and {short} is another user's")
    return short / f"{hashlib.sha256(bytes(folder)).hexdigest()[:16]}.sock"
