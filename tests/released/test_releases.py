"""What each release spoke is still understood, and the files that it gave players still open."""

import json
import shutil
from pathlib import Path

import aiohttp
import pytest

from kabal_client.terminal import remembered
from tests.released.conversations import replay
from tests.support.servers import kabal

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/conversation.jsonl"))
assert RELEASES

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def test_its_saved_races_verify(release):
    assert {kabal("verify", race).returncode for race in release.glob("race*.json")} == {0}


async def test_its_conversation_still_goes_the_same_way(release, server):
    steps = map(json.loads, (release / "conversation.jsonl").read_text().splitlines())
    async with aiohttp.ClientSession() as http:
        await replay(http, server.url, steps)


def test_its_terminal_still_knows_its_player(release, monkeypatch, tmp_path):
    shutil.copy(release / "terminal.json", tmp_path / "players.json")
    monkeypatch.setattr("platformdirs.user_config_path", lambda _: tmp_path)
    assert [(known.name, known.token) for known in remembered.known_players()] == [("Ada", "TOKEN")]
    assert remembered.last_draw() == (3 if release.name.startswith("1.") else 1)
