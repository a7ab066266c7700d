"""Whether the store took a batch of moves."""

from enum import IntEnum


class Verdict(IntEnum):
    """What commit.lua says of one seat's moves."""

    STORED = 0
    NOT_STARTED = 1
    RACE_OVER = 2
    SEAT_CLOSED = 3
    OUT_OF_STEP = 4
    SERVER_FAULT = 5
    """The script failed on this seat's keys."""
