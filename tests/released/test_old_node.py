"""A real 1.0.0 node and a new one serve the same players, as they do during an upgrade."""

import asyncio
import subprocess

from tests.released.conversations import assert_holds
from tests.support.decks import OPEN_DECK, secret_seed, winning_line
from tests.support.matches import listed, put_up
from tests.support.playing import play_all, reason_for
from tests.support.proxy import Proxy
from tests.support.servers import environment, eventually


async def test_an_old_and_a_new_node_share_a_room_and_a_group_and_lose_nothing(
    start_redis, start_server, start_old_node, arrive, exits
):
    store = start_redis()
    old = start_old_node(redis_url=store.url)
    new = start_server(redis_url=store.url)
    front = exits.enter_context(Proxy(old.port))
    ada, bo = await arrive(front, "Ada"), await arrive(new, "Bo")

    # Each node in turn saves the group and the room that the other has saved.
    group = (await bo.api.create_group("Sofa")).id
    await ada.api.join_group(group)
    await bo.api.rename_group(group, "Office")
    code = await bo.api.race_now(group)
    assert await ada.api.race_now(group) == code
    await bo.join(code)
    await bo.configure(time_limit=900, undo=False)
    await ada.join(code)

    races = []
    for winner, loser in ((ada, bo), (bo, ada)):
        if races:
            await bo.rematch()
            await ada.rematch()  # The last vote, so the old node starts this race.
        else:
            await bo.start()
        await ada.wait_for_deal()
        await bo.wait_for_deal()
        line = winning_line(secret_seed(new, code))
        await play_all(loser, line[:-5])
        await play_all(winner, line)
        await loser.give_up()
        for player in (ada, bo):
            assert [r.player for r in await player.wait_for_results()] == [winner.id, loser.id]
        races.append((ada.race_id, [line, line[:-5]]))

    await eventually(lambda: old.json("/api/leaderboards/wins")["total"] == 2)
    paths = [f"/api/leaderboards/{name}" for name in ("wins", "fastest", "rating")]
    paths += [f"/api/groups/{group}/races", f"/api/players/{ada.id}/races"]
    paths += [f"/api/races/{race}" for race, _ in races]
    told = {path: old.json(path) for path in paths}
    for path, reply in told.items():
        assert_holds(new.json(path), reply)

    # The upgrade ends in the middle of a third race.
    await bo.start()
    await ada.wait_for_deal()
    await play_all(ada, ["d", "d"])
    front.ports = [new.port]
    old.stop()
    await ada.play("d")
    assert ada.moves == ["d", "d", "d"]
    assert (ada.room.rules.time_limit, ada.room.rules.undo) == (900, False)
    assert [(member.name, member.points) for member in ada.room.members] == [("Bo", 3), ("Ada", 3)]
    for race, records in races:
        assert [result.record for result in (await ada.api.race(race)).results] == records
    page = await ada.api.group(group)
    assert (page.name, page.owner, page.past.total) == ("Office", bo.id, 2)
    assert [(member.races, member.wins, member.points) for member in page.members] == [
        (2, 1, 3)
    ] * 2


async def test_no_match_starts_beside_an_old_node_which_can_read_the_log_of_an_ended_one(
    start_redis, start_server, start_old_node, old_python, arrive
):
    store = start_redis()
    new = start_server(redis_url=store.url, lease_seconds=1)
    ada = await arrive(new, "Ada")
    await ada.create_room(deck=OPEN_DECK)
    await ada.start_match(1)
    await put_up({ada: 1})
    await listed(ada.api, ada)

    old = start_old_node(redis_url=store.url)
    rebuild = [*old_python, "-m", "kabal_server", "admin", "rebuild"]
    await asyncio.to_thread(
        subprocess.run, rebuild, env=environment(redis_url=store.url), check=True
    )
    assert old.json(f"/api/players/{ada.id}")["past"]["total"] == 1
    assert await reason_for(ada.start_match()) == "busy"
