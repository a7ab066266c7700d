"""One deal for everybody, one ranked attempt each, and no card before its time."""

import asyncio
import json
import re
from datetime import date, timedelta
from zoneinfo import ZoneInfo

import pytest
from aiohttp import web

from kabal_protocol import Game, deal
from kabal_protocol.verify import verify_race
from kabal_protocol.wire.requests import AnyRequest
from kabal_server.results.days import day_at, end_of
from kabal_server.web.app import ROUTES
from tests.support.decks import deal_next, secret_seed, winning_line
from tests.support.playing import play_all, reason_for
from tests.support.servers import TODAY, TOMORROW, eventually


async def test_two_nodes_that_first_ask_at_once_get_the_same_deal(
    start_redis, start_server, arrive
):
    redis = start_redis()
    nodes = [start_server(redis_url=redis.url, timezone=TODAY) for _ in range(2)]
    players = [await arrive(nodes[number % 2]) for number in range(6)]
    await asyncio.gather(*(player.play_daily() for player in players))
    assert len({player.room.race.commitment for player in players}) == 1
    race = players[0].room.race
    assert (race.unranked, race.rules.time_limit, race.rules.undo) == (None, 1800, True)
    assert race.rules.difficulty in ("easy", "medium")
    assert await reason_for(players[0].hint()) == "hints_off"


async def test_no_second_attempt_tab_or_device_improves_a_result(start_server, arrive):
    server = start_server(timezone=TODAY)
    phone = await arrive(server, "Ada")
    tabs = [phone, *[await arrive(server, token=phone.token) for _ in range(3)]]
    opening = [asyncio.create_task(tab.play_daily()) for tab in tabs]
    await asyncio.gather(*opening, return_exceptions=True)

    laptop = await arrive(server, token=phone.token, resume=False)
    await laptop.play_daily()
    first = laptop.race_id
    assert {tab.race_id for tab in tabs} <= {first, None}
    line = winning_line(secret_seed(server, laptop.room.code))
    one_up = line[: 1 + next(n for n, move in enumerate(line) if move.endswith(">F"))]
    await play_all(laptop, one_up)

    await phone.play_daily()
    assert (phone.race_id, phone.moves) == (first, one_up)
    await phone.give_up()
    assert await reason_for(phone.start()) == await reason_for(phone.rematch()) == "room_private"

    await laptop.play_daily()
    assert laptop.room.race.unranked == "practice"
    await play_all(laptop, line)
    await laptop.wait_for_results()
    with server.redis() as store:
        await eventually(lambda: not store.keys("kabal:*:outbox"))
    entries = server.json("/api/leaderboards/daily")["entries"]
    assert [(entry["name"], entry["value"]) for entry in entries] == [("Ada", 1)]
    assert server.json("/api/leaderboards/fastest")["entries"] == []


async def test_no_card_is_shown_before_the_attempts_clock_starts(start_server, dial):
    wire = await dial(start_server(countdown_seconds=600), name="Ada")
    await wire.ask("play_daily")
    assert (await wire.move(1, "d"))["reason"] == "not_started"
    assert "table" not in {frame["type"] for frame in wire.frames}


async def test_no_route_or_message_gives_away_a_card_of_todays_deal(start_server, arrive, dial):
    server = start_server(timezone=TODAY)
    winner, running = await arrive(server), await arrive(server)
    await winner.play_daily()
    seed = secret_seed(server, winner.room.code)
    await play_all(winner, winning_line(seed))
    await winner.wait_for_results()
    await running.play_daily()
    await running.play("d")

    spy = await dial(server, name="Spy")
    token, day = spy.welcome["token"], winner.room.race.day
    group = server.json("/api/groups", method="POST", body={"name": "Spies"}, token=token)
    group = re.search(r'"(?:id|group)": "(\w+)"', json.dumps(group))[1]
    own = (await spy.ask("play_daily"))["code"]
    await spy.ask("give_up", race=spy.race["id"])
    races = [spy.race["id"], winner.race_id, running.race_id]

    rival_seeds = {}
    deal_next(server, 20)
    for code in (own, winner.room.code, running.room.code):
        for request in AnyRequest.__args__:
            type = request.model_fields["type"].default
            for race in races:
                await spy.ask("join", code=own)
                reply = await spy.ask(
                    type,
                    code=code,
                    race=race,
                    after=race,
                    seat=0,
                    day=day,
                    deal={"source": "repeat"},
                    player=winner.id,
                    emoji="🐢",
                )
                if type == "race_rival":
                    rival_seeds[spy.race["id"]] = secret_seed(server, reply["code"])
    days = {"name": "Today", "first_day": day, "last_day": day}
    season = server.json(f"/api/groups/{group}/seasons", method="POST", body=days, token=token)
    calendar = server.json(f"/api/groups/{group}/calendar", method="POST", token=token)
    replies = []
    fillings = {
        "id": [*races, group, winner.id],
        "race": races,
        "code": [own, winner.room.code],
        "seat": ["0"],
        "day": [day],
        "player": [winner.id, spy.welcome["player"]],
        "group": [group],
        "season": [season["id"]],
        "name": ["wins", "fastest", "rating", "daily"],
        "board": ["wins", "fastest", "rating", "daily"],
        "path": [""],
        "secret": [calendar["url"][-36:-4]],
    }
    for path in every_path(fillings):
        for asker in (token, None):
            replies.append(server.fetch(f"{path}?day={day}", token=asker)[2].decode())

    # The spy was also given rivals, whose tables must show the first cards of their own deals.
    rivals_tables = [f for f in spy.frames if f["type"] == "table" and f["race"] in rival_seeds]
    assert rivals_tables
    assert seed not in rival_seeds.values()
    for table in rivals_tables:
        assert cards_in(json.dumps(table)) == first_cards(rival_seeds[table["race"]])
    said = "\n".join([*replies, *(json.dumps(f) for f in spy.frames if f not in rivals_tables)])
    assert seed not in said + json.dumps(rivals_tables)
    assert cards_in(said) == first_cards(seed)
    assert '"deal_still_secret"' in said


def cards_in(text):
    return set(re.findall(r"(?<=[\" ])([2-9ATJQK][CDHS])(?=[\" >])", text))


def first_cards(seed):
    return {card for _, card in Game(deal(seed)).cards_seen()}


def every_path(fillings):
    """Every GET route that the server has, so that a new one cannot be forgotten."""
    for route in web.UrlDispatcher().add_routes(ROUTES):
        if route.method == "GET":
            paths = [route.resource.canonical]
            for name in re.findall(r"\{(\w+)\}", paths[0]):
                paths = [p.replace(f"{{{name}}}", value) for p in paths for value in fillings[name]]
            yield from paths


async def test_a_day_opens_when_it_has_closed_and_its_last_attempt_has_ended(start_server, arrive):
    server = start_server(timezone=TODAY)
    early, late = await arrive(server, "Early"), await arrive(server, "Late")
    for player in (early, late):
        await player.play_daily()
    day, seed = late.room.race.day, secret_seed(server, late.room.code)
    await early.give_up()
    assert (await early.api.race(early.race_id)).seed is None

    server.stop()
    await asyncio.to_thread(server.start, timezone=TOMORROW)
    assert (await early.api.race(early.race_id)).seed is None
    assert await reason_for(early.api.review(early.race_id, 0)) == "deal_still_secret"
    first = late.race_id
    await late.play_daily(day)
    assert (late.race_id, await reason_for(late.hint())) == (first, "hints_off")
    await play_all(late, winning_line(seed))
    await late.wait_for_results()

    await eventually(lambda: server.json(f"/api/races/{early.race_id}")["seed"] == seed)
    verify_race(await late.api.race(late.race_id))
    assert (await early.api.review(early.race_id, 0)).deal == "winnable"
    assert [e["name"] for e in server.json(f"/api/leaderboards/daily?day={day}")["entries"]] == [
        "Late"
    ]
    assert server.json("/api/leaderboards/daily")["entries"] == []

    await early.play_daily(day)
    assert (early.room.race.unranked, early.room.race.commitment) == (
        *("practice", late.room.race.commitment),
    )
    future = date.fromisoformat(day) + timedelta(days=2)
    for wrong in (future, "0001-01-01", "soon"):
        assert await reason_for(early.play_daily(wrong)) == "no_such_day"


@pytest.mark.parametrize(("day", "hours"), [(date(2027, 3, 28), 23), (date(2027, 10, 31), 25)])
def test_a_day_may_have_23_or_25_hours(day, hours):
    oslo = ZoneInfo("Europe/Oslo")
    start, end = end_of(day - timedelta(days=1), oslo), end_of(day, oslo)
    assert end - start == hours * 3_600_000
    assert day_at(start, oslo) == day_at(end - 1, oslo) == day < day_at(end, oslo)
