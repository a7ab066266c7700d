"""Long computations on the event loop, taking turns with players' moves.

A thread would be worse: the loop would wait for the interpreter's lock after
every system call.
"""

import asyncio
import time
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

_TURN_SECONDS = 0.002


async def in_turns(steps: Iterable[T]) -> list[T]:
    """Run a generator to its end, and let the loop work between its steps."""
    done = []
    turn_ends = time.monotonic() + _TURN_SECONDS
    for step in steps:
        done.append(step)
        if time.monotonic() > turn_ends:
            await asyncio.sleep(0)
            turn_ends = time.monotonic() + _TURN_SECONDS
    return done
