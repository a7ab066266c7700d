import itertools
from datetime import timedelta

import pytest
from redis.exceptions import ConnectionError as RedisAway

from kabal_server.admin.backups.taking import everything_in
from kabal_server.players import keys as players_keys
from kabal_server.store import keys
from tests.support.operating import admin
from tests.support.playing import reason_for
from tests.support.races import seat
from tests.support.sites import zone_at_noon


def merge(site, keep, other):
    return site.node.admin.moderation.merge("", keep.id, other.id)


async def copy_of(store):
    commands = [command async for piece in everything_in(store) for command in piece.commands()]
    return await store.client.hgetall(keys.META), commands


async def put_back(site, copy):
    store, (meta, commands) = site.node.store, copy
    await store.client.flushall()
    await store.client.hset(keys.META, mapping=meta)
    await store.call_each(commands)
    await site.node.results.ledger.rebuild()


async def assert_rebuilt_boards_are_the_same(site):
    live = await site.everything()
    await site.node.results.ledger.rebuild()
    assert await site.everything() == live


async def test_the_boards_are_as_if_the_two_had_always_been_one(site):
    ada, again, bo = await site.people("Ada", "Ada 2", "Bo")
    today = site.node.contests.daily.today()
    await site.attempt(seat(ada, 10), today - timedelta(1))
    await site.attempt(seat(again, 20))
    await site.race(seat(ada, 52, 90), seat(bo, 1))
    theirs = await site.race(seat(again, 52, 40), seat(bo, 1))

    printed = (await admin(site, "merge", ada.id, again.id)).stdout
    assert f"Merged {again.id} into {ada.id}" in printed
    await site.race(seat(again, 52, 30), seat(bo, 1))  # A result that was on its way.

    assert await site.rows("wins") == [(1, "Ada", 3)]
    assert await site.rows("fastest") == [(1, "Ada", 30_000)]
    page = await site.api.player(again.id)
    assert (page.player, page.streak.current, page.past.total) == (ada.id, 2, 5)
    assert all(race.own for race in page.past.races)
    assert [(r.player, r.behind) for r in (await site.api.player(bo.id)).rivals] == [(ada.id, 3)]
    winner = (await site.api.race(theirs.id)).results[0]
    assert (winner.player, winner.label) == (ada.id, "Ada")
    assert all(race.results for race in (await again.api.my_data()).races)
    assert again.id not in str(await site.everything())
    assert "merge" in (await admin(site, "log")).stdout
    await assert_rebuilt_boards_are_the_same(site)


@pytest.mark.parametrize("keeps_the_earlier", [True, False])
async def test_the_earlier_seat_and_the_attempt_that_began_first_count(site, keeps_the_earlier):
    early, late, bo = await site.people("Ada", "Ada", "Bo")
    await site.race(seat(early, 5), seat(late, 52), seat(bo, 9))
    now = site.node.store.now()
    second = await site.attempt(seat(late, 52, 20), started_at=now - 400_000)
    first = await site.attempt(seat(early, 7), started_at=now - 900_000)  # It ended later.

    keep, other = (early, late) if keeps_the_earlier else (late, early)
    await merge(site, keep, other)

    assert await site.rows("wins") == [(1, "Bo", 1)]
    assert await site.rows("fastest") == []
    (entry,) = (await site.api.board("daily")).entries
    assert (entry.player, entry.race) == (keep.id, first.id)
    page = await site.api.player(keep.id)
    assert [rival.name for rival in page.rivals] == ["Bo"]
    assert [(race.unranked, race.own.cards, race.winners) for race in page.past.races] == [
        (None, 7, ["Ada"]),
        ("practice", 52, ["Ada"]),
        (None, 5, ["Bo"]),
    ]
    assert (await site.api.race(second.id)).unranked == "practice"
    await assert_rebuilt_boards_are_the_same(site)


async def test_devices_and_links_follow_a_chain_of_merges_until_the_player_is_deleted(site):
    first, second, third, bo = await site.people("One", "Two", "Three", "Bo")
    link = await first.api.make_link()
    race = await site.race(seat(first, 52), seat(bo, 1))
    await merge(site, second, first)
    await merge(site, third, second)
    await merge(site, second, first)  # A repeat changes nothing.

    assert (await first.api.devices()).count == 3
    assert (await site.api.redeem_link(link)).player == third.id
    assert (await site.api.player(first.id)).wins == 1
    await third.api.revoke_link()
    assert await reason_for(site.api.redeem_link(link)) == "bad_link"

    await first.api.delete_me()
    await site.race(seat(second, 52), seat(bo, 1))
    for one in (first, second, third):
        assert await reason_for(one.api.devices()) == "bad_token"
        assert await reason_for(site.api.player(one.id)) == "no_such_player"
    assert await site.rows("wins") == []
    assert [result.name for result in (await site.api.race(race.id)).results] == ["", "Bo"]
    await assert_rebuilt_boards_are_the_same(site)


async def test_groups_their_ownership_and_a_removal_pass_to_the_kept_player(open_site):
    site = await open_site(groups_per_player=2)
    ada, again, bo = await site.people("Ada", "Ada", "Bo")
    owned, shared = await again.api.create_group("Owned"), await again.api.create_group("Shared")
    await bo.api.join_group(shared.id)
    await ada.api.join_group(shared.id)
    closed = await bo.api.create_group("Closed")
    await again.api.leave_group(owned.id)
    await again.api.join_group(closed.id)
    await bo.api.remove_member(closed.id, again.id)
    await again.api.create_group("Owned")
    await ada.api.create_group("Own")

    await merge(site, ada, again)

    groups = [(it.name, it.members, it.is_owner) for it in await ada.api.my_groups()]
    assert groups == [("Own", 1, True), ("Owned", 1, True), ("Shared", 2, True)]
    assert await reason_for(ada.api.join_group(closed.id)) == "removed"


async def test_a_ban_of_either_holds_for_both_and_can_be_lifted(site):
    ada, cheat, bo = await site.people("Ada", "Cheat", "Bo")
    await site.race(seat(cheat, 52), seat(bo, 1))
    await site.node.admin.moderation.ban("", cheat.id, banned=True)
    assert (await merge(site, ada, cheat)).banned
    assert await reason_for(cheat.api.devices()) == await reason_for(ada.api.devices()) == "banned"
    assert await site.rows("wins") == []
    await admin(site, "unban", ada.id)
    assert await site.rows("wins") == [(1, "Ada", 1)]


async def test_a_mistaken_merge_is_refused_with_its_cause(site):
    ada, again, bo = await site.people("Ada", "Ada", "Bo")
    program = await site.api.sign_up("Program", bot=True)
    await merge(site, ada, again)
    for keep, other, cause in (
        (ada.id, ada.id, "the same player"),
        (again.id, ada.id, f"has been merged into {ada.id}"),
        (bo.id, again.id, f"has been merged into {ada.id}"),
        (ada.id, program.player, "a program"),
        (ada.id, "0" * 16, "no_such_player"),
    ):
        refused = await admin(site, "merge", keep, other)
        assert refused.exit_code == 1
        assert cause in refused.stderr
    assert (await site.api.player(bo.id)).player == bo.id


async def test_a_merge_that_fails_at_any_step_is_finished_by_asking_again(open_site, monkeypatch):
    site = await open_site(timezone=zone_at_noon(), backups_kept=0)  # Only the merge's own steps.
    store, now = site.node.store, site.node.store.now()
    ada, again, bo = await site.people("Ada", "Again", "Bo")
    await again.api.create_group("Family")
    await again.api.make_link()
    await site.race(seat(again, 52), seat(bo, 1))
    await site.attempt(seat(ada, 9), started_at=now - 400_000)
    await site.attempt(seat(again, 3), started_at=now - 900_000)
    before, call = await copy_of(store), store.call

    for step in itertools.count():
        await put_back(site, before)
        calls = itertools.count()

        async def failing(*command, calls=calls, step=step):
            reply = await call(*command)
            if next(calls) == step:
                raise RedisAway
            return reply

        with monkeypatch.context() as patch:
            patch.setattr(store, "call", failing)
            try:
                await merge(site, ada, again)
                break
            except RedisAway:
                pass
        assert await again.api.devices()
        await merge(site, ada, again)
        assert await site.rows("wins") == [(1, "Ada", 1)]
        assert await site.rows("daily") == [(1, "Ada", 3)]
        assert [group.is_owner for group in await ada.api.my_groups()] == [True]
        assert dict(await again.api.devices()) == {"count": 2, "has_link": True}
        assert not await store.call("EXISTS", players_keys.player(again.id))
    assert step > 20


async def test_a_backup_holds_a_merge(site):
    ada, again = await site.people("Ada", "Again")
    now, store = site.node.store.now(), site.node.store
    await site.attempt(seat(ada, 9), started_at=now - 400_000)
    await site.attempt(seat(again, 3), started_at=now - 900_000)
    await merge(site, ada, again)
    await put_back(site, await copy_of(store))
    assert await site.rows("daily") == [(1, "Ada", 3)]
    assert (await again.api.devices()).count == 2


async def test_a_token_signs_in_at_each_step_of_its_second_merge(site):
    players, moderation = site.node.players, site.node.admin.moderation
    (first, token), (second, _), (third, _) = [await players.create(it) for it in "ABC"]
    await moderation.merge("", second.id, first.id)

    await players.merges.add(third.id, second.id)
    assert (await players.sign_in(token)).id == second.id
    await moderation.merge("", third.id, second.id)
    assert (await players.sign_in(token)).id == third.id
