"""Teams and parties, as SDK players meet them."""

import asyncio
from statistics import mean

import pytest

from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.matches import gather_in_a_room, listed, put_up, race_again
from tests.support.playing import play_all, reason_for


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


async def test_a_class_plays_a_party_with_a_latecomer_a_leaver_and_a_restart(start_server, arrive):
    server = start_server(match_pause_seconds=1)
    host, *pupils = [await arrive(server, f"Pupil {number}") for number in range(30)]
    code = await gather_in_a_room(host, *pupils)
    await host.make_up_names("nb")
    await host.choose_match(3, teams=2, party=True)
    await host.configure(deck=OPEN_DECK)
    await host.start_match(3, teams=2, party=True)

    async def play(player, moves):
        await player.wait_for_deal()
        await play_all(player, moves)
        await player.give_up()
        await player.wait_for_results()

    await asyncio.gather(
        *(play(one, OPEN_LINE[: 1 + n % 2]) for n, one in enumerate([host, *pupils]))
    )
    await host.wait_for_deal()
    await host.leave()
    late = await arrive(server, "Pupil 30")
    await late.join(code)
    await late.wait_until(lambda: late.view)
    server.stop()
    server.start()
    pupils.append(late)
    for _ in range(2):
        await asyncio.gather(*(play(pupil, ["d"]) for pupil in pupils))

    match = await late.api.match(late.match_id)
    assert (match.ended, len(match.races), len(match.standings)) == (True, 3, 31)
    lines = {line.player: line for line in match.standings}
    assert lines[late.id].team == lines[host.id].team
    average = sum(line.scores[0].points for line in match.standings if line.scores[0]) // 30
    assert (lines[late.id].filled_in, lines[host.id].filled_in) == (average, 1)
    assert [(team.team, team.rank) for team in match.teams] == [(2, 1), (1, 2)]
    for team in match.teams:
        own = [line.points for line in match.standings if line.team == team.team]
        assert team.points == pytest.approx(mean(own))
    race = await late.api.race(match.races[0])
    assert (race.rules.draw, race.unranked, race.counting.counts_for) == (1, "party", "none")
    told = [match, race, late.room, *await listed(late.api, late)]
    assert not any("Pupil" in each.model_dump_json() for each in told)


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
