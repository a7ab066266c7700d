"""The keys of the daily and of rivals. A match's lie in its room's shard."""

from datetime import date
from typing import Literal

RIVALS_CURSOR = "kabal:{rivals}:cursor"
RIVALS_RUNS = "kabal:{rivals}:runs"
NOT_IN_BACKUPS = (RIVALS_CURSOR, RIVALS_RUNS)


def of_day(day: date, part: Literal["deal", "drawing", "over", "attempts", "running"]) -> str:
    return f"kabal:{{day:{day}}}:{part}"
