"""How much work a search may do."""

import math
import time

# Reading the CPU clock is a system call, and costs about as much as a position.
_POSITIONS_BETWEEN_CLOCK_READINGS = 100


class OutOfBudget(Exception):
    pass


class Budget:
    def __init__(self, seconds: float | None, positions: int) -> None:
        self._deadline = math.inf if seconds is None else time.thread_time() + seconds
        self._left = positions
        self._next_reading = positions

    def spend(self, positions: int) -> None:
        """Count positions met, and raise OutOfBudget if they or the time have run out."""
        self._left -= positions
        if self._left < self._next_reading:
            if self._left < 0 or time.thread_time() >= self._deadline:
                raise OutOfBudget
            self._next_reading = max(0, self._left - _POSITIONS_BETWEEN_CLOCK_READINGS)
