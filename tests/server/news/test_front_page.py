"""What the front page is told."""

import time

from tests.support.decks import OPEN_DECK
from tests.support.servers import eventually

DAY_MS = 86_400_000


def home(server, player, rooms=""):
    return server.json(f"/api/home?rooms={rooms}", token=player.token)


async def test_groups_come_by_their_next_match_and_then_by_name(server, arrive):
    ada, stranger = await arrive(server), await arrive(server)
    now = int(time.time() * 1000)
    for name, days in {"Zoo": [], "Office": [3], "Aunts": [], "Class": [5, 2]}.items():
        path = f"/api/groups/{(await ada.api.create_group(name)).id}/schedule"
        for day in days:
            body = {"starts_at": now + day * DAY_MS}
            server.json(path, method="POST", body=body, token=ada.token)
    shown = [
        (group["name"], group["next_match"] and (group["next_match"]["starts_at"] - now) / DAY_MS)
        for group in home(server, ada)["groups"]
    ]
    assert shown == [("Class", 2), ("Office", 3), ("Aunts", None), ("Zoo", None)]
    assert home(server, stranger)["groups"] == server.json("/api/home")["groups"] == []


async def test_a_game_is_offered_to_its_player_until_they_have_finished(server, start_race, arrive):
    ada, bo = await start_race(server, deck=OPEN_DECK)
    watcher, code = await arrive(server), ada.room.code
    await watcher.join(code, watch=True)
    await bo.give_up()
    await eventually(lambda: home(server, bo)["game"] is None)
    assert [home(server, one)["game"] for one in (ada, watcher)] == [code, None]
    rooms = home(server, bo, f"{code},777777")["rooms"]
    assert (rooms[code]["running"], rooms["777777"]) == (True, None)
    assert home(server, bo, ",".join([code] * 5))["reason"] == "bad_message"


async def test_a_paused_game_is_offered_after_other_games_but_a_running_daily_first(server, arrive):
    ada = await arrive(server)
    await ada.practise(deck=OPEN_DECK)
    await ada.wait_for_deal()
    await ada.pause()
    paused = ada.room.code
    await ada.play_daily()
    daily = ada.room.code
    await ada.create_room()
    assert home(server, ada)["game"] == daily
    await ada.play_daily()
    await ada.wait_for_deal()
    await ada.give_up()
    await eventually(lambda: home(server, ada)["game"] == paused)


async def test_it_gives_no_more_guesses_at_a_code_and_outlasts_them(start_server, arrive):
    server = start_server(rate_limits=True, guesses_per_address=2)
    ada = await arrive(server)
    await ada.create_room(deck=OPEN_DECK)
    page = home(server, ada, f"777777,333333,444444,{ada.room.code}")
    assert page["rooms"] == {"777777": None, "333333": None}
    assert page["attempt"]["state"] == "none"
