"""Groups: their pages, their members and their rooms."""

from datetime import date
from typing import Literal

from pydantic import BaseModel

from kabal_protocol.api.groups import GroupChange, GroupRoom, MyGroups, NewOwner
from kabal_protocol.api.players import Naming
from kabal_protocol.typed import shared_link
from kabal_protocol.wire.shapes import Rules
from kabal_server.groups.group import Group
from kabal_server.results.boards.boards import monday_of
from kabal_server.results.boards.query import Paging, begun_day
from kabal_server.results.days import check_begun, read_day
from kabal_server.web.calls import Call, Reply, Routes
from kabal_server.web.routes.group_calls import (
    group_and_player,
    group_and_viewer,
    group_and_visitor,
)

routes = Routes()


class _When(BaseModel):
    day: str | None = None
    week: str | None = None


class _Opening(BaseModel):
    draw: Literal["1", "3"] = "3"


@routes.add("GET", "/api/groups")
async def my_groups(call: Call) -> Reply:
    """Needs a token. Gives `MyGroups`."""
    return await _groups_of(call, (await call.player()).id)


@routes.add("POST", "/api/groups")
async def create(call: Call) -> Reply:
    """Needs a token. Takes a `Naming`, makes a group, and gives its `GroupPage`."""
    player, naming = await call.player(), await call.body(Naming)
    group = await call.floors.groups.membership.create(player.id, naming.name)
    return await _page(call, group, player.id, group.id)


@routes.add("GET", "/api/groups/{id}")
async def look(call: Call) -> Reply:
    """Gives the `GroupPage`. `day` picks the daily deal, and `week` the week of any day in it."""
    group, player = await group_and_visitor(call)
    asked, today = call.query(_When), call.floors.contests.daily.today()
    day = today if asked.day is None else begun_day(asked.day, today)
    week = today if asked.week is None else monday_of(read_day(asked.week, today))
    check_begun(week, today)
    return await _page(call, group, player, day=day, week=week)


@routes.add("GET", "/api/groups/{id}/races")
async def past_races(call: Call) -> Reply:
    """Gives the `PastRaces` of the group's room, from `offset`."""
    group, player = await group_and_viewer(call)
    boards = await call.floors.results.ledger.reader()
    offset = call.query(Paging).offset
    return await boards.races_of_group(group.id, player, offset)


@routes.add("PATCH", "/api/groups/{id}")
async def change(call: Call) -> Reply:
    """For the owner. Takes a `GroupChange`, and gives the `GroupPage`."""
    (group, player), asked = await group_and_player(call), await call.body(GroupChange)
    group = await call.floors.groups.membership.change(group.id, player.id, asked)
    return await _page(call, group, player.id)


@routes.add("POST", "/api/groups/{id}/link")
async def replace_link(call: Call) -> Reply:
    """For the owner. Gives the `GroupPage` with a new `id` and `link`, and empties the queue.

    The first link and the latest 1,000 go on working for members alone, on every route.
    """
    group, player = await group_and_player(call)
    group = await call.floors.groups.membership.replace_link(group.id, player.id)
    return await _page(call, group, player.id, group.link)


@routes.add("POST", "/api/groups/{id}/owner")
async def hand_over(call: Call) -> Reply:
    """For the owner. Takes a `NewOwner`, and gives the `GroupPage`."""
    (group, player), heir = await group_and_player(call), await call.body(NewOwner)
    group = await call.floors.groups.membership.hand_over(group.id, player.id, heir.player)
    return await _page(call, group, player.id)


@routes.add("POST", "/api/groups/{id}/join")
async def join(call: Call) -> Reply:
    """Needs a token. Joins, or asks to as one of up to 200, and gives the `GroupPage`."""
    _, player = await group_and_player(call)
    group = await call.floors.groups.membership.join(call["id"], player.id)
    return await _page(call, group, player.id)


@routes.add("POST", "/api/groups/{id}/leave")
async def leave(call: Call) -> Reply:
    """Needs a token. Leaves the group, and gives `MyGroups`."""
    group, player = await group_and_player(call)
    await call.floors.groups.membership.leave(group.id, player.id)
    return await _groups_of(call, player.id)


@routes.add("POST", "/api/groups/{id}/members/{player}")
async def approve(call: Call) -> Reply:
    """For the owner. Lets in one of those `waiting`, and gives the `GroupPage`."""
    group, player = await group_and_player(call)
    group = await call.floors.groups.membership.approve(group.id, player.id, call["player"])
    return await _page(call, group, player.id)


@routes.add("DELETE", "/api/groups/{id}/members/{player}")
async def remove(call: Call) -> Reply:
    """For the owner. Removes a member for good, or one who waits, and gives the `GroupPage`.

    Removing a member replaces the `link`. The old one still works for members and those who wait.
    """
    group, player = await group_and_player(call)
    group = await call.floors.groups.membership.remove(group.id, player.id, call["player"])
    return await _page(call, group, player.id)


@routes.add("POST", "/api/groups/{id}/room")
async def race_now(call: Call) -> Reply:
    """For a member. Gives the `GroupRoom`, and opens it if need be, on `draw` 1 or 3 (3)."""
    group, player = await group_and_player(call)
    rules = Rules(draw=1 if call.query(_Opening).draw == "1" else 3)
    if await call.floors.groups.membership.room_of(group) is None:
        await call.floors.quotas.rooms.spend(player.id)
    code = await call.floors.groups.membership.race_now(group.id, player, rules)
    await call.floors.groups.schedules.refresh(group.id)
    return GroupRoom(code=code)


async def _groups_of(call: Call, player: str) -> Reply:
    groups = await call.floors.groups.membership.of(player)
    return MyGroups(groups=[group.summary(player) for group in groups])


async def _page(call: Call, group: Group, player: str, known_as: str = "", **when: date) -> Reply:
    known_as = known_as or call["id"]
    invite = await call.floors.admin.invitation.for_links()
    # One who waits may have come by a link that has been replaced since.
    key = group.link if player in group.members else known_as
    link, reach = shared_link(f"{call.caller.links_start}/g/{key}", invite), call.caller.reach
    return await call.floors.groups.pages.page(group, known_as, player, link, reach, **when)
