"""What each release stored still opens, and what it spoke is still understood."""

import asyncio
import json
import shutil
from functools import partial
from pathlib import Path

import aiohttp
import pytest

from kabal_client.terminal import remembered
from tests.released import since_1_1
from tests.released.conversations import assert_holds, replay
from tests.support.servers import kabal

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
assert RELEASES

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def unpack_data_folder(release, folder):
    shutil.unpack_archive(release / "data.tar.gz", folder)


def restore_backup(release, folder):
    assert kabal("restore", release / "backup", data_dir=folder).stderr == ""


@pytest.mark.parametrize("put_in_place", [unpack_data_folder, restore_backup])
async def test_its_data_opens_whole(release, put_in_place, tmp_path, start_server, arrive):
    expected = json.loads((release / "expected.json").read_text())
    await asyncio.to_thread(put_in_place, release, tmp_path / "old")
    later = expected.get("since_1_1")
    server = start_server(data_dir=tmp_path / "old", private=bool(later))
    read = partial(server.json, headers=later and {"Kabal-Invite": later["invitation"]})
    for path, reply in expected["replies"].items():
        assert_holds(read(path), reply)

    for path, reply in expected["replies"].items():
        if path.startswith("/api/players/") and path.endswith("/races"):
            stats = read(path.replace("/races", "/stats"))
            wins = [race["own"]["time_ms"] for race in reply["races"] if race["own"]["won"]]
            told = stats["played"], stats["won"], stats["best_ms"]
            assert told == (reply["total"], len(wins), min(wins))

    for path, reply in expected["replies"].items():
        for result in reply["results"] if path.startswith("/api/races/") else []:
            splits = read(f"{path}/analysis/{result['seat']}")["splits"]
            won_at = [split["at_ms"] for split in splits if split["won"]]
            assert won_at == ([result["time_ms"]] if result["won"] else [])

    link, racing = expected["link"], expected["racing"]
    assert server.json("/api/link", method="POST", body=link)["name"] == link["name"]
    racer = await arrive(server, token=racing["token"])
    assert (racer.name, racer.moves) == (racing["name"], racing["moves"])
    if later:
        await since_1_1.assert_whole(later, server, arrive)


def test_its_saved_race_verifies(release):
    assert kabal("verify", release / "race.json").returncode == 0


async def test_its_conversation_still_goes_the_same_way(release, server):
    steps = map(json.loads, (release / "conversation.jsonl").read_text().splitlines())
    async with aiohttp.ClientSession() as http:
        await replay(http, server.url, steps)


def test_its_terminal_still_knows_its_player(release, monkeypatch):
    monkeypatch.setattr(remembered, "_path", lambda: release / "terminal.json")
    assert [(known.name, known.token) for known in remembered.known_players()] == [("Ada", "TOKEN")]
