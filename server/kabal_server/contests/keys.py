"""The keys of the daily, challenges and rivals. A match's lie in its room's shard."""

from datetime import date
from typing import Literal

from kabal_server.play.kinds import DailyTry, Try

RIVALS_CURSOR = "kabal:{rivals}:cursor"
RIVALS_RUNS = {3: "kabal:{rivals}:runs", 1: "kabal:{rivals}:runs:draw-one"}
"""Sorted sets, by the draw."""
EVERY_DAY = "kabal:{day:*"
"""A pattern for SCAN, not a key."""
NOT_IN_BACKUPS = (RIVALS_CURSOR, *RIVALS_RUNS.values())

CHALLENGES_DUE = "kabal:{challenges}:due"
"""Sorted set: those that have not ended, by the running time at which they close."""
CHALLENGES_CHANGED = "kabal:{challenges}:changed"
"""Sorted set: those made, tried or ended in the last week, by the running time of that."""
SECRET_DEALS = "kabal:{challenges}:secret-deals"
"""Hash: those that have not ended, by the fingerprint of their deal."""

challenges_of = "kabal:{{challenges}}:of:{}".format
"""Sorted set: the latest that a player has made, tried or been sent back, by running time."""
open_challenges = "kabal:{{challenges}}:open:{}".format
"""Set: a maker's or a group's that have not ended."""

Part = Literal["deal", "drawing", "over", "attempts", "running", "ended", "next"]


def of_day(day: date, part: Part) -> str:
    return f"kabal:{{day:{day}}}:{part}"


def of_challenge(id: str, part: Part) -> str:
    return f"kabal:{{challenges}}:one:{id}:{part}"


def of_contest(kind: Try, part: Part) -> str:
    return of_day(kind.day, part) if isinstance(kind, DailyTry) else of_challenge(kind.id, part)


def day_in(key: str) -> date:
    return date.fromisoformat(key.partition("{day:")[2].partition("}")[0])
