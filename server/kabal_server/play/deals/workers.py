"""A process for work that would stall the event loop."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import ParamSpec, TypeVar

from kabal_protocol.reasons import Reason, Refused

P = ParamSpec("P")
T = TypeVar("T")


class Worker:
    """One process that yields the CPU to players' moves. It gives its memory back when idle."""

    def __init__(self, niceness: int, idle_seconds: float = 10) -> None:
        self._niceness = niceness
        self._idle_seconds = idle_seconds
        self._running = 0
        self._rest: asyncio.TimerHandle | None = None
        self._executor: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        if self._executor is None:
            spawn = multiprocessing.get_context("spawn")
            self._executor = ProcessPoolExecutor(1, spawn, _init_worker, (self._niceness,))
        if self._rest:
            self._rest.cancel()
        self._running += 1
        try:
            return await asyncio.wrap_future(self._executor.submit(partial(work, *args, **kwargs)))
        except BrokenProcessPool:
            self._executor = None
            raise Refused(Reason.BUSY, "the worker process was killed") from None
        finally:
            self._running -= 1
            if not self._running:
                self._rest = asyncio.get_running_loop().call_later(self._idle_seconds, self.stop)

    def stop(self) -> None:
        if self._executor:
            # Its work is worth nothing now, and Python 3.11 has no public way to end it.
            for process in self._executor._processes.values():
                process.kill()
            self._executor.shutdown(cancel_futures=True)
            self._executor = None


def _init_worker(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
