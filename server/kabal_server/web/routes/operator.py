"""The operator's page. access.py keeps everyone else out of these routes."""

import asyncio

from aiohttp import web

from kabal_protocol.api.operator import ActionsWanted, InvitationChange, PlayerSearch
from kabal_protocol.api.players import LinkSecret, Naming
from kabal_server.web.access import device_of, open_to_strangers
from kabal_server.web.calls import (
    body_of,
    caller,
    cookie_of,
    floors_of,
    query_of,
    reply,
    set_cookie,
)

_REBUILD_PATIENCE_SECONDS = 2

routes = web.RouteTableDef()


@routes.post("/api/operator/devices")
@open_to_strangers
async def redeem_link(request: web.Request) -> web.Response:
    floors, link = floors_of(request), await body_of(request, LinkSecret)
    async with floors.quotas.guessing(caller(request).address):
        browser = request.headers.get("User-Agent", "")
        device, token = await floors.admin.operators.redeem(link.secret, browser)
    response = reply(device)
    set_cookie(request, response, token, "operator")
    return response


@routes.get("/api/operator")
async def this_device(request: web.Request) -> web.Response:
    response = reply(device_of(request))
    set_cookie(request, response, cookie_of(request, "operator"), "operator")  # So that it lasts.
    return response


@routes.get("/api/operator/devices")
async def devices(request: web.Request) -> web.Response:
    return reply(await floors_of(request).admin.operators.devices())


@routes.delete("/api/operator/devices/{device}")
async def revoke_device(request: web.Request) -> web.StreamResponse:
    await floors_of(request).admin.operators.revoke_device(
        _by(request), request.match_info["device"]
    )
    return await devices(request)


@routes.post("/api/operator/links")
async def make_link(request: web.Request) -> web.Response:
    operators = floors_of(request).admin.operators
    return reply(await operators.make_link(_by(request), caller(request).links_start))


@routes.delete("/api/operator/links")
async def revoke_links(request: web.Request) -> web.StreamResponse:
    await floors_of(request).admin.operators.revoke_links(_by(request))
    return await devices(request)


@routes.get("/api/operator/invitation")
async def invitation(request: web.Request) -> web.Response:
    calling = caller(request)
    state = await floors_of(request).admin.invitation.state(calling.links_start)
    return reply(state.model_copy(update={"reach": calling.reach}))


@routes.post("/api/operator/invitation")
async def replace_invitation(request: web.Request) -> web.StreamResponse:
    await floors_of(request).admin.invitation.replace(_by(request))
    return await invitation(request)


@routes.patch("/api/operator/invitation")
async def change_invitation(request: web.Request) -> web.StreamResponse:
    change = await body_of(request, InvitationChange)
    await floors_of(request).admin.invitation.put_in_links(_by(request), allowed=change.in_links)
    return await invitation(request)


@routes.get("/api/operator/rooms")
async def rooms(request: web.Request) -> web.Response:
    return reply(await floors_of(request).admin.overview.rooms())


@routes.get("/api/operator/status")
async def status(request: web.Request) -> web.Response:
    return reply(await floors_of(request).admin.overview.status())


@routes.get("/api/operator/backups")
async def backups(request: web.Request) -> web.Response:
    return reply(await floors_of(request).admin.backups.state())


@routes.post("/api/operator/backups")
async def back_up(request: web.Request) -> web.Response:
    return reply(await floors_of(request).admin.backups.take_now(_by(request)))


@routes.get("/api/operator/actions")
async def actions(request: web.Request) -> web.Response:
    return reply(
        await floors_of(request).admin.actions.latest(query_of(request, ActionsWanted).limit)
    )


@routes.get("/api/operator/players")
async def players(request: web.Request) -> web.Response:
    search = query_of(request, PlayerSearch)
    return reply(await floors_of(request).admin.overview.players(search.name, search.limit))


@routes.patch("/api/operator/players/{player}")
async def rename(request: web.Request) -> web.Response:
    moderation, naming = floors_of(request).admin.moderation, await body_of(request, Naming)
    return reply(await moderation.rename(_by(request), request.match_info["player"], naming.name))


@routes.put("/api/operator/players/{player}/ban")
@routes.delete("/api/operator/players/{player}/ban")
async def ban(request: web.Request) -> web.Response:
    moderation, player = floors_of(request).admin.moderation, request.match_info["player"]
    changed = await moderation.ban(_by(request), player, banned=request.method == "PUT")
    await _update_boards(request)
    return reply(changed)


@routes.get("/api/operator/races/{race}")
async def counted_race(request: web.Request) -> web.Response:
    return reply(await floors_of(request).admin.moderation.race(request.match_info["race"]))


@routes.put("/api/operator/races/{race}/struck/{seat:[0-9]{1,3}}")
@routes.delete("/api/operator/races/{race}/struck/{seat:[0-9]{1,3}}")
async def strike(request: web.Request) -> web.StreamResponse:
    race, seat = request.match_info["race"], int(request.match_info["seat"])
    moderation = floors_of(request).admin.moderation
    await moderation.strike(_by(request), race, seat, struck=request.method == "PUT")
    await _update_boards(request)
    return await counted_race(request)


async def _update_boards(request: web.Request) -> None:
    """A family's takes a moment. A large one can take minutes, and goes on after the reply."""
    floors = floors_of(request)
    rebuilding = floors.tasks.spawn(floors.results.ledger.rebuild_unless_overtaken())
    await asyncio.wait([rebuilding], timeout=_REBUILD_PATIENCE_SECONDS)


def _by(request: web.Request) -> str:
    return device_of(request).id
