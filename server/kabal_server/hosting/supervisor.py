"""`--workers`: several nodes on one machine, which take connections from one socket.

A worker reads its configuration from standard input, and drains when the parent closes
that, or dies. It has a session of its own, so Ctrl-C reaches only the parent.
"""

import asyncio
import logging
import os
import pickle
import shutil
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from kabal_server.hosting.serving import serve_node, stop_signal
from kabal_server.runtime.logs import start_logging
from kabal_server.runtime.loop import run
from kabal_server.runtime.scraping import scraping_together
from kabal_server.settings import Settings, SetupError
from kabal_server.store.store import connected

log = logging.getLogger(__name__)

_SERVING = b"serving\n"
_SECONDS_BETWEEN_TRIES = 1
_SECONDS_TO_STOP = 10


@dataclass(frozen=True, slots=True)
class _WorkerConfig:
    settings: Settings
    url: str
    listener: int
    folder: Path
    """Where the workers meet, for /metrics."""


async def serve_workers(
    settings: Settings,
    url: str,
    listener: socket.socket,
    on_serving: Callable[[], None],
    until: asyncio.Event | None = None,
) -> None:
    async with connected(url, settings.shards):
        pass  # So that a fault is told once, and not by every worker.
    stopped = until or stop_signal()
    starting = set(range(settings.workers))

    def is_serving(number: int) -> None:
        if starting == {number}:
            on_serving()
        starting.discard(number)

    async def keep_running(number: int) -> None:
        while not stopped.is_set():
            status = await _run_worker(config, number, lambda: is_serving(number), stopped)
            if not stopped.is_set():
                log.warning("Replacing a worker", extra={"worker": number, "status": status})
            if status > 0:  # It could not start, and may not be able to yet.
                with suppress(TimeoutError):
                    async with asyncio.timeout(_SECONDS_BETWEEN_TRIES):
                        await stopped.wait()

    # Not TMPDIR, which can be too long for a Unix socket's path.
    with TemporaryDirectory(prefix="kabal-workers-", dir="/tmp") as folder:
        config = _WorkerConfig(settings, url, listener.fileno(), Path(folder))
        async with asyncio.TaskGroup() as workers:
            for number in range(settings.workers):
                workers.create_task(keep_running(number))
            await stopped.wait()
            listener.close()  # Or connections would queue here, and not go to another machine.


async def _run_worker(
    config: _WorkerConfig, number: int, on_serving: Callable[[], None], stopped: asyncio.Event
) -> int:
    worker = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-c", f"import {__name__} as workers; workers.work({number})"),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        pass_fds=[config.listener],
        start_new_session=True,
    )
    stdin, reports = worker.stdin, worker.stdout
    assert stdin and reports

    async def stop_in_time() -> None:
        await stopped.wait()
        stdin.close()
        await asyncio.sleep(_SECONDS_TO_STOP)
        worker.kill()

    stopping = asyncio.create_task(stop_in_time())
    try:
        stdin.write(pickle.dumps(config))
        if await reports.readline() == _SERVING and not stopped.is_set():
            on_serving()
        return await worker.wait()
    finally:
        stopping.cancel()
        stdin.close()


def work(number: int) -> None:
    """A worker's whole life."""
    config: _WorkerConfig = pickle.load(sys.stdin.buffer)
    parent = os.getppid()
    start_logging(config.settings, worker=number)
    try:
        run(_work(config, number))
    except SetupError as fault:
        log.error("A worker cannot start", extra={"cause": str(fault)})
        sys.exit(1)
    finally:
        if os.getppid() != parent:
            shutil.rmtree(config.folder, ignore_errors=True)


async def _work(config: _WorkerConfig, number: int) -> None:
    loop = asyncio.get_running_loop()

    def on_stdin_closed() -> None:
        loop.remove_reader(sys.stdin.fileno())
        signal.raise_signal(signal.SIGTERM)

    def on_serving() -> None:
        with suppress(BrokenPipeError):
            os.write(sys.stdout.fileno(), _SERVING)

    loop.add_reader(sys.stdin.fileno(), on_stdin_closed)
    with socket.socket(fileno=config.listener) as listener:
        async with scraping_together(config.folder, number) as scrape:
            await serve_node(config.settings, config.url, listener, on_serving, scrape=scrape)
