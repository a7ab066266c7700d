"""The wire conversation that each release records."""

import aiohttp

from tests.released.conversations import Recorder
from tests.support.decks import OPEN_DECK, OPEN_LINE

_OPEN_DEAL = {"source": "deck", "text": " ".join(OPEN_DECK)}


async def converse(server, release):
    """Every kind of request and nearly every kind of event."""
    async with aiohttp.ClientSession() as http:
        talk = Recorder(http, server.url)
        rules = {"time_limit": 900, "difficulty": "any", "undo": True}
        for who in ("host", "guest", "late"):
            await talk.greet(who, f"{who} {release}")  # Each release's talk meets the same server.
        await talk.ask("host", type="create_room", rules=rules)
        await talk.ask("guest", type="join", code=talk.code, role="racer", reconnect=False)
        await talk.ask("guest", type="start")
        await talk.ask("host", type="configure", deal=_OPEN_DEAL)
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
        await _with_features(talk, f"new {release}")
        await _party_and_challenge(talk, f"party {release}")
        return talk.steps


async def _with_features(talk, name):
    """Clients that ask for features, the host's powers, a match, a TV and a pause."""
    await talk.greet("new", name, features=["unique_ids", "pause"])
    await talk.greet("lean", f"{name} too", features=["room_changes"])
    await talk.ask("new", type="create_room", deal=_OPEN_DEAL)
    await talk.ask("lean", type="join", code=talk.code)
    await talk.ask("new", type="lock", locked=True)
    await talk.hear("lean", "room_changes")
    await talk.ask("new", type="lock", locked=False)
    await talk.ask("new", type="hand_over", player=talk.players["lean"])
    await talk.ask("lean", type="hand_over", player=talk.players["new"])
    await talk.ask("new", type="remove", player=talk.players["lean"])
    await talk.ask("new", type="readmit", player=talk.players["lean"])
    await talk.ask("new", type="choose_match", match={"races": 2, "handicaps": False})
    await talk.ask("new", type="start_match", races=2, handicaps=False, after=None)
    await talk.send("tv", "tv_welcome", type="tv_hello", version=1, code=talk.code)
    await talk.ask("new", type="pause", race=talk.race)
    await talk.ask("new", type="give_up", race=talk.race)
    await talk.ask("new", type="withdraw_vote")
    await talk.ask("new", type="end_match", match=talk.room["match"]["id"])

    await talk.send("new", "table", type="practise", id=10_000, deal=_OPEN_DEAL)
    race = talk.steps[-1]["receives"]["race"]
    await talk.send("new", "room", until="paused_at", type="pause", id=10_001, race=race)
    await talk.ask("new", type="resume", race=race)
    await talk.ask("new", type="race_rival")


async def _party_and_challenge(talk, name):
    """With teams and draw one, which a client must ask for."""
    await talk.greet("teacher", name, features=["draw_one"])
    await talk.greet("pupil", f"{name} too", features=["draw_one"])
    await talk.ask("teacher", type="create_room", rules={"draw": 1})
    await talk.ask("host", type="join", code=talk.code)
    await talk.ask("pupil", type="join", code=talk.code)
    await talk.ask("teacher", type="replace_name", player=talk.players["pupil"])
    await talk.ask("teacher", type="make_up_names", language="nb")
    await talk.ask("teacher", type="make_up_names", language=None)
    await talk.ask("teacher", type="replace_name", player=talk.players["pupil"], language=None)
    party = {"races": 2, "teams": 2, "party": True}
    await talk.ask("teacher", type="choose_match", match=party)
    await talk.ask("teacher", type="set_team", player=talk.players["pupil"], team=1)
    await talk.ask("teacher", type="configure", deal=_OPEN_DEAL)
    await talk.ask("teacher", type="start_match", **party, after=None)
    await talk.send("teacher", "ack", type="move", race=talk.race, number=1, move="d")
    await talk.ask("teacher", type="end_match", match=talk.room["match"]["id"])

    challenge = await talk.post("pupil", "/api/challenges")
    await talk.ask("pupil", type="play_challenge", challenge=challenge)
    await talk.ask("teacher", type="race_rival", draw=1)
