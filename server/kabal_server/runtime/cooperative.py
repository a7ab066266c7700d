"""Long computations on the event loop, taking turns with players' moves.

A thread would be worse: the loop would wait for the interpreter's lock after
every system call.
"""

import asyncio
import time
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

_SLICE_SECONDS = 0.002


async def run_cooperatively(steps: Iterable[T]) -> list[T]:
    """Run a generator to its end, and let the loop work between its steps."""
    done = []
    slice_ends = time.monotonic() + _SLICE_SECONDS
    for step in steps:
        done.append(step)
        if time.monotonic() > slice_ends:
            await asyncio.sleep(0)
            slice_ends = time.monotonic() + _SLICE_SECONDS
    return done
