"""`--share`: Cloudflare's quick tunnel, which needs no account and has a new address each time."""

import asyncio
import logging
import os
import re
import shutil
import signal
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from kabal_server.settings import SetupError
from kabal_server.store.guard import guarded

log = logging.getLogger(__name__)

# Its errors name https://api.trycloudflare.com/tunnel, where it asks for an address.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com\b")
_PATIENCE_SECONDS = 30
_LONGEST_PAUSE_SECONDS = 60
_LONGEST_LINE = 2**20


@asynccontextmanager
async def tunnel_to(origin: str) -> AsyncIterator["Tunnel"]:
    if sys.platform == "win32":
        raise SetupError("--share does not work on Windows: use WSL")
    if not shutil.which("cloudflared"):
        raise SetupError(
            "--share needs the program cloudflared on PATH. Install it with"
            " `brew install cloudflared`, or from https://github.com/cloudflare/cloudflared/releases"
        )
    tunnel = Tunnel(origin)
    try:
        await tunnel.start()
        yield tunnel
    finally:
        await tunnel.stop()


class Tunnel:
    address: str

    def __init__(self, origin: str) -> None:
        self._origin = origin
        self._guard: asyncio.subprocess.Process | None = None
        self._started_at = time.monotonic()
        self._pause = 1

    async def start(self) -> None:
        self._started_at = time.monotonic()
        self._guard = await asyncio.create_subprocess_exec(
            *guarded("--once", "cloudflared", "tunnel", "--no-autoupdate"),
            # The rules of a named tunnel in ~/.cloudflared would answer every request with 404.
            *("--config", os.devnull, "--url", self._origin),
            env=os.environ | {"TUNNEL_LOGLEVEL": "info", "TUNNEL_GRACE_PERIOD": "1s"},
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            limit=_LONGEST_LINE,
            # Out of Ctrl-C's reach, so that it carries the node's last words to the players.
            start_new_session=True,
        )
        said = "nothing"
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                async for line in self._lines():
                    if found := _ADDRESS.search(line):
                        self.address = found[0]
                        return
                    said = line.strip() or said
        raise SetupError(
            f"cloudflared gave no address: check the connection. The last that it said was {said!r}"
        )

    async def until_moved(self) -> None:
        """Start it again whenever it dies, and return once that has given it another address."""
        former = self.address
        while self.address == former:
            async for _ in self._lines():
                pass  # Not for the log, since its errors quote players' links.
            log.warning("The tunnel stopped, and is being started again")
            await self._start_again()

    async def stop(self) -> None:
        if self._guard and self._guard.stdin:
            self._guard.stdin.close()
            await self._guard.wait()
            with suppress(OSError):  # In case only the guard was killed.
                os.killpg(self._guard.pid, signal.SIGKILL)
            self._guard = None

    async def _start_again(self) -> None:
        if time.monotonic() - self._started_at > _LONGEST_PAUSE_SECONDS:
            self._pause = 1
        while True:
            await self.stop()
            await asyncio.sleep(self._pause)
            self._pause = min(self._pause * 2, _LONGEST_PAUSE_SECONDS)
            try:
                return await self.start()
            except SetupError as fault:
                log.warning("The tunnel is still away", extra={"cause": str(fault)})

    async def _lines(self) -> AsyncIterator[str]:
        assert self._guard and self._guard.stdout
        async for line in self._guard.stdout:
            yield line.decode(errors="replace")
