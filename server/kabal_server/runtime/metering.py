"""Counting the time for which a piece of work holds the event loop, as it runs.

It is not CPU time: on a machine that is short of CPU, a move waits for longer than that.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine, Generator
from contextvars import ContextVar, copy_context
from typing import Any, TypeVar

T = TypeVar("T")

Meter = Callable[[float], None]
"""Is told the seconds of each step."""

METER: ContextVar[Meter | None] = ContextVar("meter", default=None)


async def metered(work: Awaitable[T], meter: Meter) -> T:
    """The tasks that it starts count too, but no thread and no background work."""
    asyncio.get_running_loop().set_task_factory(_new_task)
    context = copy_context()
    context.run(METER.set, meter)
    return await context.run(asyncio.ensure_future, work)


def _new_task(loop: asyncio.AbstractEventLoop, work: Any, **options: Any) -> asyncio.Task[Any]:
    context = options.get("context")
    meter = METER.get() if context is None else context.get(METER)
    return asyncio.Task(_Timed(work, meter) if meter else work, loop=loop, **options)


class _Timed(Coroutine[Any, Any, Any]):
    def __init__(self, work: Coroutine[Any, Any, Any], meter: Meter) -> None:
        self._work = work
        self._meter = meter

    def send(self, value: Any) -> Any:
        return self._step(self._work.send, value)

    def throw(self, *fault: Any) -> Any:
        return self._step(self._work.throw, *fault)

    def close(self) -> None:
        self._work.close()

    def __await__(self) -> Generator[Any, Any, Any]:
        return self._work.__await__()

    def _step(self, step: Callable[..., Any], *given: Any) -> Any:
        started = time.perf_counter()
        try:
            return step(*given)
        finally:
            self._meter(time.perf_counter() - started)
