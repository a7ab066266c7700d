"""Merging players who are connected, on a server that runs."""

import asyncio

from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.matches import gather_in_a_room, listed, put_up, race_again, rows
from tests.support.operating import as_operator
from tests.support.playing import play_all
from tests.support.servers import eventually


async def merge(server, keep, other):
    async with as_operator(server) as services:
        await services.admin.moderation.merge("", keep.id, other.id)


async def test_a_racer_plays_on_as_the_kept_player_and_loses_no_move(server, arrive, start_race):
    kept = await arrive(server, "Kept")
    other, friend = await start_race(server, deck=OPEN_DECK)
    await play_all(other, OPEN_LINE[:3])
    await asyncio.gather(merge(server, kept, other), play_all(other, OPEN_LINE[3:9]))
    await other.wait_until(lambda: other.id == kept.id and other.is_online)
    await play_all(other, OPEN_LINE[9:])
    await friend.give_up()
    winner = (await other.wait_for_results())[0]
    assert (winner.player, winner.name, winner.won) == (kept.id, "Kept", True)
    assert friend.room.host == kept.id


async def test_of_two_seats_in_a_running_race_the_earlier_plays_on(server, start_race):
    earlier, later, friend = await start_race(server, 3, deck=OPEN_DECK)
    await merge(server, later, earlier)
    await later.wait_until(lambda: later.room is None)
    await play_all(earlier, OPEN_LINE)
    await friend.give_up()
    winner = (await friend.wait_for_results())[0]
    assert (winner.seat, winner.player) == (0, later.id)
    assert [member.player for member in friend.room.members] == [later.id, friend.id]


async def test_todays_attempt_passes_to_the_kept_player_and_no_second_is_ranked(server, arrive):
    early, late, kept = [await arrive(server) for _ in range(3)]
    for player in (early, late):
        await player.play_daily()
        await player.play("d")
    first, second = early.room.race.id, late.room.race.id
    await merge(server, late, early)
    await merge(server, kept, late)
    await late.wait_until(lambda: late.id == kept.id and late.is_online)
    await late.give_up()

    await kept.play_daily()
    assert (kept.room.race.id, kept.moves) == (first, ["d"])
    await kept.give_up()

    async def both():
        races = (await kept.api.player_races(kept.id)).races
        return len(races) == 2 and {race.id: race.unranked for race in races}

    assert await eventually(both, "both attempts") == {first: None, second: "practice"}
    assert (await kept.api.daily()).attempt.result.race == first
    await kept.play_daily()
    assert kept.room.race.unranked == "practice"


async def test_a_match_has_one_line_for_a_player_who_came_back_as_another(server, arrive):
    host, before, after = [await arrive(server, name) for name in ("Host", "Before", "After")]
    code = await gather_in_a_room(host, before)
    await host.start_match(races=2)
    await put_up({host: 1, before: 2})
    await before.leave()
    await after.join(code)
    await race_again(host, {host: 1, after: 2})
    await listed(host.api, host)
    assert len(rows(await host.api.match(host.match_id))) == 3

    await merge(server, before, after)

    assert rows(await host.api.match(host.match_id)) == [(1, "Before", 4), (2, "Host", 2)]
    (match,) = await listed(host.api, host)
    assert (match.champions, match.own_rank, match.racers) == (["Before"], 2, 2)
    await host.wait_until(lambda: [m.points for m in host.room.members] == [2, 4])
