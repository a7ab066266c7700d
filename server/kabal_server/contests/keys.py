"""The keys of the daily and of rivals. A match's lie in its room's shard."""

from datetime import date
from typing import Literal

RIVALS_CURSOR = "kabal:{rivals}:cursor"
RIVALS_RUNS = "kabal:{rivals}:runs"
EVERY_DAY = "kabal:{day:*"
"""A pattern for SCAN, not a key."""
NOT_IN_BACKUPS = (RIVALS_CURSOR, RIVALS_RUNS)


def of_day(day: date, part: Literal["deal", "drawing", "over", "attempts", "running"]) -> str:
    return f"kabal:{{day:{day}}}:{part}"


def day_in(key: str) -> date:
    return date.fromisoformat(key.partition("{day:")[2].partition("}")[0])
