"""Record this version's fixtures: python -m tests.released.recording

Run it once for each release, from an install of that version. It writes a folder named for it.
"""

import asyncio
import json
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

import aiohttp

from kabal_client import connect
from tests.released import kept_by_clients, since_1_1
from tests.released.conversations import Recorder
from tests.support.decks import OPEN_DECK, OPEN_LINE, secret_seed, winning_line
from tests.support.playing import play_all
from tests.support.servers import Kabal, eventually, kabal, wait_for

VERSION = version("kabal")


async def fill(server):
    """A little of everything that is stored, and the replies that show it."""
    later = await since_1_1.fill(server)
    async with connect(server.url, "Første") as first, connect(server.url, "第二") as second:
        group = (await first.api.create_group("Sofa")).id
        await second.api.join_group(group)
        code = await first.api.race_now(group)
        for player in (first, second):
            await player.join(code)
        await first.add_bot("beginner")
        await first.start()
        await second.wait_for_deal()
        line = winning_line(secret_seed(server, code))
        await play_all(first, ["d", "u", "d", "r", *line])
        await play_all(second, line[:-5])
        await second.give_up()
        ranked = second.race_id

        await first.play_daily()
        day = first.room.race.day
        await play_all(first, winning_line(secret_seed(server, first.room.code)))
        await first.wait_for_results()
        await eventually(lambda: server.json(f"/api/players/{first.id}/races")["total"] == 2)
        await second.practise(deck=OPEN_DECK)
        await play_all(second, OPEN_LINE[:30])
        link = await first.api.make_link()

        paths = [f"/api/leaderboards/{name}" for name in ("wins", "fastest", "rating")]
        paths += [f"/api/leaderboards/daily?day={day}", f"/api/races/{ranked}"]
        paths += [f"/api/players/{first.id}/races", f"/api/groups/{group}/races"]
        return {
            "replies": {path: server.json(path) for path in paths},
            "link": {"secret": link.partition("#")[2], "name": first.name},
            "racing": {"token": second.token, "name": second.name, "moves": second.moves},
            "since_1_1": later,
        }, server.fetch(f"/api/races/{ranked}")[2]


async def converse(server):
    """Every kind of request and nearly every kind of event."""
    async with aiohttp.ClientSession() as http:
        talk = Recorder(http, server.url)
        deal = {"source": "deck", "text": " ".join(OPEN_DECK)}
        rules = {"time_limit": 900, "difficulty": "any", "undo": True}
        for who in ("host", "guest", "late"):
            await talk.greet(who, f"{who} {VERSION}")  # Each release's talk meets the same server.
        await talk.ask("host", type="create_room", rules=rules)
        await talk.ask("guest", type="join", code=talk.code, role="racer", reconnect=False)
        await talk.ask("guest", type="start")
        await talk.ask("host", type="configure", deal=deal)
        await talk.ask("host", type="give_help", player=talk.players["guest"], hints=True)
        await talk.ask("host", type="start", after=None)
        race = talk.race
        await talk.hear("guest", "table")
        await talk.send("host", "move_refused", type="move", race=race, number=1, move="KS>F")
        await talk.hear("host", "table")
        for number, move in enumerate(["d", "u", "r", *OPEN_LINE], start=1):
            await talk.send("host", "ack", type="move", race=race, number=number, move=move)
        await talk.send("guest", "ack", type="move", race=race, number=1, move="AC>F")
        await talk.ask("guest", type="hint", race=race)
        await talk.ask("late", type="join", code=talk.code)
        await talk.ask("late", type="take_seat", race=race)
        await talk.ask("late", type="give_up", race=race)
        await talk.ask("late", type="see_table", race=race, seat=1)
        await talk.send("late", "reaction", type="react", id=0, emoji="👏")
        await talk.ask("host", type="last_minute", race=race)
        await talk.send("guest", "room", until="results", type="give_up", id=0, race=race)
        await talk.ask("guest", type="rematch", after=race)
        await talk.ask("host", type="remove", player=talk.players["late"])
        await talk.hear("late", "left")
        await talk.ask("host", type="add_bot", level="expert")
        await talk.ask("guest", type="leave")
        await talk.ask("guest", type="race_ghost", race=race, seat=0)
        await talk.ask("late", type="practise", deal={"source": "seed", "text": "kabal"})
        await talk.ask("late", type="play_daily")
        await talk.ask("late", type="ping")
        await since_1_1.converse(talk, f"new {VERSION}")
        return talk.steps


def main():
    folder = Path(__file__).parent / VERSION
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        server = Kabal(Path(scratch), timezone=since_1_1.ZONE).start()
        try:
            expected, race = asyncio.run(fill(server))
            with server.redis() as store:
                store.bgrewriteaof()
                wait_for(lambda: not store.info("persistence")["aof_rewrite_in_progress"])
            kabal("backup", folder / "backup", data_dir=server.data_dir).check_returncode()
            shutil.make_archive(folder / "data", "gztar", server.data_dir, "appendonlydir")
            steps = asyncio.run(converse(server))
            server.stop()
            browser = asyncio.run(kept_by_clients.in_browser(server.start(private=True)))
        finally:
            server.stop()
    (folder / "race.json").write_bytes(race)
    (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False))
    (folder / "conversation.jsonl").write_text("".join(json.dumps(step) + "\n" for step in steps))
    (folder / "browser.json").write_text(browser)
    kept_by_clients.write_terminal(folder / "terminal.json")


if __name__ == "__main__":
    main()
