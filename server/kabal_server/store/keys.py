"""Where Redis keys are spelt, but for the boards' own. docs/storage.md says what each holds.

The part in braces is a hash tag: keys with the same tag share a cluster slot,
so one script may use them together.
"""

import hashlib
import re
import secrets
import zlib
from dataclasses import dataclass

PREFIX = "kabal:"
META = "kabal:meta"
NODES = "kabal:nodes"
CLOCK = "kabal:nodes:clock"
COLOUR_TURN = "kabal:nodes:colour"
MERGED = "kabal:merged"
SECOND_ATTEMPTS = "kabal:second-attempts"
INVITATION = "kabal:invitation"
ACTIONS = "kabal:actions"
OPERATOR_DEVICES = "kabal:{operator}:devices"
OPERATOR_LINKS = "kabal:{operator}:links"
SCHEDULES_DUE = "kabal:{groups}:schedules-due"
CALENDAR_SECRETS = "kabal:{groups}:calendar-secrets"
CALENDAR_HOLDERS = "kabal:{groups}:calendar-holders"
CHATS = "kabal:{chat}:chats"
_CHAT_WORK = "kabal:{chat}:work:"
CHATS_CURSOR = f"{_CHAT_WORK}cursor"
CHATS_DUE = f"{_CHAT_WORK}due"
_RIVALS = "kabal:{rivals}:"
RIVALS_CURSOR = f"{_RIVALS}cursor"
RIVALS_RUNS = f"{_RIVALS}runs"
NAMES = "kabal:names"
UPKEEP = "kabal:upkeep"
TRANSIENT = (
    *(META, NODES, NAMES, UPKEEP, _RIVALS, _CHAT_WORK),
    *(f"kabal:{kind}:" for kind in ("pool", "quota", "request", "code", "way-back")),
)
"""How the keys start that no backup holds. A restored pool could deal a known deal again."""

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


def channel(node: str) -> str:
    """A pub/sub channel, not a key."""
    return f"kabal:mail:{node}"


def player(player: str) -> str:
    return f"kabal:player:{player}"


def played(player: str) -> str:
    """Set: the fingerprints of the deals that a player has had."""
    return f"kabal:played:{player}"


def short_code(hash: str) -> str:
    """String: the player whose code has this hash."""
    return f"kabal:code:{hash}"


def way_back(number: str) -> str:
    """Hash: a request to the operator."""
    return f"kabal:way-back:{number}"


def pool(grade: str) -> str:
    return f"kabal:pool:{grade}"


def daily_deal(day: str) -> str:
    return f"kabal:{{day:{day}}}:deal"


def daily_drawing(day: str) -> str:
    return f"kabal:{{day:{day}}}:drawing"


def daily_over(day: str) -> str:
    return f"kabal:{{day:{day}}}:over"


def daily_attempts(day: str) -> str:
    return f"kabal:{{day:{day}}}:attempts"


def daily_running(day: str) -> str:
    return f"kabal:{{day:{day}}}:running"


def review(race: str, seat: int) -> str:
    return f"kabal:review:{race}:{seat}"


def quota(kind: str, holder: str) -> str:
    return f"kabal:quota:{kind}:{holder}"


def request(player: str, tab: str, id: int) -> str:
    """String: what a request made, in case it is sent again."""
    return f"kabal:request:{player}:{id}:{tab}"


def group(group: str) -> str:
    """String: a group as JSON."""
    return f"kabal:{{groups}}:group:{group}"


def roster(group: str) -> str:
    return f"kabal:{{groups}}:roster:{group}"


def group_link(link: str) -> str:
    return f"kabal:{{groups}}:link:{link}"


def seasons(group: str) -> str:
    return f"kabal:{{groups}}:seasons:{group}"


def groups_left_by(player: str) -> str:
    return f"kabal:{{groups}}:left:{player}"


def schedule(group: str) -> str:
    """String: a group's scheduled matches as JSON."""
    return f"kabal:{{groups}}:schedule:{group}"


def groups_of(player: str) -> str:
    """Set: the ids of a player's groups."""
    return f"kabal:{{groups}}:of:{player}"


def chat_outbox(group: str) -> str:
    return f"{_CHAT_WORK}outbox:{group}"


def chat_seen(group: str) -> str:
    return f"{_CHAT_WORK}seen:{group}"


def chat_attempts(group: str) -> str:
    return f"{_CHAT_WORK}attempts:{group}"
