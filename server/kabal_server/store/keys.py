"""The one place where Redis keys are spelt. docs/storage.md says what each holds.

The part in braces is a hash tag: keys with the same tag share a cluster slot,
so one script may use them together.
"""

import secrets
import zlib
from dataclasses import dataclass

PREFIX = "kabal:"
META = "kabal:meta"
NODES = "kabal:nodes"

_BUCKETS = 256


def bucket_of_room(code: str) -> int:
    return zlib.crc32(code.encode()) % _BUCKETS


def new_race_id(code: str) -> str:
    """A race's id starts with its room's bucket, so the id alone finds the room's shard."""
    return f"{bucket_of_room(code):02x}{secrets.token_hex(7)}"


@dataclass(frozen=True, slots=True)
class Shards:
    """The keys that live in a room's shard."""

    count: int

    def of_room(self, code: str) -> int:
        return bucket_of_room(code) % self.count

    def of_race(self, race: str) -> int:
        return int(race[:2], 16) % self.count

    def room(self, code: str) -> str:
        return f"kabal:{{s{self.of_room(code)}}}:room:{code}"

    def record(self, race: str, seat: int) -> str:
        return f"kabal:{{s{self.of_race(race)}}}:record:{race}:{seat}"

    def race(self, race: str) -> str:
        return f"kabal:{{s{self.of_race(race)}}}:race:{race}"

    def due(self, shard: int) -> str:
        return f"kabal:{{s{shard}}}:due"

    def outbox(self, shard: int) -> str:
        return f"kabal:{{s{shard}}}:outbox"


def mailbox(node: str) -> str:
    """A pub/sub channel, not a key."""
    return f"kabal:mail:{node}"


def player(player: str) -> str:
    return f"kabal:player:{player}"


def pool(grade: str) -> str:
    return f"kabal:pool:{grade}"


def daily_deal(day: str) -> str:
    return f"kabal:{{day:{day}}}:deal"


def daily_attempts(day: str) -> str:
    return f"kabal:{{day:{day}}}:attempts"


def daily_running(day: str) -> str:
    return f"kabal:{{day:{day}}}:running"


def review(race: str, seat: int) -> str:
    return f"kabal:review:{race}:{seat}"


def quota(kind: str, holder: str) -> str:
    return f"kabal:quota:{kind}:{holder}"
