"""The caps on credit: the time that a racer gets back for waiting on a slow link."""

MOST_A_WAIT_MS = 300
"""There is one wait for the deal, and one for each move that first turns a card."""
MOST_PERCENT = 15
"""Of the time since the racer got the cards, by the clock. commit.lua has the same number."""


def most_credit(clock_ms: int) -> int:
    return clock_ms * MOST_PERCENT // 100
