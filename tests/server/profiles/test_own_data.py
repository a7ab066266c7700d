import asyncio
from datetime import timedelta

import pytest
from redis.exceptions import RedisError
from yarl import URL

from kabal_server.play.kinds import Practice
from tests.support.playing import reason_for
from tests.support.races import DEAL, seat


async def test_the_public_page_tells_a_players_story(site):
    ada, bo, cy = await site.people("Ada", "Bo", "Cy")
    await site.race(seat(ada, 52), seat(bo, 1), seat(cy, 52))
    await site.race(seat(ada, 52), seat(bo, 1))
    lost = await site.race(seat(bo, 9), seat(ada, 1))
    page = await site.api.player(ada.id)
    assert (page.ranked_races, page.wins, len(page.ratings)) == (3, 2, 3)
    assert page.ratings[1].rating > page.rating == (await ada.api.board("rating")).own.value
    rivals = [(one.name, one.ahead, one.behind, one.level) for one in page.rivals]
    assert rivals == [("Bo", 2, 1, 0), ("Cy", 0, 0, 1)]
    newest = page.past.races[0]
    assert (newest.id, newest.own.seat, newest.own.place, newest.winners) == (lost.id, 1, 2, ["Bo"])
    assert await reason_for(site.api.player("f" * 16)) == "no_such_player"


async def test_past_races_come_in_pages_without_practice_that_has_no_move(site):
    (ada,) = await site.people("Ada")
    practice = {"kind": Practice()}
    ids = [(await site.race(seat(ada, 52), **practice)).id for _ in range(21)]
    await site.race(seat(ada, 0, finish=None, moves=()), **practice)
    pages = [await site.api.player_races(ada.id, offset) for offset in (0, 20)]
    assert [race.id for page in pages for race in page.races] == ids[::-1]


async def test_my_data_holds_my_own_records_but_nothing_of_a_secret_deal(site):
    ada, bo = await site.people("Ada", "Bo")
    await ada.api.create_group("Family")
    await site.attempt(seat(ada, 9))
    secret = await ada.api.my_data()
    (today,) = secret.races
    assert (today.seed, today.deck, today.results[0].record) == (None, None, None)
    assert [group.name for group in secret.groups] == ["Family"]
    assert DEAL.seed not in secret.model_dump_json()
    assert ada.token not in secret.model_dump_json()

    await site.race(seat(bo, 52), seat(ada, 1, moves="ddu"))
    race, _ = (await ada.api.my_data()).races
    assert race.deck == DEAL.deck
    assert [(result.name, result.record) for result in race.results] == [("Ada", ["d", "d", "u"])]
    assert await reason_for(site.api.my_data()) == "bad_token"


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr("kabal_server.profiles.own_data._AT_A_TIME", 2)
    monkeypatch.setattr("kabal_server.web.streaming._PART_BYTES", 100)


async def test_my_data_comes_in_parts_that_make_the_whole_document(site, small_parts, monkeypatch):
    ada, *others = await site.people('A "d\\a"', "Bo", "Cy", "Di", "Ed", "Flo")
    races = [await site.race(seat(ada, 52), seat(one, 1)) for one in (*others, others[-1])]
    whole = await site.api.player(ada.id)
    for limit in ("_MOST_RIVALS", "_MOST_RATINGS"):
        monkeypatch.setattr(f"kabal_server.profiles.page.{limit}", 1)

    sent = await ada.api._fetch("GET", URL(site.url) / "api/me/data")
    data = await ada.api.my_data()
    assert sent.decode() == data.model_dump_json()
    assert data.page == whole
    assert (len(whole.rivals), whole.rivals[0].name, len(whole.ratings)) == (5, "Flo", 6)
    assert [race.id for race in data.races] == [race.id for race in reversed(races)]


@pytest.mark.parametrize("fault", [RedisError, ValueError])
async def test_a_download_that_fails_halfway_is_broken_off(site, small_parts, monkeypatch, fault):
    (ada,) = await site.people("Ada")
    oldest, *_ = [await site.race(seat(ada, 52)) for _ in range(5)]
    read = site.node.play.archive.race

    async def failing(id):
        if id == oldest.id:
            raise fault
        return await read(id)

    monkeypatch.setattr(site.node.play.archive, "race", failing)
    with pytest.raises(ConnectionError, match="cannot reach"):
        await ada.api.my_data()

    # HTTP/1.0 has no chunks, so only a reset tells its reader that the file is not whole.
    reader, writer = await asyncio.open_connection(URL(site.url).host, URL(site.url).port)
    writer.write(f"GET /api/me/data HTTP/1.0\r\nKabal-Token: {ada.token}\r\n\r\n".encode())
    with pytest.raises(ConnectionResetError):
        await reader.read()
    writer.close()

    monkeypatch.setattr("kabal_server.web.streaming._PART_BYTES", 100_000)
    reason = await reason_for(ada.api.my_data())
    assert reason == ("store_away" if fault is RedisError else "server_fault")


async def test_deleting_leaves_others_results_whole_and_no_trace_on_the_boards(site):
    gone, bo = await site.people("Gudrun", "Bo")
    link = await gone.api.make_link()
    lost = await site.race(seat(gone, 52), seat(bo, 1))
    await site.race(seat(bo, 52), seat(gone, 1))
    for days in (0, 400):
        await site.attempt(seat(gone, 52), site.node.contests.daily.today() - timedelta(days))
    before = await site.api.player(bo.id)

    await gone.api.delete_me()
    after = await site.api.player(bo.id)
    assert (after.wins, after.ratings, after.rivals) == (1, before.ratings, [])
    results = (await site.api.race(lost.id)).results
    assert [(result.name, result.place) for result in results] == [("", 1), ("Bo", 2)]
    assert await reason_for(gone.api.my_data()) == "bad_token"
    assert await reason_for(site.api.redeem_link(link)) == "bad_link"
    assert await reason_for(site.api.player(gone.id)) == "no_such_player"

    await site.race(seat(bo, 52, 30), seat(gone, 52, 40))  # It was running at the deletion.
    assert await site.rows("wins") == [(1, "Bo", 2)]
    live = await site.everything()
    # A daily's score stays under the bare id, so that those who beat it keep their points.
    traces = (key for key, contents in live.items() if gone.id in f"{key}{contents}")
    assert sorted(key.partition(":")[0] for key in traces) == ["gone", "left", "left"]
    await site.node.results.ledger.rebuild()
    assert await site.everything() == live


async def test_a_new_name_and_a_deletion_reach_the_room_and_the_whole_store(server, start_race):
    gone, stays = await start_race(server, 2)
    for player in (gone, stays):
        await player.give_up()
    await stays.wait_for_results()
    assert await gone.api.rename(" Gudrun  Zyx ") == "Gudrun Zyx"
    await stays.wait_until(lambda: stays.room.race.results[0].name == "Gudrun Zyx")

    def keys_with_the_name():
        with server.redis() as store:
            hashes = store.scan_iter(_type="hash", count=1000)
            return [key for key in hashes if "Gudrun Zyx" in str(store.hgetall(key))]

    assert len(keys_with_the_name()) == 2
    await gone.api.delete_me()
    await stays.wait_until(lambda: len(stays.room.members) == 1)
    assert [result.name for result in stays.room.race.results] == ["", stays.name]
    assert keys_with_the_name() == []
