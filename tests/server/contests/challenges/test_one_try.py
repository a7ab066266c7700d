"""Whatever happens around it, a player has one try, and a challenge closes once."""

import asyncio

import pytest

from kabal_server.contests import keys
from kabal_server.contests.challenges.challenge import HOUR_MS, MOST_TRIES
from kabal_server.play.kinds import ChallengeTry
from tests.support.challenges import challenge_by, take
from tests.support.playing import play_all, reason_for
from tests.support.races import seat
from tests.support.servers import eventually, kabal
from tests.support.sites import set_clock, zone_at_noon


@pytest.fixture
async def site(run_site):
    return await run_site()


async def rows(player, id):
    return [(it.player, it.cards) for it in (await player.api.challenge(id)).standings]


async def test_two_devices_on_two_nodes_get_the_same_try_and_the_same_end(site, run_site, dial):
    other = await run_site()
    (ada,) = await site.people("Ada")
    id, _ = await challenge_by(site, ada)
    devices = [await dial(node, token=ada.token) for node in (site, other, site, other)]
    await asyncio.gather(*(it.ask("play_challenge", challenge=id) for it in devices))
    last = await dial(other, token=ada.token)
    await last.ask("play_challenge", challenge=id)
    seen = {
        it["race"]["id"] for one in devices for it in one.frames if it.get("race") and "code" in it
    }
    assert seen <= {last.race["id"]}

    await last.ask("give_up", race=last.race["id"])
    await last.ask("leave")
    apis = [await node.api_for(ada.token) for node in (site, other, site, other)]
    await asyncio.gather(*(api.close_challenge(id) for api in apis))
    await eventually(lambda: _is_open(ada, id))
    pages = await asyncio.gather(*(api.challenge(id) for api in apis))
    assert {(it.closes_at, *(row.race for row in it.standings)) for it in pages} == {
        (pages[0].closes_at, last.race["id"])
    }


async def _is_open(player, id):
    return (await player.api.challenge(id)).is_open


async def test_leaving_in_mid_try_gives_no_second_while_the_result_waits(site, arrive):
    ada = await arrive(site)
    id, line = await challenge_by(site, ada)
    is_held, go_on = asyncio.Event(), asyncio.Event()

    async def hold_the_first(race):
        if not is_held.is_set():
            is_held.set()
            await go_on.wait()

    site.node.play.outbox.on_race.insert(0, hold_the_first)
    await ada.play_challenge(id)
    await ada.play(line[0])
    await ada.leave()
    await is_held.wait()
    await ada.play_challenge(id)
    go_on.set()
    assert ada.room.race.unranked == "practice"


async def test_a_try_whose_room_was_lost_with_no_result_is_given_back(site, arrive):
    ada = await arrive(site)
    id, line = await challenge_by(site, ada)
    with site.redis() as store:
        store.hset(keys.of_challenge(id, "attempts"), ada.id, "CDFGHJ")
    await take(ada, id, line, cards=1)
    assert await rows(ada, id) == [(ada.id, 1)]


async def test_of_merged_players_tries_the_first_counts_even_in_mid_try(site, arrive):
    early, late, kept, friend = [await arrive(site) for _ in range(4)]
    id, line = await challenge_by(site, early)
    await early.play_challenge(id)
    await early.play(line[0])
    first = early.race_id
    await take(late, id, line, cards=2)
    await take(friend, id, line, cards=1)
    await site.node.admin.moderation.merge("", late.id, early.id)
    await site.node.admin.moderation.merge("", kept.id, late.id)

    page = await kept.api.close_challenge(id)
    assert (page.own, [it.player for it in page.running]) == ("running", [kept.id])
    assert (await kept.api.race(friend.race_id)).seed is None
    await early.wait_until(lambda: early.id == kept.id and early.is_online)
    await kept.play_challenge(id)
    assert (kept.race_id, kept.moves) == (first, line[:1])
    await play_all(kept, line[1:])
    await kept.wait_for_results()
    await kept.leave()
    await eventually(lambda: _is_open(kept, id))
    assert await rows(kept, id) == [(kept.id, 52), (friend.id, 1)]
    assert [(it.ahead, it.behind) for it in (await kept.api.challenge(id)).scores] == [(1, 0)]
    assert (await kept.api.my_data()).challenges == [id]


async def test_a_removal_a_ban_and_the_groups_end_lose_no_try_and_hold_nothing_open(site, arrive):
    ada, removed, banned, absent = [await arrive(site) for _ in range(4)]
    group = (await ada.api.create_group("Siblings")).id
    for member in removed, banned, absent:
        await member.api.join_group(group)
    id, line = await challenge_by(site, ada, group=group)
    for player in removed, banned:
        await player.play_challenge(id)
    for member in removed, absent:
        await ada.api.remove_member(group, member.id)
    assert await reason_for(absent.play_challenge(id)) == "not_in_group"
    await take(removed, id, line, cards=2)
    await site.node.admin.moderation.ban("", banned.id, banned=True)
    await site.node.groups.membership.leave_all(banned.id)
    await ada.api.leave_group(group)

    await ada.api.close_challenge(id)
    await eventually(lambda: _is_open(ada, id))
    page = await ada.api.challenge(id)
    assert page.group_name is None
    assert [(it.player, it.rank, it.struck) for it in page.standings] == [
        (removed.id, 1, False),
        (banned.id, None, True),
    ]
    assert await reason_for(removed.api.challenge_back(id)) == "not_in_group"


async def test_a_banned_players_try_is_nobodys_lane_or_winner(site, arrive):
    cheat, bo, cy = [await arrive(site) for _ in range(3)]
    id, line = await challenge_by(site, bo)
    for player, cards in (cheat, 52), (bo, 4), (cy, 2):
        await take(player, id, line, cards=cards)
    await rows(cy, id)
    await site.node.admin.moderation.ban("", cheat.id, banned=True)
    await site.node.results.ledger.rebuild_unless_overtaken()
    assert [it.player for it in await cy.api.lanes(cy.room.code)] == [bo.id]
    assert (await cy.api.analysis(cy.race_id, 0)).winner.race == bo.race_id


async def test_a_rebuild_gives_the_same_tables_and_running_scores(open_site):
    site = await open_site(timezone=zone_at_noon())
    ada, bo, gone, cy = await site.people("Ada", "Bo", "Gone", "Cy")
    group = (await ada.api.create_group("Siblings")).id
    for id in ("a" * 20, "b" * 20):
        kind = ChallengeTry(id=id, group=group, is_first=True)
        for player, cards in ((ada, 52), (gone, 9), (bo, 9), (ada, 3)):
            await site.race(seat(player, cards), kind=kind)
    await gone.api.delete_me()
    await site.race(seat(cy, 20), kind=kind)
    before = await site.everything()
    await site.node.results.ledger.rebuild()
    assert await site.everything() == before
    met = await (await site.node.results.ledger.reader()).head_to_head(cy.id)
    assert {(it.player, it.ahead, it.behind) for it in met} == {(ada.id, 0, 1), (bo.id, 1, 0)}


async def test_the_window_closes_by_the_time_that_the_server_has_run(site, arrive):
    ada, node = await arrive(site), site.node
    id, _ = await challenge_by(site, ada, hours=1)
    made = await ada.api.challenge(id)
    set_clock(node, node.store.now() + 3 * HOUR_MS)
    page = await ada.api.challenge(id)
    assert page.may_try
    assert page.closes_at - made.closes_at == pytest.approx(3 * HOUR_MS, abs=5000)

    with site.redis() as store:
        beat = node.store.beat_of(0)
        await eventually(lambda: int(store.hget(beat, "away")))
        store.hincrby(beat, "away", -HOUR_MS)  # As if it had been running for one of those hours.
        await eventually(lambda: store.exists(keys.of_challenge(id, "ended")), "the sweep")
    page = await ada.api.challenge(id)
    assert (page.closed, page.is_open, page.may_try) == (True, True, False)


async def test_the_last_free_try_goes_to_one_of_those_who_ask_at_once(site, arrive):
    players = [await arrive(site) for _ in range(3)]
    id, _ = await challenge_by(site, players[0])
    earlier = [f"{number:016x}" for number in range(MOST_TRIES - 1)]
    kind = ChallengeTry(id=id, group=None, is_first=True)
    await asyncio.gather(*(site.race(seat(player, 1), kind=kind) for player in earlier))
    with site.redis() as store:
        store.hset(keys.of_challenge(id, "attempts"), mapping=dict.fromkeys(earlier, "CDFGHJ"))
    asked = await asyncio.gather(*(it.play_challenge(id) for it in players), return_exceptions=True)
    assert sorted(it.reason if it else "" for it in asked) == ["", *["challenge_full"] * 2]
    late = await arrive(site)
    page = await late.api.challenge(id)
    assert (page.may_try, page.full) == (False, True)
    assert await reason_for(late.play_challenge(id)) == "challenge_full"


async def test_the_dailys_lanes_are_group_mates(site, arrive):
    ada = await arrive(site)
    mate, slower, stranger = await site.people("Mate", "Slower", "Stranger")
    for member, name in (mate, "Siblings"), (slower, "Office"):
        await member.api.join_group((await ada.api.create_group(name)).id)
    for player, cards in (slower, 3), (stranger, 52), (mate, 9):
        await site.attempt(seat(player, cards))
    await ada.play_daily()
    lanes = await ada.api.lanes(ada.room.code)
    assert [(it.name, it.cards) for it in lanes] == [("Mate", 9), ("Slower", 3)]


async def test_a_kill_and_a_restore_keep_the_tries_and_what_is_left_of_the_window(
    clock, tmp_path, start_redis, start_server, arrive
):
    url = start_redis().url
    server = start_server(redis_url=url)
    clock.set(clock.now() + 100 * HOUR_MS)  # A laptop that has been shut for most of its life.
    ada, bo = await arrive(server), await arrive(server)
    await eventually(lambda: ada.now() > clock.now() - HOUR_MS)
    id, line = await challenge_by(server, ada)
    await take(ada, id, line, cards=2)
    await bo.play_challenge(id)
    await bo.play(line[0])
    before = await ada.api.challenge(id)
    backup, restored = tmp_path / "backup.kabal", start_redis().url
    assert kabal("backup", backup, redis_url=url).returncode == 0
    server.kill()
    assert kabal("restore", backup, redis_url=restored, shards=3).returncode == 0

    for node in (server.start(), start_server(redis_url=restored, shards=3)):
        done, playing = [await arrive(node, token=it.token) for it in (ada, bo)]
        page = await done.api.challenge(id)
        assert (page.closed, page.standings) == (False, before.standings)
        await done.play_challenge(id)
        assert done.room.race.unranked == "practice"
        await playing.play_challenge(id)
        assert playing.moves == line[:1]
        await play_all(playing, line[1:])
        await playing.wait_for_results()
        assert await rows(done, id) == [(bo.id, 52), (ada.id, 2)]
    assert page.closes_at == before.closes_at
