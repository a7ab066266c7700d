import asyncio
from datetime import timedelta

import pytest

from kabal_server.play.kinds import Friends
from kabal_server.players import keys
from kabal_server.results.days import end_of
from tests.support.playing import reason_for
from tests.support.races import seat
from tests.support.servers import eventually


@pytest.fixture
async def family(site):
    """A group's id, then its owner and two more members."""
    ada, *others = await site.people("Ada", "Bo", "Cy")
    group = await ada.api.create_group("Familien Ås")
    for other in others:
        await other.api.join_group(group.link)
    return group.id, ada, *others


async def test_the_link_shows_the_group_and_joining_twice_is_joining_once(site, family):
    group, ada, bo, _ = family
    seen = await site.api.group(group)
    assert (seen.name, seen.owner, seen.is_member) == ("Familien Ås", ada.id, False)
    assert seen.link.endswith(f"/g/{group}")
    page = await bo.api.join_group(group)
    assert (page.is_member, page.is_owner, len(page.members)) == (True, False, 3)
    assert [(one.id, one.members) for one in await bo.api.my_groups()] == [(group, 3)]
    for member in (ada, bo):
        assert not await site.node.store.call("HEXISTS", keys.player(member.id), "guest")


async def test_only_the_owner_renames_and_removes_and_the_removed_stay_out(site, family):
    group, ada, bo, cy = family
    assert await reason_for(bo.api.rename_group(group, "Mine")) == "not_owner"
    assert await reason_for(bo.api.remove_member(group, cy.id)) == "not_owner"
    assert await reason_for(ada.api.remove_member(group, ada.id)) == "bad_message"
    assert await reason_for(ada.api.remove_member(group, "nobody")) == "no_such_player"
    assert await reason_for(ada.api.rename_group(group, "\u202e")) == "name_changes_direction"
    assert (await ada.api.rename_group(group, "Ours")).name == "Ours"

    page = await ada.api.remove_member(group, bo.id)
    assert [member.name for member in page.members] == ["Ada", "Cy"]
    assert await bo.api.my_groups() == []
    for call in (bo.api.join_group, bo.api.race_now, bo.api.group, bo.api.group_races):
        assert await reason_for(call(group)) == "removed"


async def test_a_group_passes_to_its_oldest_member_and_ends_with_its_last(site, family):
    group, ada, bo, cy = family
    await ada.api.leave_group(group)
    assert await reason_for(ada.api.race_now(group)) == "not_in_group"
    assert (await ada.api.join_group(group)).owner == bo.id
    await bo.api.delete_me()
    assert (await cy.api.group(group)).is_owner
    for member in (ada, cy):
        await member.api.leave_group(group)
    assert await reason_for(site.api.group(group)) == "no_such_group"
    assert await site.node.store.call("KEYS", "kabal:{groups}:*") == []


async def test_the_limits_hold_when_all_ask_at_once(open_site):
    site = await open_site(max_group_members=3, groups_per_player=2)
    ada, *others = await site.people(*"ABCDEF")

    async def outcomes(calls):
        done = await asyncio.gather(*calls, return_exceptions=True)
        return sorted(getattr(one, "reason", "in") for one in done)

    created = await outcomes(ada.api.create_group(name) for name in "XYZ")
    assert created == ["in", "in", "too_many_groups"]
    group = (await ada.api.my_groups())[0].id
    joined = await outcomes(other.api.join_group(group) for other in others)
    assert joined == ["group_full"] * 3 + ["in"] * 2
    assert sum([len(await other.api.my_groups()) for other in others]) == 2


async def test_in_a_crowd_each_is_let_in_or_refused_alone(open_site):
    site = await open_site(max_group_members=5, groups_per_player=1)
    groups, (ada, *ids) = (
        site.node.groups.membership,
        [one.id for one in await site.people(*"ABCDEFG")],
    )
    group = await groups.create(ada, "Office")
    await groups.create(ids[2], "Home")
    joins = (
        groups._stored.change(group.id, id, lambda it, id=id: it.joined_by(id, 5)) for id in ids
    )
    done = await asyncio.gather(*joins, return_exceptions=True)
    reasons = [getattr(one, "reason", "in") for one in done]
    assert reasons == ["in", "in", "too_many_groups", "in", "in", "group_full"]
    members = (ada, *ids[:2], *ids[3:5])
    group = await groups.get(group.id)
    assert group.members == members == tuple(stay.player for stay in group.stays)
    assert [id for id in (ada, *ids) if group in await groups.of(id)] == [*members]


async def test_wrong_links_count_as_guesses(open_site):
    site = await open_site(guesses_per_address=2)
    (ada,) = await site.people("Ada")
    assert await reason_for(site.api.group("0" * 24)) == "no_such_group"
    assert await reason_for(ada.api.join_group("no id")) == "no_such_group"
    assert await reason_for(ada.api.race_now("1" * 24)) == "too_many_guesses"


async def test_race_now_on_several_nodes_at_once_opens_one_room(site, open_site, family):
    group, *members = family
    sites = [site, await open_site(), await open_site()]
    apis = [await one.api_for(member.token) for one in sites for member in members]
    codes = set()
    for _ in range(2):
        (code,) = set(await asyncio.gather(*(api.race_now(group) for api in apis)))
        room = site.node.store.shards.room(code)
        assert await site.node.store.call("KEYS", "kabal:*:room:*") == [room.encode()]
        await site.node.store.call("DEL", room)  # As when it expires.
        codes.add(code)
    assert len(codes) == 2


async def test_a_race_in_the_group_room_is_listed_and_removal_reaches_the_room(server, arrive):
    ada, bo = await arrive(server), await arrive(server)
    group = (await ada.api.create_group("Office")).id
    await bo.api.join_group(group)
    for member in (ada, bo):
        await member.join(await member.api.race_now(group))
    assert (await ada.api.group(group)).in_room == 2
    await ada.start()
    await ada.wait_for_deal()

    await ada.api.remove_member(group, bo.id)
    await bo.wait_until(lambda: bo.room is None)
    assert await reason_for(bo.join(ada.room.code)) == "removed"
    await ada.give_up()

    async def past():
        return (await ada.api.group(group)).past.races

    assert [race.id for race in await eventually(past)] == [ada.race_id]


async def test_the_page_ranks_the_daily_and_the_week_among_members_alone(site, family):
    group, ada, bo, cy = family
    (stranger,) = await site.people("Stranger")
    today = site.node.contests.daily.today()
    tuesday = today + timedelta(8 - today.weekday())
    await site.race(seat(cy, 52), seat(ada, 1), group=group)
    await site.attempt(seat(cy, 52), tuesday - timedelta(2))
    site.node.store.set_clock(end_of(tuesday, site.node.settings.timezone) - 3_600_000)

    await site.attempt(seat(ada, 9), tuesday - timedelta(1))
    for one in (seat(stranger, 52), seat(bo, 20), seat(ada, 10)):
        await site.attempt(one)
    await site.race(seat(ada, 52), seat(cy, 1))
    await site.race(seat(ada, 52), seat(cy, 1), group=group, kind=Friends(unranked="helped"))
    last = await site.race(seat(bo, 52), seat(ada, 5), seat(stranger, 0), group=group)

    page = await ada.api.group(group)
    assert [(one.rank, one.name, one.value) for one in page.daily] == [
        (1, "Bo", 20),
        (2, "Ada", 10),
    ]
    table = [(m.rank, m.name, m.points, m.races, m.wins, m.dailies) for m in page.members]
    assert table == [(1, "Bo", 5, 1, 1, 1), (2, "Ada", 4, 1, 0, 2), (3, "Cy", 0, 0, 0, 0)]
    newest = page.past.races[0]
    assert (page.past.total, newest.id, newest.winners, newest.own.place) == (3, last.id, ["Bo"], 2)
    assert [race.winners for race in (await ada.api.group_races(group, 2)).races] == [["Cy"]]
    for public in (await site.api.player(bo.id), await site.api.race(last.id)):
        assert group not in public.model_dump_json()
