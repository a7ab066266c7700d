"""Rooms are spread over shards, and a room's races and matches lie in its shard.

The part of a key in braces is a hash tag: keys with the same tag share a cluster slot, so one
script may use them together.
"""

import hashlib
import re
import secrets
import zlib
from dataclasses import dataclass

_BUCKETS = 256
_MATCH_ID = re.compile(r"[0-9a-f]{2}m[0-9a-f]{14}")
_IN_SHARD = re.compile(r"kabal:\{s\d+\}:(\w+):?(.*)")


def bucket_of_room(code: str) -> int:
    return zlib.crc32(code.encode()) % _BUCKETS


def new_race_id(code: str) -> str:
    """A race's id starts with its room's bucket, so the id alone finds the room's shard."""
    return f"{bucket_of_room(code):02x}{secrets.token_hex(7)}"


def new_match_id(code: str) -> str:
    """As a race's, with a letter that tells the two apart in an outbox and in the log."""
    return f"{bucket_of_room(code):02x}m{secrets.token_hex(7)}"


def match_id_for(code: str, occurrence: str) -> str:
    """A scheduled match's id, which every node works out alike."""
    return f"{bucket_of_room(code):02x}m{hashlib.sha256(occurrence.encode()).hexdigest()[:14]}"


def may_be_of_room(id: str, code: str) -> bool:
    return int(id[:2], 16) == bucket_of_room(code)


def is_match_id(id: str) -> bool:
    return bool(_MATCH_ID.fullmatch(id))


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

    def match(self, match: str) -> str:
        return f"kabal:{{s{self.of_race(match)}}}:match:{match}"

    def handicaps(self, match: str) -> str:
        return f"kabal:{{s{self.of_race(match)}}}:handicaps:{match}"

    def beat(self, shard: int) -> str:
        return f"kabal:{{s{shard}}}:beat"

    def due(self, shard: int) -> str:
        return f"kabal:{{s{shard}}}:due"

    def outbox(self, shard: int) -> str:
        return f"kabal:{{s{shard}}}:outbox"


def in_shard(key: str) -> tuple[str, str]:
    """A key's kind, such as `room`, and what follows it. Both are empty outside the shards."""
    match = _IN_SHARD.fullmatch(key)
    return (match[1], match[2]) if match else ("", "")


def in_every_shard(kind: str) -> str:
    """A pattern for SCAN, not a key."""
    return f"kabal:{{s[0-9]*}}:{kind}:*"


def moved_to(shard: int, key: str) -> str:
    return f"kabal:{{s{shard}}}{key.partition('}')[2]}"
