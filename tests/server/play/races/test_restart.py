import asyncio
from dataclasses import replace

from kabal_protocol.verify import verify_race
from kabal_server.play.races.archived import pack_race
from kabal_server.play.races.runs import Run
from kabal_server.play.rooms.settling import judge, score_runs
from kabal_server.play.rooms.stored import unpack_room
from tests.support.decks import OPEN_DECK, OPEN_LINE


async def test_a_race_outlives_kill_9_with_no_move_lost_or_doubled(start_server, start_race):
    server = start_server(fsync="always")
    racers = await start_race(server, 4, deck=OPEN_DECK)
    line = [*["d"] * 180, *OPEN_LINE]

    async def race(racer):
        for move in line:
            await racer.play(move)

    racing = asyncio.gather(*map(race, racers))
    for moves in (20, 100):
        await racers[0].wait_until(lambda count=moves: len(racers[0].moves) >= count)
        server.kill()
        assert len(racers[0].moves) < len(line)
        await asyncio.to_thread(server.start)
    await racing

    results = [await racer.wait_for_results() for racer in racers]
    assert results == [results[0]] * 4
    ended = await racers[0].api.race(racers[0].race_id)
    assert [result.record for result in ended.results] == [line] * 4
    verify_race(ended)


async def test_a_race_whose_deadline_passed_while_no_node_ran_is_settled(
    start_server, start_race, arrive
):
    server = start_server()
    (racer,) = await start_race(server, 1, deck=OPEN_DECK, time_limit=3)
    await racer.play("AC>F")
    server.kill()
    await asyncio.to_thread(server.start)
    back = await arrive(server, token=racer.token)
    assert back.moves == ["AC>F"]
    assert [result.cards for result in await back.wait_for_results()] == [1]


async def test_a_stored_move_whose_reply_was_lost_is_not_called_refused(server, start_race):
    """As if the first try stored the move, and the race was settled before the second."""
    (racer,) = await start_race(server, 1, deck=OPEN_DECK, time_limit=600)
    with server.redis() as store:
        (key,) = store.keys(f"*room:{racer.room.code}")
        room = unpack_room(store.hget(key, "room"))
        race = replace(room.race, closed_at=room.race.ends_at)
        archived = judge(room, race, [*score_runs(race, [Run(["d"], [5])])], 0)
        store.set(
            key.replace(b"room:" + room.code.encode(), b"race:" + race.id.encode()),
            pack_race(archived),
        )
        store.hdel(key, "ends_at")
    await racer.play("d")
    assert racer.moves == ["d"]
