"""Record a release's fixtures: python -m tests.released.recording RELEASE

Add the release to `from_git.COMMITS` first, and teach story.py and conversation.py what is new in
it. The server is taken from git. The page and the terminal are this checkout's, so run it before
they move on.
"""

import argparse
import asyncio
import json
import tempfile
from pathlib import Path

from kabal_client import connect
from tests.released import from_git
from tests.released.recording import conversation, data, kept_by_clients
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all
from tests.support.servers import Kabal, kabal


async def saved_race(server, draw):
    draws = ["d"] * (3 // draw)
    line = [each for move in OPEN_LINE for each in (draws if move == "d" else [move])]
    async with connect(server.url, "Ada") as player:
        await player.practise(deck=OPEN_DECK, draw=draw)
        await play_all(player, ["d", "u", "d", "r", *line])
        await player.wait_for_results()
        return server.fetch(f"/api/races/{player.race_id}")[2]


async def record(release, folder, scratch):
    command = *from_git.unpack(release, scratch / "release"), "-m", "kabal_server"
    await data.record(command, folder, scratch)

    server = Kabal(scratch / "talk", command=command)
    try:
        steps = await conversation.converse(server.start(), release)
        for name, draw in (("race.json", 3), ("race-draw-one.json", 1)):
            (folder / name).write_bytes(await saved_race(server, draw))
    finally:
        server.stop()
    (folder / "conversation.jsonl").write_text("".join(json.dumps(step) + "\n" for step in steps))

    server = Kabal(scratch / "page", private=True)
    try:
        (folder / "browser.json").write_text(await kept_by_clients.in_browser(server.start()))
    finally:
        server.stop()
    # It has the key that signed the browser's practice deals.
    kabal("backup", folder / "browser-backup", **server.settings).check_returncode()
    kept_by_clients.write_terminal(folder / "terminal.json")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", choices=from_git.COMMITS)
    parser.add_argument("--folder", type=Path, help="a new one; by default tests/released/RELEASE")
    arguments = parser.parse_args()
    folder = (arguments.folder or Path(__file__).parents[1] / arguments.release).resolve()
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(record(arguments.release, folder, Path(scratch)))


if __name__ == "__main__":
    main()
