"""The fastest event loop that the platform has, and a garbage collector that seldom stops it."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


def run(work: Coroutine[Any, Any, T]) -> T:
    if sys.platform == "win32":
        return asyncio.run(work)
    import uvloop

    return uvloop.run(work)


def collect_rarely() -> None:
    """Moves make no cycles, and even the smallest collection visits every busy socket.

    Imports and rebuilds gain too. What exists by now is never visited again.
    """
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)
