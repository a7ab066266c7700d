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
    """One process, started when first needed, that yields the CPU to players' moves."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._executor: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        if self._executor is None:
            spawn = multiprocessing.get_context("spawn")
            self._executor = ProcessPoolExecutor(1, spawn, _init_worker, (self._niceness,))
        try:
            return await asyncio.wrap_future(self._executor.submit(partial(work, *args, **kwargs)))
        except BrokenProcessPool:
            self._executor = None
            raise Refused(Reason.BUSY, "the worker process was killed") from None

    def stop(self) -> None:
        if self._executor:
            # Its work is worth nothing now, and Python 3.11 has no public way to end it.
            for process in self._executor._processes.values():
                process.kill()
            self._executor.shutdown(cancel_futures=True)


def _init_worker(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
