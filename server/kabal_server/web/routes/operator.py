"""The operator's page. access.py keeps everyone else out of these routes."""

import asyncio

from kabal_protocol.api.operator import ActionsWanted, InvitationChange, PlayerSearch
from kabal_protocol.api.players import LinkSecret, Naming
from kabal_server.web.access import open_to_strangers
from kabal_server.web.calls import Call, Reply, Routes

_REBUILD_PATIENCE_SECONDS = 2

routes = Routes()


@routes.add("POST", "/api/operator/devices")
@open_to_strangers
async def redeem_link(call: Call) -> Reply:
    link = await call.body(LinkSecret)
    async with call.floors.quotas.guessing(call.caller.address):
        browser = call.request.headers.get("User-Agent", "")
        device, call.new_cookies["operator"] = await call.floors.admin.operators.redeem(
            link.secret, browser
        )
    return device


@routes.add("GET", "/api/operator")
async def this_device(call: Call) -> Reply:
    call.new_cookies["operator"] = call.cookie("operator")  # So that it lasts.
    return call.operator


@routes.add("GET", "/api/operator/devices")
async def devices(call: Call) -> Reply:
    return await call.floors.admin.operators.devices()


@routes.add("DELETE", "/api/operator/devices/{device}")
async def revoke_device(call: Call) -> Reply:
    await call.floors.admin.operators.revoke_device(call.operator.id, call["device"])
    return await devices(call)


@routes.add("POST", "/api/operator/links")
async def make_link(call: Call) -> Reply:
    operators = call.floors.admin.operators
    return await operators.make_link(call.operator.id, call.caller.links_start)


@routes.add("DELETE", "/api/operator/links")
async def revoke_links(call: Call) -> Reply:
    await call.floors.admin.operators.revoke_links(call.operator.id)
    return await devices(call)


@routes.add("GET", "/api/operator/invitation")
async def invitation(call: Call) -> Reply:
    calling = call.caller
    state = await call.floors.admin.invitation.state(calling.links_start)
    return state.model_copy(update={"reach": calling.reach})


@routes.add("POST", "/api/operator/invitation")
async def replace_invitation(call: Call) -> Reply:
    await call.floors.admin.invitation.replace(call.operator.id)
    return await invitation(call)


@routes.add("PATCH", "/api/operator/invitation")
async def change_invitation(call: Call) -> Reply:
    change = await call.body(InvitationChange)
    await call.floors.admin.invitation.put_in_links(call.operator.id, allowed=change.in_links)
    return await invitation(call)


@routes.add("GET", "/api/operator/rooms")
async def rooms(call: Call) -> Reply:
    return await call.floors.admin.overview.rooms()


@routes.add("GET", "/api/operator/status")
async def status(call: Call) -> Reply:
    return await call.floors.admin.overview.status()


@routes.add("GET", "/api/operator/backups")
async def backups(call: Call) -> Reply:
    return await call.floors.admin.backups.state()


@routes.add("POST", "/api/operator/backups")
async def back_up(call: Call) -> Reply:
    return await call.floors.admin.backups.take_now(call.operator.id)


@routes.add("GET", "/api/operator/actions")
async def actions(call: Call) -> Reply:
    return await call.floors.admin.actions.latest(call.query(ActionsWanted).limit)


@routes.add("GET", "/api/operator/players")
async def players(call: Call) -> Reply:
    search = call.query(PlayerSearch)
    return await call.floors.admin.overview.players(search.name, search.limit)


@routes.add("PATCH", "/api/operator/players/{player}")
async def rename(call: Call) -> Reply:
    moderation, naming = call.floors.admin.moderation, await call.body(Naming)
    return await moderation.rename(call.operator.id, call["player"], naming.name)


@routes.add("PUT", "/api/operator/players/{player}/ban")
@routes.add("DELETE", "/api/operator/players/{player}/ban")
async def ban(call: Call) -> Reply:
    moderation, player = call.floors.admin.moderation, call["player"]
    changed = await moderation.ban(call.operator.id, player, banned=call.request.method == "PUT")
    await _update_boards(call)
    return changed


@routes.add("GET", "/api/operator/races/{race}")
async def counted_race(call: Call) -> Reply:
    return await call.floors.admin.moderation.race(call["race"])


@routes.add("PUT", "/api/operator/races/{race}/struck/{seat:[0-9]{1,3}}")
@routes.add("DELETE", "/api/operator/races/{race}/struck/{seat:[0-9]{1,3}}")
async def strike(call: Call) -> Reply:
    race, seat = call["race"], int(call["seat"])
    moderation = call.floors.admin.moderation
    await moderation.strike(call.operator.id, race, seat, struck=call.request.method == "PUT")
    await _update_boards(call)
    return await counted_race(call)


async def _update_boards(call: Call) -> None:
    """A family's takes a moment. A large one can take minutes, and goes on after the reply."""
    rebuilding = call.floors.tasks.spawn(call.floors.results.rebuilds.in_turn())
    await asyncio.wait([rebuilding], timeout=_REBUILD_PATIENCE_SECONDS)
