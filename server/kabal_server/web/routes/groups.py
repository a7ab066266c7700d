"""Groups: their pages, their members and their rooms."""

from datetime import date

from aiohttp import web
from pydantic import BaseModel

from kabal_protocol.api.groups import GroupChange, GroupRoom, MyGroups, NewOwner
from kabal_protocol.api.players import Naming
from kabal_protocol.typed import shared_link
from kabal_server.groups.group import Group
from kabal_server.results.boards.boards import monday_of
from kabal_server.results.boards.query import Paging, begun_day
from kabal_server.results.days import check_begun, read_day
from kabal_server.web.calls import body_of, caller, floors_of, query_of, reply, signed_in
from kabal_server.web.routes.group_calls import (
    group_and_player,
    group_and_viewer,
    group_and_visitor,
)

routes = web.RouteTableDef()


class _When(BaseModel):
    day: str | None = None
    week: str | None = None


@routes.get("/api/groups")
async def my_groups(request: web.Request) -> web.Response:
    """Needs a token. Gives `MyGroups`."""
    return await _groups_of(request, (await signed_in(request)).id)


@routes.post("/api/groups")
async def create(request: web.Request) -> web.Response:
    """Needs a token. Takes a `Naming`, makes a group, and gives its `GroupPage`."""
    player, naming = await signed_in(request), await body_of(request, Naming)
    group = await floors_of(request).groups.membership.create(player.id, naming.name)
    return await _page(request, group, player.id, group.id)


@routes.get("/api/groups/{id}")
async def look(request: web.Request) -> web.Response:
    """Gives the `GroupPage`. `day` picks the daily deal, and `week` the week of any day in it."""
    floors, (group, player) = floors_of(request), await group_and_visitor(request)
    asked, today = query_of(request, _When), floors.contests.daily.today()
    day = today if asked.day is None else begun_day(asked.day, today)
    week = today if asked.week is None else monday_of(read_day(asked.week, today))
    check_begun(week, today)
    return await _page(request, group, player, day=day, week=week)


@routes.get("/api/groups/{id}/races")
async def past_races(request: web.Request) -> web.Response:
    """Gives the `PastRaces` of the group's room, from `offset`."""
    group, player = await group_and_viewer(request)
    boards = await floors_of(request).results.ledger.reader()
    offset = query_of(request, Paging).offset
    return reply(await boards.races_of_group(group.id, player, offset))


@routes.patch("/api/groups/{id}")
async def change(request: web.Request) -> web.Response:
    """For the owner. Takes a `GroupChange`, and gives the `GroupPage`."""
    (group, player), asked = await group_and_player(request), await body_of(request, GroupChange)
    group = await floors_of(request).groups.membership.change(group.id, player.id, asked)
    return await _page(request, group, player.id)


@routes.post("/api/groups/{id}/link")
async def replace_link(request: web.Request) -> web.Response:
    """For the owner. Gives the `GroupPage` with a new `id` and `link`, and empties the queue.

    The first link and the latest 100 go on working for members alone, on every route.
    """
    group, player = await group_and_player(request)
    group = await floors_of(request).groups.membership.replace_link(group.id, player.id)
    return await _page(request, group, player.id, group.link)


@routes.post("/api/groups/{id}/owner")
async def hand_over(request: web.Request) -> web.Response:
    """For the owner. Takes a `NewOwner`, and gives the `GroupPage`."""
    (group, player), heir = await group_and_player(request), await body_of(request, NewOwner)
    group = await floors_of(request).groups.membership.hand_over(group.id, player.id, heir.player)
    return await _page(request, group, player.id)


@routes.post("/api/groups/{id}/join")
async def join(request: web.Request) -> web.Response:
    """Needs a token. Joins, or asks to as one of up to 200, and gives the `GroupPage`."""
    _, player = await group_and_player(request)
    group = await floors_of(request).groups.membership.join(request.match_info["id"], player.id)
    return await _page(request, group, player.id)


@routes.post("/api/groups/{id}/leave")
async def leave(request: web.Request) -> web.Response:
    """Needs a token. Leaves the group, and gives `MyGroups`."""
    group, player = await group_and_player(request)
    await floors_of(request).groups.membership.leave(group.id, player.id)
    return await _groups_of(request, player.id)


@routes.post("/api/groups/{id}/members/{player}")
async def approve(request: web.Request) -> web.Response:
    """For the owner. Lets in one of those `waiting`, and gives the `GroupPage`."""
    group, player = await group_and_player(request)
    group = await floors_of(request).groups.membership.approve(
        group.id, player.id, request.match_info["player"]
    )
    return await _page(request, group, player.id)


@routes.delete("/api/groups/{id}/members/{player}")
async def remove(request: web.Request) -> web.Response:
    """For the owner. Removes a member for good, or one who waits, and gives the `GroupPage`."""
    group, player = await group_and_player(request)
    group = await floors_of(request).groups.membership.remove(
        group.id, player.id, request.match_info["player"]
    )
    return await _page(request, group, player.id)


@routes.post("/api/groups/{id}/room")
async def race_now(request: web.Request) -> web.Response:
    """For a member. Gives the `GroupRoom`, and opens it if need be."""
    floors, (group, player) = floors_of(request), await group_and_player(request)
    if await floors.groups.membership.room_of(group) is None:
        await floors.quotas.rooms.spend(player.id)
    code = await floors.groups.membership.race_now(group.id, player)
    await floors.groups.schedules.refresh(group.id)
    return reply(GroupRoom(code=code))


async def _groups_of(request: web.Request, player: str) -> web.Response:
    groups = await floors_of(request).groups.membership.of(player)
    return reply(MyGroups(groups=[group.summary(player) for group in groups]))


async def _page(
    request: web.Request, group: Group, player: str, known_as: str = "", **when: date
) -> web.Response:
    floors, known_as = floors_of(request), known_as or request.match_info["id"]
    page = await floors.groups.pages.page(group, known_as, player, caller(request), **when)
    link = shared_link(page.link, await floors.admin.invitation.for_links())
    return reply(page.model_copy(update={"link": link}))
