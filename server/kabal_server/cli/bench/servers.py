"""The servers under test, each a process of the benchmark's own on loopback."""

import asyncio
import os
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from kabal_server.hosting.loopback import free_port, is_ready
from kabal_server.settings import Settings, SetupError
from kabal_server.store import Store
from kabal_server.store.opening import open_store

_SETTINGS = {"countdown_seconds": 0, "min_ranked_seconds": 0, "rate_limits": "off", "pool_size": 0}


@dataclass(frozen=True, slots=True)
class Server:
    url: str
    process: psutil.Process
    store: Store | None = None

    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system

    def memory_bytes(self) -> int:
        return self.process.memory_info().rss

    async def store_cpu_seconds(self) -> float:
        if self.store is None:
            return 0
        used = await self.store.call("INFO", "cpu")
        return float(used["used_cpu_user"] + used["used_cpu_sys"])


@asynccontextmanager
async def echo_server() -> AsyncIterator[Server]:
    port = free_port()
    async with _running(port, ["kabal_server.cli.bench.echo", str(port)], {}) as server:
        yield server


@asynccontextmanager
async def kabal_server(**settings: object) -> AsyncIterator[Server]:
    """A node with an embedded store in a folder that is thrown away, so no board is touched."""
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="kabal-bench-") as folder:
        fixed = {"host": "127.0.0.1", "port": port, "workers": 1, "lan": "off", "private": "off"}
        settings = _SETTINGS | settings | fixed | {"data_dir": folder, "redis_url": "", "share": ""}
        variables = {f"KABAL_{name.upper()}": str(value) for name, value in settings.items()}
        async with (
            _running(port, ["kabal_server", "serve"], variables) as server,
            open_store(Settings(data_dir=Path(folder), redis_url=None)) as store,
        ):
            yield Server(server.url, server.process, store)


@asynccontextmanager
async def _running(
    port: int, module: list[str], variables: dict[str, str]
) -> AsyncIterator[Server]:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", *module),
        env=os.environ | {"KABAL_LOG_LEVEL": "warning"} | variables,
        stdout=asyncio.subprocess.DEVNULL,
    )
    try:
        url = f"http://127.0.0.1:{port}"
        while not await is_ready(url):
            if process.returncode is not None:
                raise SetupError("The benchmark's server did not start")
            await asyncio.sleep(0.05)
        yield Server(url, psutil.Process(process.pid))
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()
