"""Work that a node does in the background, and that ends with it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Coroutine
from contextvars import Context
from typing import Any

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.2


class Tasks:
    def __init__(self, outages: tuple[type[Exception], ...]) -> None:
        self._outages = outages
        """What a step raises while the store is away."""
        self._running: set[asyncio.Task[object]] = set()

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        task = asyncio.create_task(work, context=Context())  # It is part of no request.
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    def repeat(self, step: Callable[[], Awaitable[object]], every: float = 0) -> None:
        """Run a step again and again, whatever it raises."""

        async def loop() -> None:
            while True:
                try:
                    await step()
                except Exception as fault:
                    self._report(fault)
                    await asyncio.sleep(RETRY_SECONDS if isinstance(fault, self._outages) else 1)
                await asyncio.sleep(every)

        self.spawn(loop())

    async def stop(self) -> None:
        await cancel_all(self._running)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (fault := task.exception()):
            self._report(fault)

    def _report(self, fault: BaseException) -> None:
        # The node says once that the store is away; each failed try need not say it again.
        level = logging.DEBUG if isinstance(fault, self._outages) else logging.ERROR
        log.log(level, "Background work failed", exc_info=fault)


async def cancel_all(tasks: Collection[asyncio.Task[object]]) -> None:
    """Return once all have ended, also any that are added meanwhile."""
    # Again and again, since redis-py can swallow a cancellation while it reconnects.
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        await asyncio.wait(running, timeout=0.1)
