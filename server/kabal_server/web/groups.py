"""Groups. A group's id is its key, so a wrong one counts as a guess."""

from aiohttp import web

from kabal_protocol.api.groups import GroupRoom, MyGroups
from kabal_protocol.api.players import Naming
from kabal_protocol.typed import shared_link
from kabal_server.groups.group import Group
from kabal_server.leaderboards.query import Paging
from kabal_server.web.calls import (
    body_of,
    caller,
    node_of,
    query_of,
    reply,
    signed_in,
    signed_in_if_known,
)

routes = web.RouteTableDef()


@routes.get("/api/groups")
async def my_groups(request: web.Request) -> web.Response:
    return await _groups_of(request, (await signed_in(request)).id)


@routes.post("/api/groups")
async def create(request: web.Request) -> web.Response:
    player, naming = await signed_in(request), await body_of(request, Naming)
    group = await node_of(request).groups.create(player.id, naming.name)
    return await _page(request, group, player.id)


@routes.get("/api/groups/{id}")
async def look(request: web.Request) -> web.Response:
    return await _page(request, *await _as_a_visitor(request))


@routes.get("/api/groups/{id}/races")
async def past_races(request: web.Request) -> web.Response:
    group, player = await _as_a_visitor(request)
    boards = await node_of(request).ledger.reader()
    offset = query_of(request, Paging).offset
    return reply(await boards.races_of_group(group.id, player, offset))


@routes.patch("/api/groups/{id}")
async def rename(request: web.Request) -> web.Response:
    player, group = await signed_in(request), await _group(request)
    naming = await body_of(request, Naming)
    group = await node_of(request).groups.rename(group.id, player.id, naming.name)
    return await _page(request, group, player.id)


@routes.post("/api/groups/{id}/join")
async def join(request: web.Request) -> web.Response:
    player, group = await signed_in(request), await _group(request)
    return await _page(request, await node_of(request).groups.join(group.id, player.id), player.id)


@routes.post("/api/groups/{id}/leave")
async def leave(request: web.Request) -> web.Response:
    player, group = await signed_in(request), await _group(request)
    await node_of(request).groups.leave(group.id, player.id)
    return await _groups_of(request, player.id)


@routes.delete("/api/groups/{id}/members/{player}")
async def remove(request: web.Request) -> web.Response:
    player, group = await signed_in(request), await _group(request)
    group = await node_of(request).groups.remove(group.id, player.id, request.match_info["player"])
    return await _page(request, group, player.id)


@routes.post("/api/groups/{id}/room")
async def race_now(request: web.Request) -> web.Response:
    node, player, group = node_of(request), await signed_in(request), await _group(request)
    if await node.groups.room_of(group) is None:
        await node.quotas.rooms.spend(player.id)
    return reply(GroupRoom(code=await node.groups.race_now(group.id, player)))


async def _group(request: web.Request) -> Group:
    node = node_of(request)
    async with node.quotas.guessing(caller(request).address):
        return await node.groups.get(request.match_info["id"])


async def _as_a_visitor(request: web.Request) -> tuple[Group, str]:
    """The group and the asking player's id, which is empty for a stranger."""
    player, group = await signed_in_if_known(request), await _group(request)
    group.check_welcome(player.id if player else None)
    return group, player.id if player else ""


async def _groups_of(request: web.Request, player: str) -> web.Response:
    groups = await node_of(request).groups.of(player)
    return reply(MyGroups(groups=[group.summary(player) for group in groups]))


async def _page(request: web.Request, group: Group, player: str) -> web.Response:
    node = node_of(request)
    page = await node.group_pages.page(group, node.daily.today(), player, caller(request))
    link = shared_link(page.link, await node.invitation.for_links())
    return reply(page.model_copy(update={"link": link}))
