"""Matches on a real server, through the SDK."""

import asyncio
import json

from kabal_client import open_api
from tests.support.decks import OPEN_DECK
from tests.support.matches import gather_in_a_room, listed, put_up, race_again, rows
from tests.support.office import group_of, in_order, play_match
from tests.support.playing import reason_for
from tests.support.servers import eventually, kabal


def log_of(client):
    ids = client.lrange("kabal:{boards}:log", 0, -1)
    return [json.loads(client.hget("kabal:{boards}:entries", id)) for id in ids]


async def test_a_match_has_a_champion_whoever_comes_and_goes(server, arrive):
    ada, bo, cy, di, tv = [await arrive(server, name) for name in ("Ada", "Bo", "Cy", "Di", "TV")]
    code = await gather_in_a_room(ada, bo, cy)
    await tv.join(code, watch=True)
    assert ada.match_id is None
    await ada.start_match(races=3)
    id = ada.match_id
    assert (await ada.api.match(id)).standings == []
    await put_up({ada: 1, bo: 2, cy: 3})
    assert {bo.match_id, cy.match_id} == {id}

    await cy.leave()
    await di.join(code)
    await race_again(ada, {ada: 4, bo: 5, di: 1})
    match = await di.api.match(di.match_id)
    assert (match.of, len(match.races), match.ended) == (3, 2, False)
    assert [(line.name, line.gained, line.rose) for line in match.standings] == [
        ("Bo", 3, 1),
        ("Cy", 0, -1),
        ("Ada", 2, 0),
        ("Di", 1, 0),
    ]

    await race_again(ada, {ada: 9, bo: 0, di: 1})
    match = await ada.api.match(id)
    assert match.ended
    assert rows(match) == [(1, "Ada", 6), (2, "Bo", 6), (3, "Cy", 3), (4, "Di", 3)]
    assert [line.tie_break for line in match.standings] == ["cards", None, "firsts", None]
    assert [(await ada.api.race(race)).match for race in match.races] == [id] * 3
    (past,) = await listed(ada.api, cy)
    assert (past.id, past.races, past.champions, past.own_rank) == (id, 3, ["Ada"], 3)
    await tv.wait_until(lambda: tv.room.match.ended)

    await race_again(ada, {ada: 0, bo: 9, di: 1})
    assert ada.match_id is None
    assert await ada.api.match(id) == match
    assert {it.name: it.points for it in ada.room.members} == {"Ada": 1, "Bo": 3, "Di": 2, "TV": 0}


async def test_what_is_refused(server, arrive):
    ada, bo = await arrive(server), await arrive(server)
    await ada.practise(deck=OPEN_DECK)
    await ada.give_up()
    assert await reason_for(ada.start_match()) == "room_private"
    await gather_in_a_room(ada, bo)
    assert await reason_for(bo.start_match()) == "not_host"
    assert await reason_for(ada.end_match()) == "no_such_match"
    for races in (0, 21, "3", True):
        assert await reason_for(ada.start_match(races)) == "bad_message"
    await ada.start_match(20)
    assert await reason_for(ada.start_match()) == "race_running"
    await put_up({ada: 1, bo: 0})
    assert await reason_for(ada.start_match()) == "match_running"
    assert await reason_for(bo.end_match()) == "not_host"
    for id in ("nonsense", "00m" + "0" * 14, ada.race_id):
        assert await reason_for(ada.api.match(id)) == "no_such_match"
    assert await reason_for(ada.api.race(ada.match_id)) == "no_such_race"


async def test_a_start_that_is_sent_twice_starts_one_match(server, arrive):
    ada = await arrive(server)
    await gather_in_a_room(ada)
    events = ada.events()
    await asyncio.gather(ada.start_match(2), ada.start_match(2))
    await put_up({ada: 1})
    seen = set()
    async for event in events:
        if event.type == "room" and event.match:
            seen.add((event.match.id, event.race.id))
            if event.match.races:
                break
    assert seen == {(ada.match_id, ada.race_id)}


async def test_ended_in_mid_race_the_table_stands_and_the_race_goes_on(server, arrive):
    ada, bo = await arrive(server, "Ada"), await arrive(server, "Bo")
    await gather_in_a_room(ada, bo)
    await ada.start_match(5)
    await put_up({ada: 2, bo: 1})
    await ada.configure(deck=OPEN_DECK)
    await ada.start()
    await ada.end_match()
    await ada.end_match()
    assert (await put_up({ada: 1, bo: 9}))[0].name == "Bo"
    match = await bo.api.match(bo.match_id)
    assert (match.ended, match.of, len(match.races)) == (True, 5, 1)
    assert rows(match) == [(1, "Ada", 2), (2, "Bo", 1)]
    assert (await bo.api.race(bo.race_id)).match is None
    await ada.start_match(1)
    assert ada.match_id not in (None, match.id)


async def test_a_groups_match_with_a_bot_ends_when_the_room_empties(server, arrive):
    ada, bo = await arrive(server, "Ada"), await arrive(server, "Bo")
    group = await ada.api.create_group("Office")
    await bo.api.join_group(group.id)
    code = await ada.api.race_now(group.id)
    for player in (ada, bo):
        await player.join(code)
    await ada.configure(deck=OPEN_DECK)
    await ada.add_bot("beginner")
    await ada.start_match(3)
    id = ada.match_id
    await put_up({ada: 2, bo: 1})
    await bo.api.delete_me()
    await ada.leave()

    await listed(ada.api, ada)
    assert rows(await ada.api.match(id)) == [(1, "Nisse", 3), (2, "Ada", 2), (3, "", 1)]
    (past,) = (await ada.api.group(group.id)).matches
    assert (past.id, past.champions, past.own_rank) == (id, ["Nisse"], 2)
    assert group.id.encode() not in server.fetch(f"/api/matches/{id}")[2]
    with server.redis() as store:
        assert not store.keys(f"kabal:*:matches:{bo.id}")


async def test_an_abandoned_match_ends_and_its_page_outlasts_the_room(start_server, arrive):
    server = start_server(idle_room_seconds=2)
    ada = await arrive(server, "Ada")
    code = await gather_in_a_room(ada)
    await ada.start_match(3)
    await put_up({ada: 1})
    await eventually(lambda: server.json(f"/api/rooms/{code}")["room"] is None)
    match = await ada.api.match(ada.match_id)
    assert (match.ended, rows(match)) == (True, [(1, "Ada", 1)])
    assert [past.id for past in await listed(ada.api, ada)] == [match.id]


async def test_a_match_ends_once_on_several_nodes_and_survives_moderation_and_a_restore(
    start_redis, start_server, arrive, tmp_path
):
    redis = start_redis()
    one, two = (start_server(redis_url=redis.url) for _ in range(2))
    ada, bo, cy = await arrive(one, "Ada"), await arrive(two, "Bo"), await arrive(two, "Cy")
    await gather_in_a_room(ada, bo, cy)
    await ada.start_match(2)
    await put_up({ada: 1, bo: 2, cy: 3})
    midway = tmp_path / "midway"
    assert kabal("backup", midway, redis_url=redis.url).returncode == 0
    await race_again(ada, {ada: 1, bo: 2, cy: 3})
    await ada.end_match()
    match = await bo.api.match(bo.match_id)
    await listed(ada.api, ada)

    with redis.client() as store:
        # As if a node had died between logging the match and taking it off the outbox.
        (key,) = store.keys("kabal:*:match:*")
        outbox = key.partition(b"match:")[0] + b"outbox"
        store.zadd(outbox, {match.id: 0})
        await eventually(lambda: not store.exists(outbox))
        log = log_of(store)
    assert log[-1]["match"]["id"] == match.id
    assert [entry["id"] for entry in log[:-1]] == match.races
    assert [line["player"] for line in log[-1]["standings"]] == [cy.id, bo.id, ada.id]
    for action in (("ban", cy.id), ("strike", match.races[0])):
        assert kabal("admin", *action, redis_url=redis.url).returncode == 0
    assert rows(await ada.api.match(match.id)) == [(1, "Bo", 2), (2, "Ada", 1)]
    assert [past.champions for past in await listed(ada.api, ada)] == [["Bo"]]

    other = start_redis()
    assert kabal("restore", midway, redis_url=other.url, shards=3).returncode == 0
    restored = start_server(redis_url=other.url)
    async with open_api(restored.url) as api:
        assert (await api.match(match.id)).races == match.races[:1]
        host = await arrive(restored, token=ada.token)
        await host.end_match()
        assert [past.champions for past in await listed(api, bo)] == [["Cy"]]


async def test_handicaps_follow_from_earlier_games_and_change_only_the_matchs_points(
    server, arrive
):
    ada, bo = await arrive(server, "Ada"), await arrive(server, "Bo")
    await gather_in_a_room(ada, bo)
    await ada.start()
    await put_up({ada: 20, bo: 3})
    await eventually(lambda: server.json(f"/api/players/{bo.id}")["past"]["total"])
    await ada.configure(deck=OPEN_DECK)
    await ada.start_match(2, handicaps=True)
    assert len({seat.opens_at for seat in ada.room.race.seats}) == 1
    assert [result.name for result in await put_up({ada: 20, bo: 5})] == ["Ada", "Bo"]
    await race_again(ada, {ada: 20, bo: 6})

    match = await ada.api.match(ada.match_id)
    assert rows(match) == [(1, "Bo", 4), (2, "Ada", 2)]
    scores = [(s.plain_place, s.score, s.bonus, s.place) for s in match.standings[0].scores]
    assert (scores, match.standings[0].plain_points) == ([(2, 5, 17, 1), (2, 6, 15, 1)], 2)
    with server.redis() as store:
        (key,) = store.keys(f"kabal:*:handicaps:{match.id}")
        assert store.hgetall(key) == {ada.id.encode(): b"[20]", bo.id.encode(): b"[3]"}


async def test_the_votes_start_the_match_that_the_lobby_shows(server, arrive):
    ada, bo = await arrive(server, "Ada"), await arrive(server, "Bo")
    code = await gather_in_a_room(ada, bo)
    await ada.start()
    await put_up({ada: 1, bo: 2})
    await ada.choose_match(5, handicaps=True)
    await ada.join(code, watch=True)
    await race_again(ada, {bo: 1})
    assert (bo.room.match.of, bo.room.match.handicaps, len(bo.room.match.races)) == (5, True, 1)


async def champions_in(player, match):
    """On the match's page, and in the list of past matches."""
    (past,) = await listed(player.api, player)
    on_its_page = [name for rank, name, _ in rows(await player.api.match(match)) if rank == 1]
    assert past.champions == on_its_page
    return on_its_page


async def test_someone_who_wins_a_race_and_is_removed_is_not_crowned(server, arrive):
    ada, bo, cy = [await arrive(server, name) for name in ("Ada", "Bo", "Cy")]
    code = await gather_in_a_room(ada, bo, cy)
    await ada.start_match(2)
    await put_up({ada: 1, bo: 2, cy: 3})
    await ada.remove(cy.id)
    assert rows(await ada.api.match(ada.match_id)) == [(1, "Bo", 2), (2, "Ada", 1)]
    await ada.readmit(cy.id)
    assert rows(await ada.api.match(ada.match_id))[0] == (1, "Cy", 3)
    await cy.join(code)
    await ada.remove(cy.id)
    await ada.end_match()
    assert await champions_in(ada, ada.match_id) == ["Bo"]


async def test_a_champion_who_is_struck_or_banned_is_not_crowned_until_that_is_undone(site):
    ada, bo = await site.people("Ada", "Bo")
    race = await play_match(site, None, in_order(bo, ada), scheduled=False)
    moderation = site.node.admin.moderation
    for barred, champion in ((True, "Ada"), (False, "Bo")):
        await moderation.strike("test", race.id, 0, struck=barred)
        assert await champions_in(ada, race.match) == [champion]
    for barred, champion in ((True, "Ada"), (False, "Bo")):
        await moderation.ban("test", bo.id, banned=barred)
        await site.node.results.ledger.rebuild()
        assert await champions_in(ada, race.match) == [champion]
    await moderation.strike("test", race.id, None, struck=True)
    assert await champions_in(ada, race.match) == []


async def test_a_groups_owner_can_call_the_last_minute_whoever_is_host(server, arrive):
    owner, host, other = [await arrive(server) for _ in range(3)]
    code = await host.api.race_now(await group_of(owner, host, other))
    for player in (host, owner, other):
        await player.join(code)
    await host.configure(deck=OPEN_DECK)
    await host.start()
    for player in (owner, other):
        await player.wait_for_deal()
    assert await reason_for(other.call_last_minute()) == "not_host"
    await owner.call_last_minute()
    assert owner.room.race.ends_at - owner.room.race.starts_at < 120_000
