"""The fastest event loop that the platform has, and a cheap way for it to wait."""

import asyncio
import sys
import time
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")

_NAP_SECONDS = 0.004
_EMPTY_PASS_SECONDS = 0.00005


def run(work: Coroutine[Any, Any, T]) -> T:
    if sys.platform == "win32":
        return asyncio.run(work)
    import uvloop

    return uvloop.run(work)


async def doze(seconds: float) -> None:
    """Sleep, and let what arrives meanwhile wait a few milliseconds, to be read together.

    Waking the process for one frame costs more than the move in it. This blocks the loop on
    purpose, but only after a pass that found nothing to do, so a busy node never naps.
    """
    until = time.monotonic() + seconds
    while (before := time.monotonic()) < until:
        await asyncio.sleep(0)
        if time.monotonic() - before < _EMPTY_PASS_SECONDS:
            time.sleep(min(_NAP_SECONDS, until - before))  # noqa: ASYNC251
