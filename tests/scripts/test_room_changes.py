import json

import pytest

from kabal_protocol.wire.room_changes import Gap, RoomAssembler
from scripts.room_changes import VECTORS, vectors


def test_the_committed_vectors_are_fresh():
    fresh = vectors() == VECTORS.read_text()
    assert fresh, "the vectors are stale: run python scripts/room_changes.py"


def test_the_sdk_s_side_passes_them():
    rooms = RoomAssembler()
    for line in json.loads(VECTORS.read_text()):
        if line["has"]:
            assert rooms.take(line["hear"]) == line["has"]
        else:
            with pytest.raises(Gap):
                rooms.take(line["hear"])
