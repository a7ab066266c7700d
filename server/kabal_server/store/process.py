"""The embedded store's process: starting it, saying why it ended, and starting it again."""

import asyncio
import logging
import os
import re
import shutil
import signal
from contextlib import suppress
from pathlib import Path
from typing import IO

from kabal_server.settings import SetupError
from kabal_server.store.append_file import FOLDER, mend_tail
from kabal_server.store.guard import guarded

log = logging.getLogger(__name__)

_PAUSE_SECONDS = 0.25
_MOST_PAUSES = 40
_FULL_BELOW_BYTES = 64 * 1024
_LOG_PREFIX = re.compile(r"^\d+:\w \d+ \w+ \d+ [\d:.]+ \S ")


class StoreProcess:
    def __init__(self, program: Path, folder: Path, socket: Path, lock: IO[str], fsync: str):
        options = {
            "port": "0",
            "unixsocket": str(socket),
            "unixsocketperm": "600",
            "dir": str(folder),
            "appendonly": "yes",
            "appendfsync": fsync,
            # Redis and Valkey read each other's plain log, but not each other's snapshots.
            "aof-use-rdb-preamble": "no",
            "save": "",
        }
        flags = [word for name, value in options.items() for word in (f"--{name}", value)]
        self._command = [str(program), *flags]
        self._folder = folder
        self._socket = socket
        self._lock = lock.fileno()
        self._log = folder / "store.log"
        self._guard: asyncio.subprocess.Process | None = None

    async def start(self) -> None:
        """Return once it has read its file, and answers."""
        try:
            mend_tail(self._folder)
            with self._log.open("w") as output:
                guard = self._guard = await asyncio.create_subprocess_exec(
                    *guarded("--once", *self._command),
                    stdin=asyncio.subprocess.PIPE,
                    stdout=output,
                    stderr=output,
                    pass_fds=[self._lock],
                    # Out of the terminal's reach, so that it outlives the server's own shutdown.
                    start_new_session=True,
                )
        except OSError as fault:
            raise SetupError(
                f"The embedded store cannot use {self._folder} ({fault.strerror}): "
                "mend that, or choose another folder with --data-dir"
            ) from None
        while await ask(self._socket, b"PING") != b"+PONG":
            if guard.returncode is not None:
                raise SetupError(f"The embedded store did not start. {self._why_it_ended()}")
            await asyncio.sleep(0.02)

    async def keep_running(self) -> None:
        """Redis exits when it cannot write a move, so a full disk needs this as a crash does."""
        while guard := self._guard:
            await guard.wait()
            with suppress(OSError):  # Were only the guard killed, two stores would share a file.
                os.killpg(guard.pid, signal.SIGKILL)
            log.warning("The embedded store stopped", extra={"cause": self._why_it_ended()})
            await self._start_again()

    async def stop(self) -> None:
        if self._guard and self._guard.stdin:
            self._guard.stdin.close()
            await self._guard.wait()

    async def _start_again(self) -> None:
        for _ in range(_MOST_PAUSES):
            await asyncio.sleep(_PAUSE_SECONDS)
            if not self._is_disk_full():
                break
        await self.stop()
        while True:
            try:
                return await self.start()
            except SetupError as fault:
                log.warning("The embedded store is still away", extra={"cause": str(fault)})
                await self.stop()
                await asyncio.sleep(_PAUSE_SECONDS * _MOST_PAUSES)

    def _is_disk_full(self) -> bool:
        with suppress(OSError):
            return shutil.disk_usage(self._folder).free < _FULL_BELOW_BYTES
        return False

    def _why_it_ended(self) -> str:
        if self._is_disk_full():  # The store could not write that in its log.
            return f"The disk of {self._folder} is full: free some space"
        said = ""
        with suppress(OSError):
            said = self._log.read_text(errors="replace").strip()
        if "Bad file format" in said:
            return (
                f"Its file is damaged: move {self._folder / FOLDER} away, "
                f"and `kabal restore` the newest backup in {self._folder / 'backups'}"
            )
        last_words = _LOG_PREFIX.sub("", said.rpartition("\n")[2]) or "nothing"
        return f"The last that it said was {last_words!r}: read {self._log}"


async def ask(socket: Path, command: bytes) -> bytes:
    """The first line of the reply, or nothing if no store listens."""
    with suppress(OSError):
        reader, writer = await asyncio.open_unix_connection(socket)
        try:
            writer.write(command + b"\r\n")
            return (await reader.readline()).strip()
        finally:
            writer.close()
    return b""
