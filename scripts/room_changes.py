"""Writes the vectors that hold the page's reading of a room's changes to the Python one.

    python scripts/room_changes.py

Each line has what one socket is to `hear`, and the room that it then `has`, or null for a gap.
"""

import json
import random
from pathlib import Path

from kabal_protocol.wire.room_changes import Fields, changes_between

VECTORS = Path(__file__).parent.parent / "client/web/src/wire/roomChanges.json"
LINES = 100
PLAYERS = "abcdef"


def some(chance: random.Random) -> list[str]:
    """Mostly in order, as a room's members are."""
    players = chance.sample(PLAYERS, chance.randrange(len(PLAYERS)))
    return sorted(players) if chance.random() < 0.8 else players


def room(chance: random.Random, revision: int) -> Fields:
    """Only the shape matters, so it has a room's kinds of value and few of its fields."""

    def racers() -> list[Fields]:
        return [{"player": id, "finish": chance.choice([None, None, "won"])} for id in some(chance)]

    race = {"ends_at": chance.randrange(2), "results": chance.choice([None, racers()])}
    return {
        "type": "room",
        "locked": chance.random() < 0.2,
        "members": racers(),
        "removed": some(chance),
        "race": chance.choice([None, race, race]),
        "revision": revision,
    }


def vectors() -> str:
    chance, lines = random.Random(1), []
    has = room(chance, 0)
    for revision in range(1, LINES + 1):
        new = room(chance, revision)
        changes = changes_between(has | {"revision": revision}, new)
        message = {"type": "room_changes", "base": revision - 1, "revision": revision}
        if revision % 25 == 1:  # A gap, which at first is before any room.
            lines.append({"hear": message | {"base": revision - 2, "changes": {}}, "has": None})
            lines.append({"hear": new, "has": new})
        else:
            lines.append({"hear": message | {"changes": changes}, "has": new})
        has = new
    return "[\n" + ",\n".join(json.dumps(line, separators=(",", ":")) for line in lines) + "\n]\n"


if __name__ == "__main__":
    VECTORS.write_text(vectors())
