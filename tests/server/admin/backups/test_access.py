"""A restore lets nobody back in, nor play a deal that has been shown. It can itself be undone."""

import json
from contextlib import asynccontextmanager

import pytest

from kabal_client import connect
from kabal_server.admin.backups.file import Heading, open_backup, write_backup
from kabal_server.admin.backups.taking import everything_in, take_backup
from kabal_server.hosting.restoring import restore_backup
from kabal_server.players import keys as players_keys
from kabal_server.results import keys as results_keys
from kabal_server.results.days import end_of
from kabal_server.settings import Settings, SetupError
from kabal_server.store import keys
from kabal_server.store.store import FORMAT
from tests.released.format_1 import FORMAT_1, put_in_place
from tests.support.challenges import challenge_by, made_up_challenge, take
from tests.support.playing import reason_for
from tests.support.races import seat
from tests.support.sites import set_clock, zone_at_noon


@pytest.fixture
def restore(module_redis, tmp_path):
    async def restore(file, url=module_redis.url):
        """Returns the backups that it took."""
        saved = []
        with open_backup(file) as backup:
            settings = Settings(redis_url=url, data_dir=tmp_path)
            await restore_backup(settings, backup, replace=True, on_saved=saved.append)
        return saved

    return restore


async def backed_up(store, path):
    await take_backup(store, path)
    return path


async def delete(site, person):
    await site.node.profiles.changes.delete(await site.node.players.profile(person.id))


async def winners(site):
    return sorted(name for _, name, _ in await site.rows("wins"))


@pytest.mark.parametrize("first", ["nothing", "an interruption", "an older file", "another's file"])
async def test_whoever_has_been_shut_out_stays_out(site, restore, module_redis, tmp_path, first):
    node = site.node
    admin, groups = node.admin, node.groups.membership
    empty = await backed_up(node.store, tmp_path / "empty")
    ada, gone, banned, removed = people = await site.people("Ada", "Bo", "Cy", "Di")
    for winner in people[:3]:
        await site.race(seat(winner, 52), seat(removed, 1))
    group = await groups.create(ada.id, "Home")
    for member in (gone, removed):
        await groups.join(group.id, member.id)
    link, before = await node.credentials.make_link(ada.id), await admin.invitation.state("")
    operators_link = await admin.operators.make_link("", "")
    device, cookie = await admin.operators.redeem(operators_link.url.partition("#")[2], "")
    file = await backed_up(node.store, tmp_path / "backup")

    await site.race(seat(removed, 52), seat(ada, 1))
    await delete(site, gone)
    await admin.moderation.ban("", banned.id, banned=True)
    await admin.invitation.replace("")
    await admin.operators.revoke_device("", device.id)
    await groups.remove(group.id, ada.id, removed.id)
    new_link = (await groups.replace_link(group.id, ada.id)).link
    _, new_phone = await node.credentials.redeem(link)
    await node.credentials.sign_out_others(ada.id, new_phone)
    await node.credentials.revoke_link(ada.id)
    invitation = await admin.invitation.state("")

    if first == "an interruption":
        with module_redis.client() as client:
            client.execute_command("ACL", "SETUSER", "default", "-rpush")
            with pytest.raises(SetupError, match="run this again"):
                await restore(file)
            client.execute_command("ACL", "SETUSER", "default", "+rpush")
    elif first != "nothing":
        await restore(empty if first == "an older file" else FORMAT_1)
    await restore(file)

    assert await winners(site) == ["Ada"]
    assert (await node.players.sign_in(new_phone)).id == ada.id
    refusals = [await reason_for(node.players.sign_in(one.token)) for one in people[:3]]
    assert refusals == ["bad_token", "bad_token", "banned"]
    assert await reason_for(node.credentials.redeem(link)) == "bad_link"
    assert await admin.invitation.state("") == invitation != before
    assert await admin.operators.device_with(cookie) is None
    assert (await groups.open(new_link, None)).members == (ada.id,)
    assert await reason_for(groups.open(group.id, None)) == "no_such_group"

    await restore(min((tmp_path / "backups").glob("restore-*")))
    assert await winners(site) == ["Ada", "Di"]


@pytest.fixture
def serving(open_site):
    """`async with serving() as site` is a node that plays, and has stopped before a restore."""
    settings = {"timezone": zone_at_noon(), "countdown_seconds": 0, "rate_limits": False}

    @asynccontextmanager
    async def serving():
        site = await open_site(**settings)
        await site.node.last_start.note(site.url, has_players=False)
        async with site.node.running():
            yield site
        await site.node.store.call("DEL", keys.NODES)  # Or the restore waits out its lease.

    return serving


def playing(site, person):
    return connect(site.url, token=person.token)


async def test_nobody_plays_for_a_place_on_cards_that_were_shown_after_the_backup(
    serving, restore, tmp_path
):
    async with serving() as site:
        ada, bo, cy = await site.people("Ada", "Bo", "Cy")
        async with playing(site, ada) as maker, playing(site, bo) as last, playing(site, cy) as on:
            (closed, line), (tried, _) = [await challenge_by(site, maker) for _ in range(2)]
            untouched = await made_up_challenge(site.node, ada.id)
            await last.play_challenge(closed)
            await last.play(line[0])
            await on.play_challenge(untouched)
            file = await backed_up(site.node.store, tmp_path / "backup")

            await maker.api.close_challenge(closed)
            await take(last, closed, [], cards=0)
            assert (await site.api.race(race := last.race_id)).deck
            await take(maker, tried, [], cards=0)
    await restore(file)

    async with serving() as site:
        pages = [await site.api.challenge(id) for id in (closed, tried, untouched)]
        assert [(page.closed, len(page.running)) for page in pages] == [
            (True, 0),
            (True, 0),
            (False, 1),
        ]
        assert [result.record for result in (await site.api.race(race)).results] == [line[:1]]


async def test_with_no_store_to_ask_a_try_ends_if_its_contest_takes_no_more(
    serving, restore, module_redis, tmp_path
):
    async with serving() as site:
        ada, bo = await site.people("Ada", "Bo")
        daily = site.node.contests.daily
        midnight = end_of(daily.today(), daily.zone)
        set_clock(site.node, midnight - 60_000)
        async with playing(site, ada) as late, playing(site, bo) as last:
            await late.play_daily()
            await last.play_challenge(id := await made_up_challenge(site.node, ada.id))
            await late.api.close_challenge(id)
            file = await backed_up(site.node.store, tmp_path / "backup")
    set_clock(site.node, midnight)
    with module_redis.client() as client:
        client.flushall()
    await restore(file)

    rooms = [await site.node.play.rooms.refresh(it.room.code) for it in (late, last)]
    assert [room.is_racing for room in rooms] == [False, False]


async def test_a_ban_outlasts_the_players_deletion_and_a_restore(site, restore, tmp_path):
    people = await site.people("Cheat", "Bo", "Cy")
    await site.race(*(seat(one, 52, 100 + n) for n, one in enumerate(people)))
    file = await backed_up(site.node.store, tmp_path / "backup")
    await site.node.admin.moderation.ban("", people[0].id, banned=True)
    await delete(site, people[0])
    await restore(file)
    assert await winners(site) == ["Bo"]


async def test_a_merge_is_undone_by_its_backup_but_a_deletion_after_it_is_not(
    open_site, restore, tmp_path
):
    site = await open_site(data_dir=tmp_path)
    ada, bo, cy, di = await site.people("Ada", "Bo", "Cy", "Di")
    await site.node.admin.moderation.merge("", ada.id, bo.id)
    await site.node.admin.moderation.merge("", cy.id, di.id)
    await delete(site, cy)
    (undo,) = await restore(min((tmp_path / "backups").glob("merge-*")))
    for one in (ada, bo):
        assert (await site.node.players.sign_in(one.token)).id == one.id
        assert (await one.api.devices()).count == 1
    assert await reason_for(site.node.players.sign_in(di.token)) == "bad_token"
    await restore(undo)
    assert (await site.node.players.sign_in(bo.token)).id == ada.id


async def test_a_store_that_was_left_behind_gives_way_to_a_newer_backup(
    site, restore, open_site, start_redis, tmp_path
):
    (ada,) = await site.people("Ada")
    await restore(await backed_up(site.node.store, tmp_path / "out"), url := start_redis().url)
    moved = (await open_site(redis_url=url)).node
    await moved.admin.moderation.ban("", ada.id, banned=True)
    await restore(await backed_up(moved.store, tmp_path / "back"))
    assert await reason_for(site.node.players.sign_in(ada.token)) == "banned"


async def test_the_same_holds_over_an_older_format_and_a_newer(restore, module_redis):
    put_in_place(module_redis)
    with open_backup(FORMAT_1) as backup, module_redis.client() as client:
        gone, banned, *_ = (
            piece.key.removeprefix(players_keys.player(""))
            for piece in backup.pieces()
            if piece.key.startswith(players_keys.player(""))
            and not (piece.expires_at or b"banned" in piece.values)
        )
        client.delete(players_keys.player(gone))
        entry = json.dumps({"type": "deletion", "player": gone, "at": 1})
        client.hset(results_keys.LEDGER_ENTRIES, f"deletion:{gone}", entry)
        client.rpush(results_keys.LEDGER_LOG, f"deletion:{gone}")
        client.hset(players_keys.player(banned), "banned", 1)
        for format in (1, FORMAT + 1):
            client.hset(keys.META, "format", format)
            assert len(await restore(FORMAT_1)) == 1
            assert not client.exists(players_keys.player(gone))
            assert client.hget(players_keys.player(banned), "banned") == b"1"


@pytest.mark.parametrize("after", [results_keys.LEDGER_ENTRIES, "kabal:{groups}:group:"])
async def test_a_deletion_during_a_backup_is_whole(site, restore, module_redis, tmp_path, after):
    ada, bo = await site.people("Ada", "Bo")
    await site.race(seat(bo, 52), seat(ada, 1))
    group = await site.node.groups.membership.create(ada.id, "Home")
    await site.node.groups.membership.join(group.id, bo.id)

    async def pieces():
        async for piece in everything_in(site.node.store):
            yield piece
            if piece.key.startswith(after):
                await delete(site, bo)

    now = site.node.store.now()
    heading = Heading(data_format=FORMAT, taken_at=now, shards=4, installation="elsewhere")
    await write_backup(tmp_path / "backup", heading, pieces())
    await site.node.store.client.flushall()
    await restore(tmp_path / "backup")
    assert await winners(site) == []
    assert await reason_for(site.node.players.profile(bo.id)) == "no_such_player"
    assert (await site.node.groups.membership.get(group.id)).members == (ada.id,)
