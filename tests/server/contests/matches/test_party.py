"""Teams and parties, as SDK players meet them."""

from tests.support.matches import gather_in_a_room, put_up, race_again
from tests.support.playing import reason_for


async def test_any_match_can_have_teams_and_an_empty_one_is_left_out(server, arrive):
    ada, bo, cy, di = players = [await arrive(server) for _ in range(4)]
    await gather_in_a_room(*players)
    assert await reason_for(ada.set_team(bo.id, 1)) == "no_such_team"
    await ada.start_match(races=2, teams=4)
    await ada.set_team(di.id, 1)
    await put_up({ada: 1, bo: 2, cy: 3, di: 4})
    await race_again(ada, {ada: 2, bo: 4, cy: 1, di: 3})

    match = server.json(f"/api/matches/{ada.match_id}")
    assert match["teams"] == [
        {"team": 2, "rank": 1, "points": 6},
        {"team": 1, "rank": 2, "points": 5},
        {"team": 3, "rank": 3, "points": 4},
    ]
    assert [line["team"] for line in match["standings"]] == [1, 2, 3, 1]
    assert ada.room.race.rules.draw == 3


async def test_a_replaced_name_is_gone_from_all_that_tells_of_the_room(server, arrive):
    rude, ada = await arrive(server, "Rudest"), await arrive(server, "Ada")
    code = await gather_in_a_room(rude, ada)
    await rude.start_match(races=2)
    await put_up({rude: 2, ada: 1})
    first = rude.race_id
    paths = [f"/api/rooms/{code}", f"/r/{code}", f"/api/matches/{rude.match_id}"]
    paths += [f"/api/races/{first}", f"/races/{first}", f"/ghost/{first}/0"]

    def naming():
        return [path for path in paths if b"Rudest" in server.fetch(path)[-1]]

    assert naming() == paths
    await rude.start()
    await rude.replace_name(rude.id)
    assert naming() == []
    await ada.wait_until(lambda: ada.room.members[0].name_replaced)
    assert "Rudest" not in ada.room.model_dump_json()
    await ada.race_ghost(first, 0)
    assert "Rudest" not in ada.room.model_dump_json()
