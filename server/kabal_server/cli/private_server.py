"""A `kabal serve` of the terminal client's own, for when no other runs."""

import asyncio
import os
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import IO

from kabal_server.hosting.loopback import free_port, is_ready
from kabal_server.settings import Settings, SetupError
from kabal_server.store.guard import guarded
from kabal_server.store.locks import try_lock

_PATIENCE_SECONDS = 120
"""A first start may have to fetch the store."""
_HOSTS_SETTINGS = (
    "KABAL_LAN",
    "KABAL_PRIVATE",
    "KABAL_PUBLIC_URL",
    "KABAL_REDIS_URL",
    "KABAL_SHARE",
    "KABAL_WORKERS",
)


@asynccontextmanager
async def private_server(settings: Settings) -> AsyncIterator[str]:
    """Its address. The port and the data folder are its own, so `kabal serve` can start beside it.

    The client that started it holds a lock on the file with the address, and
    other clients use the same server meanwhile.
    """
    if sys.platform == "win32":
        raise SetupError("A private server does not run on Windows: use WSL or --server")
    folder = settings.data_dir.expanduser() / "private"
    with ExitStack() as files:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            address = files.enter_context((folder / "address").open("a+"))
            running = files.enter_context((folder / "running.lock").open("a"))
        except OSError as fault:
            raise SetupError(
                f"Cannot use the data folder {folder} ({fault.strerror}): "
                "choose another with KABAL_DATA_DIR"
            ) from None
        yield await _find_or_start(folder, address, running, files)


async def _find_or_start(folder: Path, address: IO[str], running: IO[str], stack: ExitStack) -> str:
    log, child = folder / "serve.log", None
    with suppress(TimeoutError):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while True:
                is_ours = try_lock(address)
                # The server of a client that was killed holds `running` until it has stopped.
                if is_ours and child is None and try_lock(running):
                    child = _start(folder, address, running, log, stack)
                address.seek(0)
                url = address.read()
                if (child or not is_ours) and url and await is_ready(url):
                    return url
                if child and child.poll() is not None:
                    break
                await asyncio.sleep(0.05)
    last_words = log.read_text(errors="replace").strip().rpartition("\n")[2]
    raise SetupError(f"The private server did not start: {last_words or f'read {log}'}")


def _start(
    folder: Path, address: IO[str], running: IO[str], log: Path, stack: ExitStack
) -> "subprocess.Popen[bytes]":
    port = free_port()
    address.truncate(0)
    print(f"http://127.0.0.1:{port}", end="", file=address, flush=True)
    serve = ["serve", "--host", "127.0.0.1", "--port", str(port), "--data-dir", str(folder)]
    # The guard ends the server when its standard input closes, as it does even after kill -9.
    child = subprocess.Popen(
        guarded(sys.executable, "-P", "-m", "kabal_server", *serve),
        env={name: value for name, value in os.environ.items() if name not in _HOSTS_SETTINGS},
        stdin=subprocess.PIPE,
        stdout=stack.enter_context(log.open("w")),
        stderr=subprocess.STDOUT,
        pass_fds=[running.fileno()],
        start_new_session=True,
    )
    return stack.enter_context(child)
