"""Scheduled matches start by themselves, once, with whoever is there."""

import asyncio
import itertools
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import vobject
from redis import ConnectionError as StoreAway

from kabal_protocol.wire.shapes import Rules
from kabal_server.admin.backups.file import open_backup
from kabal_server.admin.backups.taking import take_backup
from kabal_server.groups.planned.schedule import LATEST_START_MS
from kabal_server.hosting.restoring import restore_backup
from kabal_server.play.keys import pool
from kabal_server.play.rooms import racing
from kabal_server.results.days import end_of
from kabal_server.store.shards import in_every_shard
from tests.support.office import plan_at_once
from tests.support.playing import reason_for
from tests.support.servers import eventually
from tests.support.sites import set_clock

MINUTE = 60_000
WEEK = 7 * 24 * 60 * MINUTE


def move_clock(site, to):
    set_clock(site.node, to + 2)


def stored_matches(redis):
    with redis.client() as store:
        return store.keys(in_every_shard("match"))


@pytest.fixture
def gather(arrive):
    """A group whose owner waits in its room, for a match that is over an hour away."""

    async def gather(site, **options):
        owner = await arrive(site)
        group = (await owner.api.create_group("Office")).id
        starts_at = site.node.store.now() + 61 * MINUTE
        await owner.api.schedule_match(group, starts_at, **options)
        await owner.join(await owner.api.race_now(group))
        await owner.configure(difficulty="any")  # So that nobody waits for the solver.
        return owner, group, starts_at

    return gather


async def test_three_nodes_of_which_one_is_killed_start_it_once_at_its_local_time_each_week(
    clock, start_redis, start_server, arrive
):
    redis, oslo = start_redis(), ZoneInfo("Europe/Oslo")
    nodes = [start_server(redis_url=redis.url, lease_seconds=4) for _ in range(3)]
    ada, bo = await arrive(nodes[1], "Ada"), await arrive(nodes[2], "Bo")
    group = (await ada.api.create_group("Office")).id
    await bo.api.join_group(group)
    winter = datetime(datetime.now(oslo).year + 1, 3, 24, 12, tzinfo=oslo)
    summer = winter + timedelta(weeks=1)
    moments = [int(noon.timestamp()) * 1000 for noon in (winter, summer)]
    assert moments[1] - moments[0] == WEEK - 60 * MINUTE
    await ada.api.schedule_match(group, winter, weekly=True, zone="Europe/Oslo")
    code = await ada.api.race_now(group)
    for player in (ada, bo):
        await player.join(code)
    await ada.configure(difficulty="any")

    played = []
    for starts_at in moments:
        await eventually(lambda at=starts_at: (soon := bo.room.upcoming) and soon.starts_at == at)
        clock.set(starts_at - 1500)
        await eventually(lambda at=starts_at: clock.now() > at - 400)
        nodes[0].kill()
        await eventually(lambda: ada.match_id == bo.match_id not in (None, *played))
        played.append(ada.match_id)
        for player in (ada, bo):
            await player.wait_for_deal()
            await player.play("d")
            await player.give_up()
        await ada.wait_for_results()
        match = await bo.api.match(ada.match_id)
        assert (match.ended, len(match.races), len(match.standings)) == (True, 1, 2)
        assert starts_at <= match.started_at < starts_at + 2 * MINUTE

    async def has_counted_both():
        return {match.id for match in (await bo.api.group(group)).matches} == {*played}

    await eventually(has_counted_both)
    assert len(stored_matches(redis)) == 2
    calendar = vobject.readOne(nodes[1].fetch(f"/api/groups/{group}/calendar.ics")[2].decode())
    listed = [int(event.dtstart.value.timestamp()) * 1000 for event in calendar.vevent_list[:3]]
    assert listed == [*moments, (await bo.api.schedule(group)).matches[0].starts_at]


async def test_a_match_is_played_with_the_draw_that_was_planned(site, gather):
    owner, group, starts_at = await gather(site, rules=Rules(draw=1, difficulty="any"))
    move_clock(site, starts_at)
    await site.node.groups.scheduler.look_at(group)
    await eventually(lambda: owner.room.race)
    assert (owner.room.match.scheduled, owner.room.race.rules.draw) == (True, 1)


async def test_only_a_start_that_was_set_an_hour_ahead_is_for_the_season(site):
    (ada,) = await site.people("Ada")
    group, now = (await ada.api.create_group("Office")).id, site.node.store.now()
    match = await ada.api.schedule_match(group, now + 59 * MINUTE, weekly=True)
    assert match.short_notice
    assert (await ada.api.move_match(group, match.id, races=2)).short_notice
    await ada.api.skip_match(group, match.id, match.starts_at)
    assert [it.short_notice for it in (await ada.api.schedule(group)).matches] == [False]
    assert (await ada.api.move_match(group, match.id, now + MINUTE)).short_notice
    assert not (await ada.api.move_match(group, match.id, now + 90 * MINUTE)).short_notice
    move_clock(site, now + 89 * MINUTE)
    assert not (await ada.api.move_match(group, match.id, now + 90 * MINUTE, races=3)).short_notice


@pytest.mark.parametrize("minutes_ahead", [1, 120])
async def test_a_season_waits_past_midnight_for_a_match_that_was_planned_in_time(
    site, arrive, minutes_ahead
):
    node, day = site.node, site.node.contests.daily.today()
    starts_at = end_of(day, node.settings.timezone) - MINUTE
    move_clock(site, starts_at - minutes_ahead * MINUTE)
    ada = await arrive(site)
    group = (await ada.api.create_group("Office")).id
    season = await ada.api.start_season(group, "Today", day, day)
    await ada.api.schedule_match(group, starts_at)
    await ada.join(code := await ada.api.race_now(group))
    await node.store.call("RPUSH", pool("easy"), "a seed")
    move_clock(site, starts_at)
    await node.groups.scheduler.look_at(group)
    match = (await node.play.rooms.peek(code)).scheduled_match

    async def has_ended():
        page, (listed,) = await ada.api.season(group, season.id), await ada.api.seasons(group)
        assert page.ended == listed.ended
        return page.ended

    move_clock(site, starts_at + 2 * MINUTE)
    assert await has_ended() == (minutes_ahead == 1)
    await node.play.rooms.change(code, lambda room, now: racing.abandon(room, ada.id, now))
    await eventually(lambda: ada.room.race.results)
    assert await has_ended() == (minutes_ahead == 1)
    await node.contests.matches.count(match.id)
    assert await has_ended()


@pytest.mark.slow
async def test_a_node_that_dies_at_any_step_leaves_another_to_start_exactly_one_match(
    open_site, module_redis, gather, monkeypatch
):
    dying, other = await open_site(rate_limits=False), await open_site(rate_limits=False)
    call = dying.node.store.call
    for step in itertools.count():
        owner, group, starts_at = await gather(other)
        for site in (dying, other):
            move_clock(site, starts_at)
        calls = itertools.count()

        async def until_death(*command, calls=calls, step=step):
            if next(calls) >= step:
                raise StoreAway
            return await call(*command)

        monkeypatch.setattr(dying.node.store, "call", until_death)
        (fault,) = await asyncio.gather(
            dying.node.groups.scheduler.look_at(group), return_exceptions=True
        )
        if (await other.node.play.rooms.refresh(owner.room.code)).match:
            # The worst case: it is over, and its room has closed, before anyone looks again.
            await owner.leave()
            await owner.join(await owner.api.race_now(group))
            await owner.configure(difficulty="any")
        await asyncio.gather(*(other.node.groups.scheduler.look_at(group) for _ in range(2)))
        assert len(stored_matches(module_redis)) == step + 1
        assert (await owner.api.schedule(group)).matches == []
        if fault is None:
            break
    assert step > 10


async def test_it_waits_for_the_first_member_and_scores_nothing_if_none_comes(
    open_site, gather, arrive, module_redis
):
    site = await open_site(countdown_seconds=0, idle_room_seconds=2 * WEEK // 1000)
    owner, group, starts_at = await gather(site, weekly=True, zone="UTC")
    guest, code, look = await arrive(site), owner.room.code, site.node.groups.scheduler.look_at
    await guest.join(code)
    await owner.join(code, watch=True)
    for late in (0, 2 * MINUTE + 5000):
        move_clock(site, starts_at + late)
        await look(group)
    await owner.join(code, watch=False)
    await look(group)
    assert (stored_matches(module_redis), owner.room.race) == ([], None)
    assert guest.room.group is None
    await eventually(lambda: guest.room.upcoming.starts_at == starts_at + WEEK)

    await owner.leave()
    await guest.lock()
    move_clock(site, starts_at + WEEK)
    await look(group)
    move_clock(site, starts_at + WEEK + MINUTE)
    await owner.join(await owner.api.race_now(group))
    await look(group)
    await guest.wait_for_deal()
    assert {seat.player for seat in guest.room.race.seats} == {owner.id, guest.id}
    assert (await owner.api.schedule(group)).running == guest.match_id
    assert await reason_for(guest.end_match()) == "match_scheduled"


@pytest.mark.parametrize(("late", "starts"), [(29 * MINUTE, True), (LATEST_START_MS + 1, False)])
async def test_after_the_server_was_down_members_have_time_to_come_back(
    site, gather, module_redis, late, starts
):
    owner, group, starts_at = await gather(site)
    code = owner.room.code
    await owner.join(code, watch=True)
    move_clock(site, starts_at + late)
    await site.node.groups.scheduler.look_at(group)
    await owner.join(code, watch=False)
    await site.node.groups.scheduler.look_at(group)
    assert len(stored_matches(module_redis)) == starts
    assert (await owner.api.schedule(group)).matches == []


async def test_it_follows_a_casual_race_and_only_it_is_marked_in_the_log(
    open_site, gather, tmp_path
):
    site = await open_site(first_move_seconds=7200)  # So that the casual race is still on.
    owner, group, starts_at = await gather(site)
    node, look = site.node, site.node.groups.scheduler.look_at
    await owner.configure(time_limit=7200)
    await owner.start_match(races=3)
    casual = owner.match_id
    move_clock(site, starts_at)
    await look(group)
    room = await node.play.rooms.peek(owner.room.code)
    assert room.match.ended_at and room.race.ends_at < starts_at + 2 * MINUTE
    move_clock(site, room.race.ends_at)
    await node.play.rooms.refresh(room.code)
    await look(group)
    room = await node.play.rooms.peek(room.code)
    assert room.scheduled_match.id != casual
    await node.play.rooms.change(room.code, lambda it, now: racing.abandon(it, owner.id, now))
    assert (await node.play.archive.match(casual)).scheduled is False
    await node.contests.matches.count(room.match.id)
    await owner.api.schedule_match(group, starts_at + WEEK)
    address = await owner.api.calendar_address(group)

    async def kept():
        history, day = await node.results.ledger.history(), node.contests.daily.today()
        counted = await history.scheduled_matches(group, day - timedelta(1), day)
        soon = await node.groups.schedules.starting_within(2 * WEEK)
        subscribed = await node.groups.subscriptions.group_for(address[-36:-4])
        return [it.id for it in counted], [it.next_at for _, it in soon], subscribed.id

    assert await kept() == ([room.match.id], [starts_at + WEEK], group)
    await take_backup(node.store, tmp_path / "backup")
    await node.store.call("FLUSHALL")
    with open_backup(tmp_path / "backup") as backup:
        await restore_backup(node.settings, backup, replace=False)
    assert await kept() == ([room.match.id], [starts_at + WEEK], group)


async def test_it_outlasts_its_owner_and_ends_with_its_group(site, gather, module_redis):
    owner, group, starts_at = await gather(site)
    (heir,) = await site.people("Bo")
    await heir.api.join_group(group)
    await owner.api.delete_me()
    (match,) = (await heir.api.schedule(group)).matches
    await heir.api.move_match(group, match.id, races=2)
    assert [
        it.races for _, it in await site.node.groups.schedules.starting_within(61 * MINUTE)
    ] == [2]
    assert await site.node.groups.schedules.starting_within(59 * MINUTE) == []

    await heir.api.calendar_address(group)
    await heir.api.delete_me()
    assert await site.node.groups.schedules.starting_within(61 * MINUTE) == []
    move_clock(site, starts_at)
    await site.node.groups.scheduler.look_at(group)
    with module_redis.client() as store:
        assert store.keys("*schedule*") + store.keys("*calendar*") == []


async def test_it_goes_from_race_to_race_by_itself(start_server, arrive):
    server = start_server(match_pause_seconds=0.2)
    guest, new = await arrive(server, "Guest"), await arrive(server, "New")
    group = (await new.api.create_group("Sofa")).id
    code = await new.api.race_now(group)
    await guest.join(code)
    await new.join(code)
    await new.configure(difficulty="any", time_limit=1)
    await plan_at_once(new.api, group, races=2)
    await eventually(lambda: new.room.match and new.room.match.ended)
    match = await new.api.match(new.match_id)
    assert [[score is not None for score in line.scores] for line in match.standings] == [
        [True, True]
    ] * 2
    assert guest.room.race.id in match.races
