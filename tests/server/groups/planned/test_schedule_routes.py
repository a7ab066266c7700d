"""What an owner, a member and a calendar app can do with a group's schedule."""

import json

import vobject

from tests.support.playing import reason_for
from tests.support.servers import eventually

HOUR = 3_600_000


async def test_the_owner_sets_moves_skips_and_cancels_and_the_room_follows(open_site, arrive):
    site = await open_site(timezone="Europe/Oslo")
    (owner,), member = await site.people("Ada"), await arrive(site, "Bo")
    group, soon = (await owner.api.create_group("Office")).id, site.node.store.now() + HOUR
    await member.api.join_group(group)
    later = await owner.api.schedule_match(group, soon + HOUR, races=3, weekly=True)
    assert (later.zone, later) == (
        "Europe/Oslo",
        await owner.api.schedule_match(group, soon + HOUR, races=3, weekly=True),
    )
    await member.join(await member.api.race_now(group))

    def told(starts_at):
        return eventually(lambda: getattr(member.room.upcoming, "starts_at", None) == starts_at)

    await told(soon + HOUR)
    once = await owner.api.schedule_match(group, soon)
    await told(soon)
    assert (await member.api.schedule(group)).matches == [once, later]
    for refused in (
        member.api.schedule_match(group, soon),
        member.api.move_match(group, once.id, starts_at=soon + 1),
        member.api.cancel_match(group, once.id),
        member.api.skip_match(group, later.id, later.starts_at),
    ):
        assert await reason_for(refused) == "not_owner"

    await owner.api.move_match(group, once.id, starts_at=soon + 2 * HOUR)
    await told(soon + HOUR)
    await owner.api.skip_match(group, later.id, later.starts_at)
    await told(soon + 2 * HOUR)
    for match in (once, later):
        await owner.api.cancel_match(group, match.id)
    await told(None)


async def test_a_bad_request_names_its_fault_and_a_far_one_is_taken(site, http):
    (owner,) = await site.people("Ada")
    group, soon = (await owner.api.create_group("Office")).id, site.node.store.now() + HOUR

    async def post(**body):
        url, headers = f"{site.url}/api/groups/{group}/schedule", {"Kabal-Token": owner.token}
        async with http.post(url, data=json.dumps(body), headers=headers) as reply:
            return reply.status, await reply.text()

    faults = [("starts_at", at) for at in (soon // 1000, -1, 10**30, str(soon), None, 1.5)]
    faults += [("races", 0), ("races", 21), ("weekly", "yes")]
    faults += [("zone", zone) for zone in ("Oslo", "", "../UTC", "Europe", "x" * 65)]
    for field, value in faults:
        status, text = await post(**{"starts_at": soon, field: value})
        assert (status, field in text) == (400, True), (field, value)
    assert (await owner.api.schedule(group)).matches == []

    assert (await post(starts_at=221_845_391_999_999, weekly=True, zone="Pacific/Apia"))[0] == 200
    assert len(vobject.readOne(await owner.api.group_calendar(group)).vevent_list) == 26


async def test_a_members_address_needs_no_token_or_link_and_stops_when_they_leave(open_site, http):
    public, private = await open_site(), await open_site(private=True)
    owner, *members = await public.people("Ada", "Bo", "Cy", "Di", "Ed")
    leaver, removed, merged, banned = members
    group = (await owner.api.create_group("Office")).id
    assert await reason_for(leaver.api.calendar_address(group)) == "not_in_group"
    await owner.api.schedule_match(group, public.node.store.now() + HOUR)
    for member in members:
        await member.api.join_group(group)
    addresses = [await one.api.calendar_address(group) for one in (owner, *members)]
    assert len(set(addresses)) == 5 and group not in "".join(addresses)
    assert await owner.api.calendar_address(group) == addresses[0]

    async def titles(address):
        async with http.get(private.url + address[address.index("/api/") :]) as reply:
            if reply.status != 200:
                return reply.status
            assert reply.headers["Content-Type"] == "text/calendar; charset=utf-8"
            return [it.summary.value for it in vobject.readOne(await reply.text()).vevent_list]

    listed = ["Kabal: Office"]
    await http.post(f"{public.url}/api/groups/{group}/link", headers={"Kabal-Token": owner.token})
    assert await reason_for(public.api.group_calendar(group)) == "no_such_group"
    assert await titles(f"/api/groups/{group}/calendar.ics") == 403
    assert [await titles(address) for address in addresses] == [listed] * 5

    await leaver.api.leave_group(group)
    await leaver.api.join_group((await owner.api.group(group)).link)
    await owner.api.remove_member(group, removed.id)
    await public.node.admin.moderation.merge("", owner.id, merged.id)
    await public.node.players.update(banned.id, banned="1")
    assert [await titles(address) for address in addresses] == [listed, 404, 404, listed, 404]
    new = await owner.api.calendar_address(group, replace=True)
    assert [await titles(address) for address in (new, *addresses)] == [listed, *[404] * 5]
