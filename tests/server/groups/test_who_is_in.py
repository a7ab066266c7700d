"""The link, approving newcomers, and handing a group over."""

import re

import aiohttp

from kabal_server.groups import keys
from kabal_server.web.app import ROUTES
from tests.support.office import group_of, in_order, play_daily
from tests.support.playing import reason_for


async def test_a_replaced_link_shuts_out_all_but_members_on_every_route(open_site):
    site = await open_site(rate_limits=False)
    ada, bo, left, stranger, new = await site.people("Ada", "Bo", "Left", "Stranger", "New")
    first = await group_of(ada, bo, left)
    today = site.node.contests.daily.today()
    season = (await ada.api.start_season(first, "Now", today, today)).id
    assert await reason_for(bo.api.replace_group_link(first)) == "not_owner"
    second = await ada.api.replace_group_link(first)
    assert (await new.api.join_group(second.link)).id == second.id != first
    third = await ada.api.replace_group_link(first)
    await left.api.leave_group(first)

    routes = [route for route in ROUTES if route.path.startswith("/api/groups/{id}")]
    assert len(routes) > 15
    async with aiohttp.ClientSession(site.url) as http:
        for route in routes:
            for old in (first, second.id):
                path = route.path.replace("{id}", old).replace("{season}", season)
                path = re.sub(r"\{\w+(:.*)?\}", "1", path)
                for token in (left.token, stranger.token, ""):
                    headers = {"Authorization": f"Bearer {token}"}
                    async with http.request(route.method, path, headers=headers, json={}) as reply:
                        reason = (await reply.json())["reason"]
                    assert reason == "no_such_group" or (token, reason) == ("", "bad_token")

    assert (await bo.api.group(first)).link == (await new.api.group(second.id)).link == third.link
    assert await bo.api.race_now(first) == await new.api.race_now(second.link)
    assert (await new.api.season(second.id, season)).name == "Now"
    assert (await stranger.api.join_group(third.id)).is_member
    for member in (ada, bo, new, stranger):
        await member.api.leave_group(third.id)
    assert await site.node.store.call("KEYS", "kabal:{groups}:*") == []


async def test_a_guest_in_the_room_learns_no_link_and_a_member_keeps_their_place(server, arrive):
    ada, bo, guest = [await arrive(server) for _ in range(3)]
    old = (await ada.api.create_group("Office")).id
    await bo.api.join_group(old)
    new = (await ada.api.replace_group_link(old)).id
    code = await bo.api.race_now(old)
    await bo.join(code)
    await guest.join(code)
    assert not re.search(f"{old}|{new}", guest.room.model_dump_json())
    assert await reason_for(guest.api.race_now(old)) == "no_such_group"
    assert (await bo.api.group(bo.room.group)).in_room == 2


async def test_the_owner_approves_newcomers_who_see_nothing_until_then(site):
    ada, bo, cy, di, gone = await site.people("Ada", "Bo", "Cy", "Di", "Gone")
    group = await group_of(ada, bo)
    await play_daily(site, site.node.contests.daily.today(), in_order(ada, bo))
    assert await reason_for(bo.api.ask_approval(group, True)) == "not_owner"
    await ada.api.ask_approval(group, True)
    for newcomer in (cy, di, gone):
        page = await newcomer.api.join_group(group)
        assert (page.is_member, page.is_waiting, page.members, page.daily) == (False, True, [], [])
    await gone.api.delete_me()
    for asking in (cy.api.race_now, cy.api.seasons, cy.api.group_races, site.api.seasons):
        assert await reason_for(asking(group)) == "not_in_group"
    assert [one.name for one in (await ada.api.group(group)).waiting] == ["Cy", "Di"]
    assert (await bo.api.group(group)).waiting == []
    assert await reason_for(cy.api.approve_member(group, cy.id)) == "not_owner"

    await ada.api.approve_member(group, cy.id)
    assert (await ada.api.remove_member(group, di.id)).waiting == []
    assert await reason_for(ada.api.approve_member(group, di.id)) == "no_such_player"
    assert [one.id for one in await cy.api.my_groups()] == [group]
    assert [(await one.api.group(group)).was_turned_down for one in (cy, di)] == [False, True]
    again = await di.api.join_group(group)
    assert (again.is_waiting, again.was_turned_down) == (True, False)
    assert (await ada.api.replace_group_link(group)).waiting == []


async def test_a_no_follows_a_merge_and_goes_with_a_deletion(site):
    ada, bo, bos_phone = await site.people("Ada", "Bo", "Bo")
    group = await group_of(ada)
    await ada.api.ask_approval(group, True)
    await bos_phone.api.join_group(group)
    await ada.api.remove_member(group, bos_phone.id)
    await site.node.admin.moderation.merge("test", bo.id, bos_phone.id)
    assert (await bo.api.group(group)).was_turned_down
    await bo.api.delete_me()
    assert (await site.node.groups.membership.get(group)).turned_down == ()


async def test_a_newcomer_who_deletes_their_data_holds_no_place_among_those_who_wait(open_site):
    site = await open_site(max_group_members=2)
    ada, bo, cy, gone = await site.people("Ada", "Bo", "Cy", "Gone")
    group = await group_of(ada)
    await ada.api.ask_approval(group, True)
    for newcomer in (gone, bo):
        await newcomer.api.join_group(group)
    await gone.api.delete_me()
    assert (await cy.api.join_group(group)).is_waiting
    assert gone.id.encode() not in await site.node.store.call("GET", keys.group(group))


async def test_the_owner_hands_the_group_over_and_stays_a_member(site):
    ada, bo, cy, stranger = await site.people("Ada", "Bo", "Cy", "Stranger")
    group = await group_of(ada, bo, cy)
    assert await reason_for(bo.api.hand_over_group(group, bo.id)) == "not_owner"
    assert await reason_for(ada.api.hand_over_group(group, stranger.id)) == "no_such_player"
    page = await ada.api.hand_over_group(group, cy.id)
    assert (page.owner, page.is_owner, page.is_member) == (cy.id, False, True)
    assert await reason_for(ada.api.rename_group(group, "Mine")) == "not_owner"
    assert (await cy.api.rename_group(group, "Ours")).name == "Ours"


async def test_a_removal_replaces_the_link_once_and_keeps_the_queue(site):
    ada, bo, out, again, waits, no = await site.people("Ada", "Bo", "Out", "Again", "Waits", "No")
    group = await group_of(ada, bo, out)
    old = (await ada.api.ask_approval(group, True)).link
    for newcomer in (waits, no):
        await newcomer.api.join_group(old)
    assert (await ada.api.remove_member(group, no.id)).link == old

    new = (await ada.api.remove_member(group, out.id)).link
    assert (await ada.api.remove_member(group, out.id)).link == new != old
    assert len(await site.node.store.call("KEYS", keys.group_link("*"))) == 1
    assert await reason_for(out.api.group(old)) == "removed"
    assert await reason_for(again.api.join_group(old)) == "no_such_group"
    waiting = await waits.api.group(old)
    assert (waiting.is_waiting, waiting.link) == (True, old)
    await ada.api.approve_member(group, waits.id)
    assert (await waits.api.group(old)).link == (await bo.api.group(group)).link == new
    assert (await no.api.join_group(new)).is_waiting


async def test_a_calendars_link_opens_for_members_and_lets_nobody_join(site):
    ada, bo, reader = await site.people("Ada", "Bo", "Reader")
    group = await group_of(ada, bo)
    await ada.api.schedule_match(group, site.node.store.now() + 3_600_000)
    calendar = (await bo.api.group_calendar(group)).replace("\r\n ", "")
    assert group not in calendar
    link = re.search(r"http\S+/g/[\w-]+", calendar)[0]
    for asking in (site.api.group, reader.api.group, reader.api.join_group, reader.api.seasons):
        assert await reason_for(asking(link)) == "not_in_group"
    assert (await bo.api.join_group(link)).is_member
    assert await bo.api.race_now(link) == await ada.api.race_now(group)
    assert (await reader.api.join_group(group)).is_member


async def test_a_banned_player_never_owns_a_group_that_has_anyone_else(site):
    ada, bo, cy, di = await site.people("Ada", "Bo", "Cy", "Di")
    group, moderation = await group_of(ada, bo, cy), site.node.admin.moderation
    for banned in (bo, ada):
        await moderation.ban("", banned.id, banned=True)
    assert (await cy.api.rename_group(group, "Ours")).is_owner
    assert await reason_for(cy.api.hand_over_group(group, bo.id)) == "no_such_player"
    await cy.api.leave_group(group)
    assert (await di.api.join_group(group)).is_owner
    await moderation.ban("", ada.id, banned=False)
    assert (await ada.api.group(group)).owner == di.id
